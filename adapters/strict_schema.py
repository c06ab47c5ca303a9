"""Tells whether a JSON Schema is in the subset that OpenAI guarantees under `strict: true`."""

from collections.abc import Mapping
from typing import Any

# OpenAI refuses a strict schema that has a keyword it does not support, so a doubtful one is left out.
_KEYWORDS = frozenset(
    {
        *("type", "title", "description", "enum", "const", "anyOf", "$defs", "$ref"),
        *("properties", "required", "additionalProperties"),
        *("items", "minItems", "maxItems"),
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    }
)


def is_strict(schema: Mapping[str, Any]) -> bool:
    """Whether the schema qualifies as it stands. It is never rewritten, since that would change what it accepts."""
    return schema.get("type") == "object" and "anyOf" not in schema and _qualifies(schema)


def _qualifies(node: object) -> bool:
    if not isinstance(node, Mapping) or not node.keys() <= _KEYWORDS:
        return False
    if "$ref" in node:
        return len(node) == 1
    if "type" not in node and "anyOf" not in node:
        return False
    declared = node.get("type")
    types = declared if isinstance(declared, list) else [declared]
    if "object" in types and not _is_closed(node):
        return False
    children = [*node.get("properties", {}).values(), *node.get("$defs", {}).values(), *node.get("anyOf", ())]
    if "array" in types:
        children.append(node.get("items"))
    return all(_qualifies(child) for child in children)


def _is_closed(node: Mapping[str, Any]) -> bool:
    """Whether an object requires each of its properties, and allows no other."""
    if node.get("additionalProperties") is not False or "properties" not in node:
        return False
    return set(node.get("required", ())) == set(node["properties"])
