"""What the runner tells from inside the sandbox. None of it is trusted to be well formed."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ValidationError

from threadesk.adapters.sandbox.pool import Execution

_LONGEST_QUOTE = 300


class Fault(BaseModel):
    """What went wrong in a step: a wrong value, or an exception."""

    call: str = ""
    expected: str = ""
    actual: str = ""
    raised: str = ""
    line: int = 0
    limit: bool = False
    overruled: bool = False  # it is about a call whose result the person has given


class Observation(BaseModel):
    """What a call did, for comparison outside."""

    value: str = ""  # as a literal, if it can be one
    text: str = ""
    shown: str = ""  # as a doctest would show it
    error: Fault | None = None
    kinds: list[str] = []  # the exception's classes


class Note(BaseModel):
    """One line from the runner. `at` is the index of a case, or another stage of the run."""

    at: int | Literal["code", "tests", "probes"]
    failure: Fault | None = None
    seen: Observation | None = None
    trying: int | None = None
    probe: int | None = None


class Tally(BaseModel):
    """What the runner returns when it gets to its end."""

    failures: int
    called: bool


def notes_of(execution: Execution) -> list[Note]:
    notes = []
    for line in execution.notes:
        with suppress(ValidationError):
            notes.append(Note.model_validate_json(line))
    return notes


def tally_of(execution: Execution) -> Tally | None:
    with suppress(ValidationError):
        return None if execution.stopped else Tally.model_validate(execution.result)
    return None


def quote(text: str) -> str:
    """Shortens text to one line, so that a value cannot pose as another finding."""
    line = " ".join(part.strip() for part in text.splitlines()).encode(errors="backslashreplace").decode()
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
