"""Turns what a person entered into the values that a schema wants, or says what is wrong with it."""

import json
import math
import re
import unicodedata
from contextlib import suppress
from typing import Any

from threadesk.adapters.a2a.forms.fields import FieldSpec
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.catalogue import Language, area, say

_NUMBER = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)?(\.\d*)?([eE][+-]?\d+)?")
_STRAIGHT_QUOTES = str.maketrans("“”\u00a0", '"" ')


class EntryError(Exception):
    """What is wrong with an entry. `key` names its sentence in the `answer` messages, and `values` fill that in."""

    def __init__(self, key: str, **values: object) -> None:
        self.key = key
        self.values = values

    def describe(self, language: Language) -> str:
        return say(f"answer.{self.key}", language, **self.values)


def blank(entered: object) -> bool:
    return entered is None or entered == [] or (isinstance(entered, str) and not entered.strip())


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError
    return number


def typed_number(entered: str, kind: str) -> int | float:
    """Reads a number as people type it. `kind` is "number" or "integer"."""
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
    raise EntryError(kind)


def typed_json(entered: str) -> Any:
    """Reads JSON as people type it."""
    for text in (entered, entered.translate(_STRAIGHT_QUOTES)):  # keyboards curl the quotes
        with suppress(ValueError, RecursionError):
            return json.loads(text, parse_float=_finite, parse_constant=_finite)
    raise EntryError("json")


def parsed(spec: FieldSpec, entered: object) -> Any:
    """The value that an entry stands for. Raises EntryError if it has none."""
    kind = spec.field.kind
    if blank(entered):
        if spec.field.required:
            raise EntryError("required")
        return [] if kind == "choices" and spec.schema.get("minItems", 0) <= 0 else None
    match kind, entered:
        case ("boolean", bool()) | ("text", str()):
            return entered
        case "choice", str(label) if label in spec.options:
            return spec.options[label]
        case "choices", list(labels) if all(label in spec.options for label in labels):
            return [spec.options[label] for label in dict.fromkeys(labels)]
        case "number" | "integer", str(text):
            return typed_number(text, kind)
        case "json", str(text):
            return typed_json(text)
    raise EntryError("choice" if spec.options else "misfit")


def check(schema: Json, value: Any) -> None:
    """Raises EntryError if a value breaks a schema.

    `schema` must be a simplified one, so that there is no reference to fetch and no pattern to run.
    """
    from jsonschema import Draft202012Validator  # late: start-up does not need it

    try:
        error = next(Draft202012Validator(schema).iter_errors(value), None)
    except Exception:  # a malformed schema is its author's to judge
        return
    if error is None:
        return
    limit = error.validator_value
    if not error.path and isinstance(limit, int | float) and error.validator in area("answer"):
        raise EntryError(str(error.validator), limit=int(limit) if limit % 1 == 0 else limit)
    raise EntryError("schema", place=error.json_path, reason=error.message[:200])


def placeholder(schema: Json, options: Json, *, nested: bool = False) -> Any:
    """The emptiest value that should fit, for a field that a rejection must carry though nobody filled it in."""
    for key in ("const", "default"):
        if key in schema:
            return schema[key]
    kind = schema.get("type")
    if isinstance(kind, list) and kind:
        kind = kind[0]
    if kind == "array":
        count = _least_size(schema, "minItems", cap=100)
        if options or nested:
            return list(options.values())[:count]
        return [placeholder(schema.get("items", {}), {}, nested=True)] * count
    allowed = list(options.values()) or schema.get("enum")
    if allowed:
        return allowed[0]
    match kind:
        case "number" | "integer":
            lowest = max(schema.get("minimum", -math.inf), schema.get("exclusiveMinimum", -math.inf) + 1)
            highest = min(schema.get("maximum", math.inf), schema.get("exclusiveMaximum", math.inf) - 1)
            return min(max(0, lowest), highest)
        case "object":
            properties = schema.get("properties", {})
            required = schema.get("required", ())
            return {name: placeholder(properties.get(name, {}), {}, nested=True) for name in required}
        case "string":
            return "-" * _least_size(schema, "minLength", cap=1000)
        case "boolean":
            return False
    return None


def _least_size(schema: Json, keyword: str, *, cap: int) -> int:
    return int(min(cap, max(0, schema.get(keyword, 0))))
