"""Expected results that stay outside the sandbox, so that tampering with the runner does not help."""

import ast
from contextlib import suppress
from typing import Any

from threadesk.agents.code.examples import Example
from threadesk.agents.reviewer.guest.values import reads_as, same
from threadesk.agents.reviewer.notes import Fault, Observation

_NO_LITERAL = object()


def as_value(example: Example) -> Example:
    """`assert f(1) == 2` as `f(1)` equals `2`. Anything else is left as it is."""
    if example.kind == "runs":
        match ast.parse(example.code).body:
            case [ast.Assert(ast.Compare(left, [ast.Eq()], [right]))]:
                for call, other in ((left, right), (right, left)):
                    value = ast.get_source_segment(example.code, other) or ""
                    if isinstance(call, ast.Call) and _literal(value) is not _NO_LITERAL:
                        return Example("equals", ast.get_source_segment(example.code, call) or "", value)
    return example


def is_judged_outside(example: Example) -> bool:
    """Whether the example expects an exception or a literal, which the sandbox then need not be told."""
    return example.kind == "raises" or (example.kind != "runs" and _literal(example.expected) is not _NO_LITERAL)


def judge(example: Example, seen: Observation) -> Fault | None:
    """Compares what a call did with what the example expects. None when they agree."""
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
