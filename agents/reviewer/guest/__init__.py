"""The files that run inside the sandbox. They are sent there as source, and can import only the standard library,
and pytest when there are tests.

The files are joined into one module, so their top-level names must differ, and they import one another only for the
type checker. Every kilobyte of the program slows every review, so `judge` and `pytest_plugin` are not part of it: a
plan that needs one brings it as its `extension`.
"""

from functools import cache
from pathlib import Path

_PROGRAM = ("values", "errors", "coverage", "observer", "prober", "runner")


@cache
def source_of(name: str) -> str:
    return Path(__file__).with_name(f"{name}.py").read_text("utf-8")


def program() -> str:
    """The source that the sandbox runs for each review."""
    return "".join(map(source_of, _PROGRAM))
