"""Shows an agent's values so that a person sees exactly what they decide on.

Keys are sorted, because protobuf shuffles them, and the same prompt must read the same each time it is fetched.
"""

import json
from collections.abc import Iterable
from typing import Any

from threadesk.adapters.a2a.reading import fenced, shown
from threadesk.adapters.a2a.types import Part
from threadesk.adapters.runtime.jsontext import Json


def exactly(value: Any) -> str:
    """A JSON block in which characters that are invisible, or that reorder the text, are spelled out."""
    try:
        text = json.dumps(value, indent=2, ensure_ascii=False, sort_keys=True)
    except RecursionError:
        text = json.dumps(value)
    return fenced("".join(c if c == "\n" or c.isprintable() else json.dumps(c)[1:-1] for c in text), "json")


def words(value: Any) -> str:
    return value.strip() if isinstance(value, str) else ""


def as_object(value: Any) -> Json:
    """The value if it is a JSON object, and an empty one otherwise."""
    return value if isinstance(value, dict) else {}


def paragraphs(*texts: str) -> str:
    """Leaves out what an earlier paragraph has already said."""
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
        label = title or words(whole) or json.dumps(whole, ensure_ascii=False)
        while label in found:
            label = f"{label} ({place})"
        found[label] = whole
    return found
