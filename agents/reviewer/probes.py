"""Makes up calls from the examples' arguments and the type hints. The same code and examples give the same calls."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any

from threadesk.agents.code.conventions import Function, functions, is_public, snake_case
from threadesk.agents.reviewer.cases import Case

MOST_PROBES = 32  # calls in one review
_LONGEST = 120  # characters: a reproducing call should be small
_SEEDS = 8
_SAMPLES: dict[str, list[Any]] = {
    "int": [3, 1, 2, 10],
    "float": [2.5, 1.0, 0.5],
    "str": ["abc", "a", "Hello world"],
    "bytes": [b"abc", b"a"],
    "bool": [True, False],
}
_KINDS = {name: [name] for name in ("str", "bytes", "bool", "list", "dict", "set", "tuple", "int")}
_KINDS |= {"float": ["float", "int"], "none": ["NoneType"]}


@dataclass(frozen=True)
class Probe:
    """A generated call."""

    function: str
    call: str
    kinds: tuple[str, ...]  # the types that the return hint allows; none if it does not say
    hint: str


def probes(tree: ast.Module, cases: list[Case]) -> list[Probe]:
    """The calls to try, shared evenly among the public functions."""
    seen = _arguments(cases)
    public = [node for node in functions(tree) if is_public(node)]
    # A helper relies on what its callers give it.
    used = {
        node.id for owner in public for node in ast.walk(owner) if isinstance(node, ast.Name) and node.id != owner.name
    }
    chosen = [node for node in public if node.name in seen or node.name not in used]
    return list(islice(_in_turn([_probes(node, seen.get(node.name, [])) for node in chosen]), MOST_PROBES))


def _arguments(cases: list[Case]) -> dict[str, list[tuple[Any, ...]]]:
    """For each function, the literal arguments that it is meant to accept."""
    seen: dict[str, list[tuple[Any, ...]]] = {}
    for case in cases[:100]:
        if case.origin == "test" or case.example.kind == "raises" or len(case.example.code) > 1000:
            continue
        for node in ast.walk(ast.parse(case.example.code)):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
                with suppress(ValueError, TypeError):
                    row = tuple(map(ast.literal_eval, node.args))
                    seen.setdefault(snake_case(node.func.id), []).append(row)
    return seen


def _probes(node: Function, rows: list[tuple[Any, ...]]) -> Iterator[Probe]:
    known = set(map(repr, rows))
    hinted = [_samples(argument.annotation) for argument in node.args.posonlyargs + node.args.args]
    if not rows and (not hinted or not all(hinted) or None in node.args.kw_defaults):
        return
    seeds = rows[:_SEEDS] or [tuple(values[turn % len(values)] for values in hinted) for turn in range(3)]
    kinds = tuple(_kinds(node.returns))
    hint = ast.unparse(node.returns) if node.returns else ""
    for row in islice(chain(seeds, _in_turn([_near(seed, seeds) for seed in seeds])), 4 * MOST_PROBES):
        call = f"{node.name}({', '.join(map(repr, row))})"
        if repr(row) not in known and len(call) <= _LONGEST and "Ellipsis" not in call:
            known.add(repr(row))
            yield Probe(node.name, call, kinds, hint)


def _near(row: tuple[Any, ...], rows: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Rows with one argument changed. A list keeps its length if it is a grid, or stands beside another list."""

    def changed(index: int) -> Iterator[tuple[Any, ...]]:
        value = row[index]
        tied = isinstance(value, list) and sum(isinstance(other, list) for other in (*row, *value[:1])) > 1
        for new in _variants(value, [other[index] for other in rows if len(other) == len(row)]):
            if not tied or len(new) == len(value):
                yield (*row[:index], new, *row[index + 1 :])

    return _in_turn([changed(index) for index in range(len(row))])


def _variants(value: Any, peers: list[Any]) -> Iterator[Any]:
    """Values like this one. Zero, negative and empty ones appear only if a peer shows that they are allowed."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        lowest = min([1, *(peer for peer in peers if isinstance(peer, int | float))])
        near = (
            value + 1,
            value - 1,
            type(value)(1),
            type(value)(2),
            value + 2,
            value // 2,
            -value,
            value * 0,
            value + 3,
        )
        # A large number may be a size, and a larger one only takes longer.
        yield from (new for new in near if lowest <= new <= 10_000)
    elif isinstance(value, str) and " " in value.strip():
        yield from (" ".join(words) for words in _rearranged(value.split(" ")))
    elif isinstance(value, str | bytes):
        yield from _rearranged(value)
    elif isinstance(value, list | tuple) and value:
        items = [item for peer in peers if isinstance(peer, list | tuple) for item in peer]
        inner = [_replaced(value, index, items) for index in sorted({0, len(value) - 1})]
        yield from _in_turn([_rearranged(value), *inner] if isinstance(value, list) else inner)
    elif isinstance(value, dict) and value:
        key = next(iter(value))
        yield from (value | {key: new} for new in _variants(value[key], list(value.values())))


def _replaced(value: Any, index: int, peers: list[Any]) -> Iterator[Any]:
    old = value[index]
    for new in _variants(old, peers):
        if not isinstance(old, list | str) or len(new) == len(old):  # rows of a grid, or symbols
            yield type(value)([*value[:index], new, *value[index + 1 :]])


def _rearranged(items: Any) -> Iterator[Any]:
    changes = (items[::-1], items[:1], items[:-1], items + items[-1:], items[1:], items[:1] * len(items), items[:2])
    return filter(None, changes)


def _samples(hint: ast.expr | None) -> list[Any]:
    """Values that fit a type hint."""
    match hint:
        case ast.Name(name):
            return _SAMPLES.get(name, [])
        case ast.BinOp(left, ast.BitOr(), right):
            return list(_in_turn([iter(_samples(left)), iter(_samples(right))]))
        case ast.Constant(None):
            return [None]
        case ast.Subscript(ast.Name("Optional"), inner):
            values = _samples(inner)
            return [values[0], None, *values[1:]] if values else []
        case ast.Subscript(ast.Name("list" | "List" | "Sequence" | "Iterable"), inner):
            values = _samples(inner)
            return [values, values[:1], values[:1] * 2] if values else []
    return []


def _kinds(hint: ast.expr | None) -> list[str]:
    """The names of the types that a return hint allows."""
    match hint:
        case ast.Name(name):
            return _KINDS.get(name.lower(), [])
        case ast.Constant(None):
            return _KINDS["none"]
        case ast.BinOp(left, ast.BitOr(), right) if _kinds(left) and _kinds(right):
            return _kinds(left) + _kinds(right)
        case ast.Subscript(ast.Name("Optional"), inner) if _kinds(inner):
            return _kinds(inner) + _KINDS["none"]
        case ast.Subscript(owner):
            return _kinds(owner)
    return []


def _in_turn[T](sources: list[Iterator[T]]) -> Iterator[T]:
    """One item from each source in turn, until all have run out."""
    wrapped = [((item,) for item in source) for source in sources]
    return (item[0] for turn in zip_longest(*wrapped) for item in turn if item)
