"""What the runner tells from inside the sandbox. None of it is trusted to be well formed."""

import json
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel

from threadesk.adapters.sandbox.pool import Execution

type Part = Literal["code", "test_file", "tests"]  # the fields of a submission that can hold tests

_LONGEST_QUOTE = 300


class Fault(BaseModel):
    """An exception."""

    raised: str = ""  # its class and message
    kinds: list[str] = []  # its classes
    line: int = 0  # the last line of the code under review that it passed through
    deliberate: bool = False  # a `raise` or an `assert` raised it
    attribute: str = ""  # for an AttributeError: the name that was asked for, and those that exist
    attributes: list[str] = []
    lacks: Literal["", "module", "file", "threads", "network", "processes", "scrypt", "wide_integers"] = ""
    name: str = ""  # of the module or the file


class Observation(BaseModel):
    """What one step of a case did."""

    value: Any = None  # as `guest.values.Encoder` gives it
    text: str = ""
    error: Fault | None = None
    printed: str = ""
    shown: str = ""  # the whole repr, as a doctest would show it
    has_instance: bool = False  # some part of it is not plain data
    truth: bool | None = None
    items: Any = None
    equals_next: bool | None = None  # by the instance's own __eq__


class Ruling(BaseModel):
    """The judge's answer on one claim. All is empty when the claim holds."""

    span: tuple[int, int, int, int] | None = None  # where the wrong operand stands in the claim
    expected: str = ""
    actual: str = ""
    raised: str = ""  # the claim itself raised this
    unobserved: int | None = None  # it needs the value of this step, which raised
    unjudgeable: bool = False


class Tally(BaseModel):
    """What the runner notes when it gets to its end."""

    lines: set[int] = set()
    called: set[str] = set()
    called_on_load: set[str] = set()
    passed: int = 0
    skipped: int = 0
    finished: bool = True  # pytest ran every test that it found


class Note(BaseModel):
    """One line from the runner. `at` is the index of a case, or another stage of the run."""

    at: int | Literal["code", "tests", "end"]
    seen: list[Observation] | None = None
    ruling: Ruling | None = None
    failure: Fault | None = None
    tally: Tally | None = None
    part: Part = "code"
    test: str = ""  # pytest's name for it
    line: int = 0  # where the test failed
    variables: dict[str, str] = {}  # its literal variables at that time


def notes_of(execution: Execution) -> list[Note]:
    notes = []
    for line in execution.notes:
        with suppress(ValueError, RecursionError):
            notes.append(Note.model_validate(json.loads(line)))  # pydantic's own parser refuses lone surrogates
    return notes


def quote(text: str) -> str:
    """Shortens text to one line, so that a value cannot pose as another finding."""
    line = " ".join(part.strip() for part in text.splitlines()).encode(errors="backslashreplace").decode()
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
