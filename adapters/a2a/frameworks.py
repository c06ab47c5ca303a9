"""Recognises the metadata by which agent frameworks label thoughts, tool calls and their model's output."""

from collections.abc import Mapping
from typing import Any

type Metadata = Mapping[str, Any]

THOUGHT = {"thought": True}
_THOUGHT_KEYS = ("adk_thought", "kagent_thought", "thought")
# ADK and kagent give a type only to tool calls, code to execute, and the results of both.
PART_TYPE_KEYS = ("adk_type", "kagent_type", "kagent.dev/a2a/part-type")
_PARTIAL_KEYS = ("adk_partial", "kagent_adk_partial")
_AUTHOR_KEYS = ("adk_author", "kagent_author")


def is_thought(metadata: Metadata) -> bool:
    return (
        any(metadata.get(key) for key in _THOUGHT_KEYS)
        or metadata.get("type") == "thinking"  # Pydantic AI
        or metadata.get("agno_content_category") == "reasoning"
    )


def is_tool_traffic(metadata: Metadata, data: object) -> bool:
    """Whether a part is a tool call or a tool's raw result."""
    return any(metadata.get(key) for key in PART_TYPE_KEYS) or _is_langgraph_result(data)


def _is_langgraph_result(data: object) -> bool:
    results = data.get("tool_results") if isinstance(data, dict) else None
    return isinstance(results, list) and any(isinstance(each, dict) and "toolCallId" in each for each in results)


def is_partial(metadata: Metadata) -> bool:
    """Whether a message says that it is one piece of a longer text."""
    return "agno_content_category" in metadata or any(metadata.get(key) for key in _PARTIAL_KEYS)


def is_model_output(metadata: Metadata) -> bool:
    """Whether status messages under this metadata carry what the model wrote, as opposed to progress."""
    return any(key in metadata for key in _AUTHOR_KEYS)
