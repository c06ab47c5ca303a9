"""Expected results that stay outside the sandbox, so that tampering with the runner does not help."""

import ast
from contextlib import suppress
from typing import Any

from threadesk.agents.examples import Example
from threadesk.agents.reviewer.notes import Fault, Seen
from threadesk.agents.reviewer.values import reads_as, same

_NO_LITERAL = object()


def as_value(example: Example) -> Example:
    """`assert f(1) == 2` as `f(1)` equals `2`. Anything else is left as it is."""
    if example.kind == "runs":
        match ast.parse(example.code).body:
            case [ast.Assert(ast.Compare(left, [ast.Eq()], [right]))]:
                for sides in ((left, right), (right, left)):
                    call, value = (ast.get_source_segment(example.code, side) or "" for side in sides)
                    if isinstance(sides[0], ast.Call) and _literal(value) is not _NO_LITERAL:
                        return Example("equals", call, value)
    return example


def is_sealed(example: Example) -> bool:
    return example.kind == "raises" or (example.kind != "runs" and _literal(example.expected) is not _NO_LITERAL)


def judge(example: Example, seen: Seen) -> Fault | None:
    if seen.error:
        wanted = example.kind == "raises" and example.expected.rpartition(".")[2] in seen.kinds
        return None if wanted and not seen.error.limit else seen.error
    expected = _literal(example.expected)
    if example.kind != "raises":
        with suppress(OverflowError):  # an integer beyond floats, against a float
            if same(_literal(seen.value), expected):
                return None
    if example.kind == "shows":
        if reads_as(seen.shown, example.expected, "ELLIPSIS" in example.code):
            return None
        return Fault(call=example.code, expected=example.expected, actual=seen.shown.strip() or "None")
    wording = example.expected if example.kind == "raises" else repr(expected)
    return Fault(call=example.code, expected=wording, actual=seen.text)


def _literal(source: str) -> Any:
    try:
        return ast.literal_eval(source)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, OverflowError):
        return _NO_LITERAL
