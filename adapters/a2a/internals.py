"""Tells what an agent means for people from its inner workings: thoughts, tool calls and raw tool results."""

from collections.abc import Iterable

from threadesk.adapters.a2a.types import FOR_PROGRAMS, Part

_THOUGHT_KEYS = ("adk_thought", "kagent_thought")
_TYPE_KEYS = ("adk_type", "kagent_type", "kagent.dev/a2a/part-type")


def is_internal(part: Part) -> bool:
    metadata = part.metadata
    return metadata == FOR_PROGRAMS or any(metadata.get(key) for key in (*_THOUGHT_KEYS, *_TYPE_KEYS))


def for_people(parts: Iterable[Part]) -> tuple[Part, ...]:
    """The parts without thoughts, tool calls and raw tool results."""
    return tuple(part for part in parts if not is_internal(part))
