"""Turns a simplified JSON Schema into the fields of a form."""

import json
from dataclasses import dataclass
from typing import Any

from threadesk.adapters.a2a.forms.schema import holds_secret, is_marked_secret, without_null
from threadesk.adapters.a2a.forms.showing import labelled
from threadesk.adapters.a2a.forms.untrusted import as_list, as_text
from threadesk.adapters.a2a.prompt import Field, FieldKind
from threadesk.adapters.runtime.jsontext import Json

WHOLE = "value"  # the field's name when the schema has no properties

_KINDS: dict[str, FieldKind] = {"string": "text", "number": "number", "integer": "integer", "boolean": "boolean"}


@dataclass(frozen=True)
class FieldSpec:
    """A field, with what it takes to turn its entry back into a value."""

    field: Field
    schema: Json
    options: Json  # values by label
    needed: bool  # its key must be sent, if only as null


def field_specs(simple: Json) -> tuple[dict[str, FieldSpec], bool]:
    """The fields by name, and whether they are an object's properties rather than the whole value."""
    schema, _ = without_null(simple)
    required = dict.fromkeys(schema.get("required", ()))
    declared = schema.get("properties", {})
    properties = declared | {name: {} for name in required if name not in declared}
    if not properties or "" in properties:  # "" is the name of the whole
        return {WHOLE: _field_spec(WHOLE, schema, needed=True)}, False
    if is_marked_secret(schema):
        properties = {name: each | {"writeOnly": True} for name, each in properties.items()}
    return {name: _field_spec(name, each, needed=name in required) for name, each in properties.items()}, True


def _field_spec(name: str, given: Json, *, needed: bool) -> FieldSpec:
    schema, nullable = without_null(given)
    kind, options = _kind_and_options(schema)
    is_secret = holds_secret(schema)
    default = None if is_secret else schema.get("default")
    field = Field(
        name=name,
        label=as_text(schema.get("title")) or name or WHOLE,
        kind=kind,
        required=needed and not nullable and (kind != "choices" or schema.get("minItems", 0) > 0),
        choices=tuple(options) if kind in ("choice", "choices") else (),
        hint=as_text(schema.get("description")),
        default=None if default is None else _as_entry(default, kind, options),
        secret=is_secret,
    )
    return FieldSpec(field, schema, options, needed)


def _kind_and_options(schema: Json) -> tuple[FieldKind, Json]:
    kind = _KINDS.get(str(schema.get("type")), "json")
    options = _options(schema)
    if options and (kind != "boolean" or "const" in schema):
        return "choice", options
    if schema.get("type") == "array":
        item_options = _options(schema.get("items", {}))
        if item_options:
            return "choices", item_options
    return kind, options


def _options(schema: Json) -> Json:
    """The values that a schema allows, by label. Empty unless it lists them all."""
    branches = schema.get("anyOf")
    if not branches or "enum" in schema:
        branches = [schema]
    found = []
    for branch in branches:
        values = [branch["const"]] if "const" in branch else branch.get("enum")
        if not values:
            return {}
        title = as_text(branch.get("title")) if branch is not schema and len(values) == 1 else ""
        found += [(title, value) for value in values]
    return labelled(found)


def _as_entry(value: Any, kind: FieldKind, options: Json) -> Any:
    """A value as a person would have entered it, or None if it does not fit the field."""
    match kind:
        case "choices":
            return [label for label, option in options.items() if option in as_list(value)] or None
        case "choice":
            return next((label for label, option in options.items() if option == value), None)
        case "text":
            return value if isinstance(value, str) else None
        case "boolean":
            return value if isinstance(value, bool) else None
        case "json":
            return json.dumps(value, ensure_ascii=False)
    if type(value) not in (int, float):
        return None
    [label] = labelled([("", value)])
    return label
