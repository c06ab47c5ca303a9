"""Reads `.env` in the current folder into the environment."""

import os
import sys
from pathlib import Path


def load_env() -> None:
    """What the environment already holds wins. It runs before any command, so it reports mistakes itself."""
    if not (path := Path(".env")).is_file():
        return
    from dotenv.parser import parse_stream

    values = {}
    try:
        with path.open(encoding="utf-8-sig") as stream:
            for entry in parse_stream(stream):
                if entry.key and entry.value is not None:
                    values[entry.key] = entry.value
                elif entry.key or entry.error:
                    text = entry.original.string  # it begins with the blank lines above it
                    line = entry.original.line + text.removesuffix(text.lstrip()).count("\n")
                    print(f".env: line {line} is skipped: write NAME=value, and close any quote", file=sys.stderr)
        for name, value in values.items():
            os.environb.setdefault(name.encode(), value.encode())  # whatever the locale
    except (OSError, ValueError) as error:
        problem = error.strerror if isinstance(error, OSError) else "is not UTF-8 text; save it as UTF-8"
        print(f".env: {problem}", file=sys.stderr)
        sys.exit(2)
