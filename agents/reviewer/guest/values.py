"""Compares and shows values, both inside the sandbox and outside. It can import only the standard library."""

import math
import re
from collections.abc import Set
from typing import Any

PLAIN = (type(None), int, float, complex, str, bytes, bytearray, list, tuple, dict, set, frozenset)


def same(actual: Any, expected: Any) -> bool:
    """Equality, with tolerance for floats at any depth."""
    if isinstance(actual, int | float) and isinstance(expected, int | float):
        if isinstance(actual, int) and isinstance(expected, int):
            return actual == expected
        if actual % 1 == 0 == expected % 1 and abs(expected) < 2**53:
            return actual == expected
        return math.isclose(actual, expected, abs_tol=1e-12) or (math.isnan(actual) and math.isnan(expected))
    if any(isinstance(actual, kind) and isinstance(expected, kind) for kind in (list, tuple)):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(actual, dict) and type(expected) is dict:
        return actual.keys() == expected.keys() and all(same(actual[key], expected[key]) for key in expected)
    if isinstance(expected, PLAIN) and not isinstance(actual, PLAIN) and actual == object():
        return False  # it claims to equal anything
    return bool(actual == expected)


def show(value: Any) -> str:
    try:
        return repr(value)[:400]
    except Exception:
        return f"<{type(value).__name__}>"


def plain(value: Any) -> Any:
    """The value in built-in types, so that a Counter or a Decimal can equal a literal."""
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    for kind, made in ((list, list), (tuple, tuple), (Set, set)):
        if isinstance(value, kind):
            return made(map(plain, value))
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if value is None or type(value) in (bool, int, float, complex):
        return value
    if hasattr(value, "as_integer_ratio"):
        return int(value) if value % 1 == 0 else float(value)
    raise TypeError


def stripped_lines(text: str) -> str:
    return "\n".join(map(str.strip, text.strip().splitlines()))


def reads_as(shown: str, expected: str, ellipsis: bool) -> bool:
    """Whether printed output is what a doctest expects."""
    shown = stripped_lines(shown)
    expected = stripped_lines(expected).replace("<BLANKLINE>", "").strip()
    if ellipsis:
        return bool(re.fullmatch(".*".join(map(re.escape, expected.split("..."))), shown, re.DOTALL))
    return shown == expected
