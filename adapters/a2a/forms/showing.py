"""Shows an agent's values so that a person sees exactly what they decide on.

Keys are sorted, because protobuf shuffles them, and the same prompt must read the same each time it is fetched.
"""

import json
from collections.abc import Iterable
from typing import Any

from threadesk.adapters.a2a.forms.untrusted import as_text
from threadesk.adapters.a2a.reading import fenced, shown
from threadesk.adapters.a2a.types import Part


def exactly(value: Any) -> str:
    """A JSON block in which characters that are invisible, or that reorder the text, are spelled out."""
    try:
        text = json.dumps(value, indent=2, ensure_ascii=False, sort_keys=True)
    except RecursionError:
        text = json.dumps(value)
    return fenced("".join(map(_visible, text)), "json")


def _visible(character: str) -> str:
    if character == "\n" or character.isprintable():
        return character
    return json.dumps(character).strip('"')


def paragraphs(*texts: str) -> str:
    """Joins texts as paragraphs, leaving out empty ones and repeats."""
    return "\n\n".join(dict.fromkeys(text for text in texts if text))


def explained(parts: Iterable[Part]) -> list[str]:
    """Each part as Markdown. A file is named, since the decision may be about it."""
    return [
        fenced(part.file.name) if part.file and part.file.name else shown((part,), sort_keys=True) for part in parts
    ]


def labelled(options: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Values by label. Labels that would look the same are numbered, so that each names one value."""
    found: dict[str, Any] = {}
    for place, (title, value) in enumerate(options, 1):
        whole = int(value) if isinstance(value, float) and value.is_integer() else value  # protobuf has only floats
        label = title or as_text(whole) or json.dumps(whole, ensure_ascii=False)
        while label in found:
            label = f"{label} ({place})"
        found[label] = whole
    return found
