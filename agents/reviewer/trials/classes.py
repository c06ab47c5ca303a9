"""Sorts inputs into the classes that a tester would name: empty, odd, negative, unsorted, with a repeat."""

import re
from itertools import combinations
from typing import Any

from threadesk.agents.reviewer.trials.variants import is_number

# An input of such a class may lie outside the function's domain, unless an example has one too.
_UNUSUAL = ("empty", "zero", "negative", "unlike", "digit", "punctuation")
# The classes that programmers most often forget.
_EDGES = (
    *("empty", "zero", "negative", "fraction", "even length", "odd length", "unsorted", "3 times", "for largest"),
    *("for smallest", "only upper case", "another case", "loose space", "equal", "reversed"),
)
_TEXT_CLASSES = {
    "upper case": re.compile("[A-Z]"),
    "only upper case": re.compile("^[^a-z]*[A-Z][^a-z]*$"),
    "lower case": re.compile("[a-z]"),
    "upper case first": re.compile("^[A-Z]"),
    "upper case last": re.compile("[A-Z]$"),
    "digit": re.compile("[0-9]"),
    "space": re.compile(" "),
    "loose space": re.compile("^ | $|  "),
    "punctuation": re.compile(r"[^\w\s]"),
    "doubled": re.compile(r"(.)\1"),
}


def classes_of(values: tuple[Any, ...], limits: set[int | float]) -> set[str]:
    """The classes of a call's arguments, each with the argument's place, and how the arguments compare."""
    found = {f"{place} {name}" for place, value in enumerate(values) for name in _classes(value, limits)}
    for (first, left), (second, right) in combinations(enumerate(values[:4]), 2):
        found.update(f"{first},{second} {name}" for name in _relations(left, right))
    return found


def is_unusual(classes: set[str], usual: set[str]) -> bool:
    """Whether the input has a class that no example has, and that many functions are not meant for."""
    return any(name.endswith(_UNUSUAL) for name in classes - usual)


def is_edge(name: str) -> bool:
    return name.endswith(_EDGES)


def _classes(value: Any, limits: set[int | float], depth: int = 0) -> list[str]:
    if is_number(value):
        return _number_classes(value, limits)
    if not isinstance(value, str | bytes | list | tuple | set | dict):
        return [repr(value)]
    if not value:
        return ["empty"]
    found = ["single" if len(value) == 1 else ("even length", "odd length")[len(value) % 2]]
    if len(value) in limits:
        found.append(f"length at {len(value)}")
    if isinstance(value, str):
        found += [name for name, pattern in _TEXT_CLASSES.items() if pattern.search(value)]
        if len(set(value.lower())) < len(set(value)):
            found.append("repeat in another case")
        return [*found, _repeats(list(value[:40]))]
    items = list(value.values() if isinstance(value, dict) else value)[:12]
    found.append(_repeats(list(map(repr, items))))
    if all(map(is_number, items)):
        return found + _number_list_classes(items, limits)
    if depth < 2:
        found += [f"item {name}" for item in items for name in _classes(item, limits, depth + 1)]
    return found


def _repeats(items: list[str]) -> str:
    most = max(map(items.count, items))
    return f"one item {min(most, 3)} times"


def _number_classes(number: int | float, limits: set[int | float]) -> list[str]:
    if number == 0:
        return ["zero"]
    found = ["negative" if number < 0 else f"digits {min(len(str(int(number))), 3)}"]
    found.append("fraction" if number % 1 else f"parity {int(number % 2)}")
    if number in limits or number == 1:
        found.append(f"at {number}")
    if number % 100 == 0:
        found.append("round")
    return found


def _number_list_classes(numbers: list[int | float], limits: set[int | float]) -> list[str]:
    ordered = sorted(numbers)
    found = [f"item at {number}" for number in limits.intersection(numbers) if number]
    if ordered[0] < 0:
        found.append("item negative")
    if ordered[-1] < 0:
        found.append("all negative")
    if 0 in numbers:
        found.append("item zero")
    if ordered[-1] >= 10:
        found.append("item large")
    if len(numbers) > 1:
        if numbers == ordered:
            found.append("rising")
        else:
            found.append("falling" if numbers == ordered[::-1] else "unsorted")
        if ordered[-1] == ordered[-2] != ordered[0]:
            found.append("tie for largest")
        if ordered[0] == ordered[1] != ordered[-1]:
            found.append("tie for smallest")
    return found


def _relations(left: Any, right: Any) -> list[str]:
    if is_number(left) and is_number(right):
        return [_order(left, right)]
    if isinstance(left, list | str) and isinstance(right, list | str) and type(left) is type(right):
        if left == right:
            return ["equal"]
        if left == right[::-1]:
            return ["reversed"]
        if isinstance(left, list) and len(left) != len(right):
            return [f"lengths {_order(len(left), len(right))}", "lengths unlike"]
        return [f"lengths {_order(len(left), len(right))}"]
    if isinstance(left, list | str) and is_number(right):
        found = [f"length {_order(len(left), right)}"]
        if isinstance(left, list) and left and all(map(is_number, left)):
            found.append(f"largest {_order(max(left), right)}")
            found.append("member" if right in left else "no member")
        return found
    return []


def _order(left: int | float, right: int | float) -> str:
    if left == right:
        return "equal"
    return "less" if left < right else "greater"
