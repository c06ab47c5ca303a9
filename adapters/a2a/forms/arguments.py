"""A tool call's arguments as the fields of a form, and the form's entries as arguments again."""

import json
from typing import Any

from threadesk.adapters.a2a.forms.entries import EntryError, blank, typed_json, typed_number
from threadesk.adapters.a2a.prompt import Entries, Field, FieldKind
from threadesk.adapters.runtime.jsontext import Json

MAX_ENTRY = 3000  # characters that a dialog's input holds; a longer argument cannot be edited


def argument_fields(arguments: Json, prefix: str) -> list[Field]:
    """One field for each argument that can be edited. A field's name is the argument's, after `prefix`."""
    fields = []
    for name in sorted(arguments):
        kind, entry = _as_entry(arguments[name])
        if isinstance(entry, bool) or len(entry) <= MAX_ENTRY:
            fields.append(Field(name=prefix + name, label=name, kind=kind, required=kind != "text", default=entry))
    return fields


def entered_arguments(
    arguments: Json, fields: list[Field], prefix: str, entries: Entries
) -> tuple[Json, dict[str, EntryError]]:
    """The arguments with what was entered in `fields`, and what is wrong by field name."""
    result = dict(arguments)
    mistakes = {}
    for field in fields:
        entry = entries.get(field.name, "")
        if _is_untouched(field, entry):
            continue
        try:
            result[field.name.removeprefix(prefix)] = _parsed(field, entry)
        except EntryError as mistake:
            mistakes[field.name] = mistake
    return result, mistakes


def _as_entry(value: Any) -> tuple[FieldKind, str | bool]:
    if isinstance(value, bool):
        return "boolean", value
    if isinstance(value, str):
        return "text", value
    kind: FieldKind = "number" if isinstance(value, int | float) else "json"
    return kind, json.dumps(value, ensure_ascii=False)


def _is_untouched(field: Field, entry: object) -> bool:
    """An input may trim its text and change its line ends, and that is no edit."""
    if isinstance(entry, str) and isinstance(field.default, str):
        return entry.strip().splitlines() == field.default.strip().splitlines()
    return entry is field.default


def _parsed(field: Field, entry: object) -> Any:
    if field.required and blank(entry):
        raise EntryError("required")
    match field.kind, entry:
        case ("boolean", bool()) | ("text", str()):
            return entry
        case "number", str(text):
            return typed_number(text, "number")
        case "json", str(text):
            return typed_json(text)
    raise EntryError("misfit")
