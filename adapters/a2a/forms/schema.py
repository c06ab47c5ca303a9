"""Reads an agent's JSON Schema, which may be malformed or hostile, as the fields of a form."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from threadesk.adapters.a2a.forms.showing import labelled, words
from threadesk.adapters.a2a.prompt import Field
from threadesk.adapters.runtime.jsontext import Json

MAX_STEPS = 20_000  # references can make a small schema unfold without end
MAX_DEPTH = 12
WHOLE = "value"  # the field's name when the schema has no properties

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
_KINDS: Json = {"string": "text", "number": "number", "integer": "integer", "boolean": "boolean"}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _merged(under: Json, over: Json) -> Json:
    both = under | over
    if "properties" in under and "properties" in over:
        both["properties"] = under["properties"] | over["properties"]
    if "required" in under and "required" in over:
        both["required"] = list(dict.fromkeys(under["required"] + over["required"]))
    return both


class _Simplifier:
    def __init__(self, root: Any) -> None:
        self.root, self.steps = root, MAX_STEPS

    def target(self, reference: str) -> Any:
        if not reference.startswith("#/"):
            return self.root if reference == "#" else None
        node = self.root
        for step in unquote(reference).split("/")[1:]:
            node = dict(zip(map(str, range(len(node))), node, strict=True)) if isinstance(node, list) else node
            node = node.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(node, dict) else None
        return node

    def simple(self, node: Any, depth: int) -> Json:
        self.steps -= 1
        if not isinstance(node, dict) or depth > MAX_DEPTH or self.steps < 0:
            return {}
        self.steps -= len(listed(node.get("enum"))) + len(listed(node.get("required")))
        out = {key: node[key] for key, kind in _KEPT.items() if key in node and isinstance(node[key], kind)}
        out = {key: value for key, value in out.items() if not (key in _NUMERIC and isinstance(value, bool))}
        if out.get("multipleOf", 0) % 1:  # floats make 0.07 no multiple of 0.01
            del out["multipleOf"]
        if isinstance(node.get("required"), list):
            out["required"] = [name for name in node["required"] if isinstance(name, str)]
        if isinstance(node.get("properties"), dict):
            out["properties"] = {name: self.simple(each, depth + 1) for name, each in node["properties"].items()}
        if "items" in node and "prefixItems" not in node:
            out["items"] = self.simple(node["items"], depth + 1)
        if branches := listed(node.get("anyOf")) or listed(node.get("oneOf")):
            out["anyOf"] = [self.simple(each, depth + 1) for each in branches]
        bases = [self.target(node["$ref"])] if isinstance(node.get("$ref"), str) else []
        for base in (*bases, *reversed(listed(node.get("allOf")))):
            out = _merged(self.simple(base, depth + 1), out)
        return out


def simplified(schema: Any) -> Json:
    """The schema with local references unfolded, and only the keywords that are cheap and safe to check.

    It accepts whatever the original accepts. Patterns, conditions and remote references are left to the agent.
    """
    return _Simplifier(schema).simple(schema, 0)


def without_null(schema: Json) -> tuple[Json, bool]:
    """What is left when null is set aside, and whether null was allowed."""
    if isinstance(kinds := schema.get("type"), list):
        rest = [kind for kind in kinds if kind != "null"]
        return schema | {"type": rest[0] if len(rest) == 1 else rest}, len(rest) < len(kinds)
    branches = schema.get("anyOf", [])
    rest = [branch for branch in branches if branch.get("type") != "null"]
    if len(rest) == 1:
        return _merged(rest[0], {key: schema[key] for key in schema if key != "anyOf"}), len(branches) > 1
    return (schema | {"anyOf": rest} if rest else schema), len(rest) < len(branches)


def _options(schema: Json) -> Json:
    found = []
    for branch in [schema] if "enum" in schema else schema.get("anyOf") or [schema]:
        values = [branch["const"]] if "const" in branch else branch.get("enum")
        if not values:
            return {}
        title = words(branch.get("title")) if branch is not schema and len(values) == 1 else ""
        found += [(title, value) for value in values]
    return labelled(found)


@dataclass(frozen=True)
class Slot:
    """A field, with what it takes to turn its entry back into a value."""

    field: Field
    schema: Json
    options: Json  # values by label
    needed: bool  # its key must be sent, if only as null


def _as_entered(value: Any, kind: str, options: Json) -> Any:
    if kind == "choices":
        return [label for label, option in options.items() if option in listed(value)] or None
    if kind == "choice":
        return next((label for label, option in options.items() if option == value), None)
    if kind in ("text", "boolean"):
        return value if isinstance(value, str if kind == "text" else bool) else None
    if kind == "json":
        return json.dumps(value, ensure_ascii=False)
    return next(iter(labelled([("", value)]))) if type(value) in (int, float) else None


def _slot(name: str, given: Json, needed: bool) -> Slot:
    schema, nullable = without_null(given)
    options, kind = _options(schema), _KINDS.get(str(schema.get("type")), "json")
    if options and (kind != "boolean" or "const" in schema):
        kind = "choice"
    elif schema.get("type") == "array" and (options := _options(schema.get("items", {}))):
        kind = "choices"
    default = schema.get("default")
    field = Field(
        name=name,
        label=words(schema.get("title")) or name or WHOLE,
        kind=kind,
        required=needed and not nullable and (kind != "choices" or schema.get("minItems", 0) > 0),
        choices=tuple(options) if kind in ("choice", "choices") else (),
        hint=words(schema.get("description")),
        default=None if default is None else _as_entered(default, kind, options),
    )
    return Slot(field, schema, options, needed)


def slots(simple: Json) -> tuple[dict[str, Slot], bool]:
    """The fields by name, and whether they are an object's properties rather than the whole value."""
    schema, _ = without_null(simple)
    required = dict.fromkeys(schema.get("required", ()))
    properties = schema.get("properties", {})
    properties = properties | {name: {} for name in required if name not in properties}
    if not properties or "" in properties:  # "" is the name of the whole
        return {WHOLE: _slot(WHOLE, schema, True)}, False
    return {name: _slot(name, each, name in required) for name, each in properties.items()}, True
