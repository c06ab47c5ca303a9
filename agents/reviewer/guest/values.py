"""Turns the values of the code under review into JSON, so that they can be judged elsewhere."""

import sys
from collections import OrderedDict, deque
from collections.abc import ItemsView, KeysView, Mapping, Set
from typing import Any

type Names = dict[str, Any]

LONGEST_TEXT = 400  # characters of a value or an error, as it is shown
MOST_PARTS = 20_000  # items in one value, which must fit in the sandbox's output
CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "frozenset": frozenset, "set": set}
# Values that are rebuilt from their text: the module, the class, and the method that reads it.
TEXTUAL = (
    ("decimal", "Decimal", ""),
    ("fractions", "Fraction", ""),
    ("datetime", "datetime", "fromisoformat"),
    ("datetime", "date", "fromisoformat"),
    ("datetime", "time", "fromisoformat"),
)


class TooLarge(Exception):
    """A value has too many parts to leave the sandbox."""


def show(value: Any) -> str:
    try:
        return repr(value)[:LONGEST_TEXT]
    except Exception:
        return f"<{type(value).__name__}>"


def is_library(value: Any, module: str, name: str) -> bool:
    """Whether the value is an instance of that class. It imports nothing, since imports are slow here."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


class Encoder:
    """Turns one value into JSON: a tag, then the data. Subclasses go as their base, so no `__eq__` travels."""

    def __init__(self) -> None:
        self.met_instance = False
        self._room = MOST_PARTS
        self._open: set[int] = set()

    def encode(self, value: Any) -> Any:
        self._room -= 1 + (len(value) // 4 if isinstance(value, str | bytes) else 0)
        if self._room < 0:
            raise TooLarge
        scalar = self._scalar(value)
        if scalar:
            return scalar
        if id(value) in self._open:
            return ["instance", "cycle", "...", None]
        self._open.add(id(value))
        encoded = self._compound(value)
        self._open.remove(id(value))
        return encoded

    def _scalar(self, value: Any) -> list[Any] | None:
        if is_library(value, "numpy", "generic"):
            value = value.item()
        if value is None or isinstance(value, bool):
            return ["json", value]
        if isinstance(value, str):
            return ["json", str.__str__(value)]
        if isinstance(value, int):
            return ["int", hex(value)]  # decimal digits are limited in number
        if isinstance(value, float):
            return ["float", float.hex(value)]
        if isinstance(value, complex):
            return ["complex", complex.__repr__(value)]
        if isinstance(value, bytes | bytearray):
            return ["bytes", bytes(value).hex()]
        if isinstance(value, range):
            return ["range", value.start, value.stop, value.step]
        if is_library(value, "datetime", "timedelta"):
            return ["timedelta", value.days, value.seconds, value.microseconds]
        for module, name, reader in TEXTUAL:
            if is_library(value, module, name):
                return [name, value.isoformat() if reader else str(value)]
        return None

    def _compound(self, value: Any) -> list[Any]:
        if isinstance(value, Mapping):
            tag = "ordered" if isinstance(value, OrderedDict) else "dict"
            return [tag, [[self.encode(key), self.encode(item)] for key, item in value.items()]]
        if isinstance(value, KeysView | ItemsView):  # sets that keep their order
            tag = "keys" if isinstance(value, KeysView) else "items"
            return [tag, [self.encode(item) for item in value]]
        for tag, kind in CONTAINERS.items():
            if isinstance(value, Set if kind is set else kind):
                return [tag, [self.encode(item) for item in value]]
        if isinstance(value, deque):
            return ["deque", [self.encode(item) for item in value]]
        self.met_instance = True
        fields = fields_of(value)
        return ["instance", type(value).__qualname__, show(value), self.encode(fields) if fields else None]


def fields_of(value: Any) -> Names:
    """The state of an instance of the code's own class. Any other instance is known by its repr."""
    if is_library(value, "enum", "Enum"):
        return {"value": value.value}
    if type(value).__module__ != "submission":
        return {}
    declared = getattr(type(value), "__dataclass_fields__", None)
    if declared:
        return {name: getattr(value, name, None) for name, field in declared.items() if field.compare}
    state = object.__getstate__(value)
    if isinstance(state, tuple):  # it has slots
        return {**(state[0] or {}), **state[1]}
    return state if isinstance(state, dict) else {}
