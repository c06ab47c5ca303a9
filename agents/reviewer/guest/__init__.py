"""The files that run inside the sandbox. They are sent there as source, and can import only the standard library.

The files of the program are joined into one module, so their top-level names must differ, and they import one
another only for the type checker.
"""

from functools import cache
from pathlib import Path

_PROGRAM = ("values", "call_recorder", "prober", "asserts", "steps", "runner")


@cache
def source_of(name: str) -> str:
    return Path(__file__).with_name(f"{name}.py").read_text("utf-8")


def program() -> str:
    """The source that the sandbox runs for each review."""
    return "".join(map(source_of, _PROGRAM))
