"""Reads `.env` in the current folder into the environment."""

import os
import sys
from pathlib import Path


def _parse(path: Path) -> dict[str, str]:
    """The file's variables. Each line that sets none is reported and skipped."""
    from dotenv.parser import parse_stream

    values = {}
    with path.open(encoding="utf-8-sig") as stream:
        for entry in parse_stream(stream):
            if entry.key and entry.value is not None:
                values[entry.key] = entry.value
            elif entry.key or entry.error:
                text = entry.original.string
                blank_lines_above = text.removesuffix(text.lstrip()).count("\n")
                line = entry.original.line + blank_lines_above
                print(f".env: line {line} is skipped: write NAME=value, and close any quote", file=sys.stderr)
    return values


def load_env() -> None:
    """Sets the variables of `.env` that the environment lacks.

    It runs before any command, so it reports mistakes itself.
    """
    path = Path(".env")
    if not path.is_file():
        return
    try:
        for name, value in _parse(path).items():
            os.environb.setdefault(name.encode(), value.encode())  # whatever the locale
    except (OSError, ValueError) as error:
        problem = error.strerror if isinstance(error, OSError) else "is not UTF-8 text; save it as UTF-8"
        print(f".env: {problem}", file=sys.stderr)
        sys.exit(2)
