"""The command that runs one of Threadesk's processes."""

import sys


def module(name: str, *args: str) -> list[str]:
    """The command line that runs `threadesk.<name>` with this interpreter."""
    # -P keeps the current folder, which may hold anything, off the import path.
    return [sys.executable, "-P", "-m", f"threadesk.{name}", *args]
