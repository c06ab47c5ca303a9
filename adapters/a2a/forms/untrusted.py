"""Reads JSON that may have any shape. A value of the wrong type counts as empty."""

from typing import Any

from threadesk.adapters.runtime.jsontext import Json


def as_text(value: Any) -> str:
    """The value without its outer white space, if it is a string."""
    return value.strip() if isinstance(value, str) else ""


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
