"""Reduces an agent's JSON Schema, which may be malformed or hostile, to one that is safe to work with."""

from typing import Any
from urllib.parse import unquote

from threadesk.adapters.a2a.forms.untrusted import as_list, as_object
from threadesk.adapters.runtime.jsontext import Json

MAX_STEPS = 20_000  # references can make a small schema unfold without end
MAX_DEPTH = 12

_NUMERIC = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_SIZES = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
_KEPT: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys((*_NUMERIC, *_SIZES), (int, float)),
    "type": (str, list),
    "enum": list,
    "const": object,
    "default": object,
    "uniqueItems": bool,
    "title": str,
    "description": str,
}


def unescape_pointer(step: str) -> str:
    """The key that one step of a JSON Pointer names."""
    return step.replace("~1", "/").replace("~0", "~")


def is_marked_secret(node: Json) -> bool:
    return node.get("writeOnly") is True or node.get("format") == "password"


def holds_secret(simple: Json) -> bool:
    """Whether a simplified schema's value is a secret, or may have one anywhere inside."""
    inner = [*simple.get("properties", {}).values(), *simple.get("anyOf", ())]
    if "items" in simple:
        inner.append(simple["items"])
    return is_marked_secret(simple) or any(map(holds_secret, inner))


def _merged(under: Json, over: Json) -> Json:
    both = under | over
    if "properties" in under and "properties" in over:
        both["properties"] = under["properties"] | over["properties"]
    if "required" in under and "required" in over:
        both["required"] = list(dict.fromkeys(under["required"] + over["required"]))
    return both


def _resolve(root: Any, reference: str) -> Any:
    """What a local reference points to, or None."""
    if reference == "#":
        return root
    if not reference.startswith("#/"):
        return None
    node = root
    for step in unquote(reference).split("/")[1:]:
        if isinstance(node, list):
            node = {str(index): item for index, item in enumerate(node)}
        node = as_object(node).get(unescape_pointer(step))
    return node


def _plain_keywords(node: Json) -> Json:
    """The keywords that hold no schema, where their values have the right type."""
    kept = {key: node[key] for key, kind in _KEPT.items() if key in node and isinstance(node[key], kind)}
    kept = {key: value for key, value in kept.items() if not (key in _NUMERIC and isinstance(value, bool))}
    if kept.get("multipleOf", 0) % 1:  # floats make 0.07 no multiple of 0.01
        del kept["multipleOf"]
    if is_marked_secret(node):
        kept["writeOnly"] = True
    if isinstance(node.get("required"), list):
        kept["required"] = [name for name in node["required"] if isinstance(name, str)]
    return kept


class _Simplifier:
    def __init__(self, root: Any) -> None:
        self._root = root
        self._steps_left = MAX_STEPS

    def simplify(self, node: Any, depth: int) -> Json:
        self._steps_left -= 1
        if not isinstance(node, dict) or depth > MAX_DEPTH or self._steps_left < 0:
            return {}
        self._steps_left -= len(as_list(node.get("enum"))) + len(as_list(node.get("required")))
        schema = _plain_keywords(node)
        if isinstance(node.get("properties"), dict):
            schema["properties"] = {name: self.simplify(each, depth + 1) for name, each in node["properties"].items()}
        if "items" in node and "prefixItems" not in node:
            schema["items"] = self.simplify(node["items"], depth + 1)
        if self._has_secret_in_dropped_parts(node, depth):
            schema["writeOnly"] = True
        branches = as_list(node.get("anyOf")) or as_list(node.get("oneOf"))
        if branches:
            schema["anyOf"] = [self.simplify(each, depth + 1) for each in branches]
        bases = [_resolve(self._root, node["$ref"])] if isinstance(node.get("$ref"), str) else []
        for base in (*bases, *reversed(as_list(node.get("allOf")))):
            schema = _merged(self.simplify(base, depth + 1), schema)
        return schema

    def _has_secret_in_dropped_parts(self, node: Json, depth: int) -> bool:
        """Whether a map's values or a tuple's items are secrets. Their schemas are not kept, so the whole is marked."""
        if "properties" in node:
            return False  # a form has inputs only for those
        parts = [
            node.get("additionalProperties"),
            *as_object(node.get("patternProperties")).values(),
            *as_list(node.get("prefixItems")),
        ]
        return any(holds_secret(self.simplify(part, depth + 1)) for part in parts if part)


def simplified(schema: Any) -> Json:
    """The schema with local references unfolded, and only the keywords that are cheap and safe to check.

    It accepts whatever the original accepts. Patterns, conditions and remote references are left to the agent.
    """
    return _Simplifier(schema).simplify(schema, 0)


def without_null(schema: Json) -> tuple[Json, bool]:
    """What is left when null is set aside, and whether null was allowed."""
    kinds = schema.get("type")
    if isinstance(kinds, list):
        other_kinds = [kind for kind in kinds if kind != "null"]
        remaining = other_kinds[0] if len(other_kinds) == 1 else other_kinds
        return schema | {"type": remaining}, "null" in kinds
    branches = schema.get("anyOf", [])
    others = [branch for branch in branches if branch.get("type") != "null"]
    nullable = len(others) < len(branches)
    if not others:
        return schema, nullable
    if len(others) > 1:
        return schema | {"anyOf": others}, nullable
    outer = {key: value for key, value in schema.items() if key != "anyOf"}
    return _merged(others[0], outer), nullable
