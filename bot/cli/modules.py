"""The command that runs one of Threadesk's processes."""

import sys


def module(name: str, *args: str) -> list[str]:
    # -P keeps the current folder, which may hold anything, off the import path.
    return [sys.executable, "-P", "-m", f"threadesk.{name}", *args]
