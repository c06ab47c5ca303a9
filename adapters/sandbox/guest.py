"""Runs inside either sandbox, around the program: caps its output and gives it a scratch folder.

It is sent there as source, so it can import only the standard library.
"""

import io
import json
import os
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any


class OutputLimit(BaseException):
    """Stops code that prints too much. Not an Exception, so that an ordinary `except` does not catch it."""


class Output(io.StringIO):
    def __init__(self, room: int) -> None:
        super().__init__()
        self.room = room

    def write(self, text: str) -> int:
        self.room -= len(text)
        if self.room < 0:
            raise OutputLimit
        return super().write(text)


def enter(program: CodeType, argument: str, output_limit: int, write_note: Callable[[str], object]) -> dict[str, Any]:
    """Calls the program's `main(argument, note)`, and returns the reply that ends the run."""
    output = Output(output_limit)
    sys.stdout = output
    sys.stderr = output
    sys.dont_write_bytecode = True
    sys.path.append("/packages")
    os.chdir("/data")
    os.environ["TMPDIR"] = "/data"
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    names: dict[str, Any] = {"__name__": "program"}
    exec(program, names)
    try:
        result = names["main"](json.loads(argument), lambda value: write_note(json.dumps(value) + "\n"))
    except OutputLimit:
        result = None
    except MemoryError:
        return {"stopped": "memory"}
    except SystemExit:
        return {"stopped": "exit"}
    return {"stopped": "output"} if output.room < 0 else {"result": result}
