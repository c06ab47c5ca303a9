"""The files that run inside the sandbox. They are sent there as source, and can import only the standard library,
and pytest when there are tests.

The files of the program are joined into one module, so their top-level names must differ, and they import one
another only for the type checker.
"""

from pathlib import Path

_PROGRAM = ("values", "errors", "coverage", "observer", "pytest_plugin", "prober", "runner")


def program() -> str:
    """The source that the sandbox runs for each review."""
    return "".join(Path(__file__).with_name(f"{name}.py").read_text("utf-8") for name in _PROGRAM)
