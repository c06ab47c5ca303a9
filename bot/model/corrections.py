"""The form behind "That's wrong", in which a person corrects outcomes that an approval shows.

The agent supplies the notation, so nothing here knows what the subjects or the values mean.
"""

import re

from threadesk.bot.model.content import Answer, Corrections, Entries, Field
from threadesk.bot.model.errors import InvalidAnswer
from threadesk.config.catalogue import Language, say

_FIRST_WORD = re.compile(r"[\w.]*")


def correction_fields(corrections: Corrections) -> tuple[Field, ...]:
    """One optional field for each outcome."""
    return tuple(
        Field(name=_field_name(number), label=observation.subject, hint=observation.outcome, required=False)
        for number, observation in enumerate(corrections.observations)
    )


def read_corrections(corrections: Corrections, entries: Entries, language: Language) -> Answer:
    """A request for changes, with a line for each entry. An empty form is refused: it would be a plain rejection."""
    lines = []
    for number, observation in enumerate(corrections.observations):
        entry = " ".join(str(entries.get(_field_name(number), "")).splitlines()).strip()
        if entry:
            lines.append(_line(corrections, observation.subject, entry))
    if not lines:
        raise InvalidAnswer({"": say("calls.nothing_corrected", language)})
    return Answer(approved=False, text="\n".join(lines))


def _field_name(number: int) -> str:
    return f"outcome{number}"


def _line(corrections: Corrections, subject: str, entry: str) -> str:
    """The entry as a whole statement. A person may have typed the subject or the word already."""
    if entry.startswith(f"{subject} "):
        return entry
    if entry.startswith((corrections.value_word, f"{corrections.error_word} ")):
        return f"{subject} {entry}"
    first_word = _FIRST_WORD.findall(entry)[0]
    word = corrections.error_word if first_word.endswith(corrections.error_endings) else corrections.value_word
    return f"{subject} {word} {entry}"
