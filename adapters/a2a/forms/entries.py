"""Turns what a person entered into the values that a schema wants, or says what is wrong with it."""

import json
import math
import re
import unicodedata
from contextlib import suppress
from typing import Any

from threadesk.adapters.a2a.forms.schema import Slot
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.catalogue import Language, area, say

_NUMBER = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)?(\.\d*)?([eE][+-]?\d+)?")
_STRAIGHT = str.maketrans("“”\u00a0", '"" ')


class Mistake(Exception):
    def __init__(self, entry: str, **values: object) -> None:
        self.entry, self.values = entry, values

    def said(self, language: Language) -> str:
        return say(f"answer.{self.entry}", language, **self.values)


def blank(entered: object) -> bool:
    return entered is None or entered == [] or (isinstance(entered, str) and not entered.strip())


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


def typed_number(entered: str, kind: str) -> int | float:
    text = unicodedata.normalize("NFKC", entered).strip().replace("−", "-")
    if len(text) <= 100 and _NUMBER.fullmatch(text):
        text = text.replace(",", "")
        with suppress(ValueError):
            return int(text)
        with suppress(ValueError):
            number = _finite(text)
            if kind == "number":
                return number
            if number.is_integer():
                return int(number)
    raise Mistake(kind)


def typed_json(entered: str) -> Any:
    for text in (entered, entered.translate(_STRAIGHT)):  # keyboards curl the quotes
        with suppress(ValueError, RecursionError):
            return json.loads(text, parse_float=_finite, parse_constant=_finite)
    raise Mistake("json")


def parsed(slot: Slot, entered: object) -> Any:
    kind = slot.field.kind
    if blank(entered):
        if slot.field.required:
            raise Mistake("required")
        return [] if kind == "choices" and slot.schema.get("minItems", 0) <= 0 else None
    match kind, entered:
        case ("boolean", bool()) | ("text", str()):
            return entered
        case "choice", str(label) if label in slot.options:
            return slot.options[label]
        case "choices", list(labels) if all(label in slot.options for label in labels):
            return [slot.options[label] for label in dict.fromkeys(labels)]
        case "number" | "integer", str(text):
            return typed_number(text, kind)
        case "json", str(text):
            return typed_json(text)
    raise Mistake("choice" if slot.options else "misfit")


def check(schema: Json, value: Any) -> None:
    """`schema` is a simplified one, so there is no reference to fetch and no pattern to run."""
    from jsonschema import Draft202012Validator  # late: start-up does not need it

    try:
        error = next(Draft202012Validator(schema).iter_errors(value), None)
    except Exception:  # a malformed schema is its author's to judge
        return
    if error is None:
        return
    limit = error.validator_value
    if not error.path and isinstance(limit, int | float) and error.validator in area("answer"):
        raise Mistake(str(error.validator), limit=int(limit) if limit % 1 == 0 else limit)
    raise Mistake("schema", place=error.json_path, reason=error.message[:200])


def least(schema: Json, options: Json, depth: int = 0) -> Any:
    """The emptiest value that should fit, for a field that a rejection must carry though nobody filled it in."""
    for key in ("const", "default"):
        if key in schema:
            return schema[key]
    kind = schema.get("type")
    kind = kind[0] if isinstance(kind, list) and kind else kind
    if kind == "array":
        count = int(min(100, max(0, schema.get("minItems", 0))))
        if options or depth:
            return list(options.values())[:count]
        return [least(schema.get("items", {}), {}, depth + 1)] * count
    if values := list(options.values()) or schema.get("enum"):
        return values[0]
    if kind in ("number", "integer"):
        low = max(schema.get("minimum", -math.inf), schema.get("exclusiveMinimum", -math.inf) + 1)
        return min(max(0, low), schema.get("maximum", math.inf), schema.get("exclusiveMaximum", math.inf) - 1)
    if kind == "object":
        return {name: least(schema.get("properties", {}).get(name, {}), {}, 1) for name in schema.get("required", ())}
    if kind == "string":
        return "-" * int(min(1000, max(0, schema.get("minLength", 0))))
    return False if kind == "boolean" else None
