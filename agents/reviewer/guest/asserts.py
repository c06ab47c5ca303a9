"""Rewrites the asserts of tests, so that a failure shows the call and both values."""

import ast
import operator
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.guest.values import same, show

RELATIONS: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "Eq": ("", lambda actual, expected: same(actual, expected)),
    "NotEq": ("!= ", operator.ne),
    "Lt": ("< ", operator.lt),
    "LtE": ("<= ", operator.le),
    "Gt": ("> ", operator.gt),
    "GtE": (">= ", operator.ge),
    "Is": ("", operator.is_),
    "IsNot": ("is not ", operator.is_not),
    "In": ("in ", lambda actual, expected: actual in expected),
    "NotIn": ("not in ", lambda actual, expected: actual not in expected),
    "Truth": ("", lambda actual, expected: bool(actual) is expected),
}


class Mismatch(AssertionError):
    """A result that differs. Its arguments are the call, the expected value and the actual one, as text."""


def expect(relation: str, actual: Any, expected: Any, call: str) -> bool:
    """Stands in for an assert's condition. It raises Mismatch unless the relation holds."""
    sign, holds = RELATIONS[relation]
    if holds(actual, expected):
        return True
    frame = sys._getframe(1)
    used = {node.id for node in ast.walk(ast.parse(f"({call})")) if isinstance(node, ast.Name)}
    values = [
        f"{name} = {show(value)}" for name, value in frame.f_locals.items() if name in used and not callable(value)
    ]
    raise Mismatch(f"{call} ({', '.join(values)})" if values else call, sign + show(expected), show(actual))


def explain_asserts(statements: list[Any], lines: list[bytes], *, top: bool = False) -> None:
    """Makes the asserts of tests show their values. Those inside the code under review stay as written."""
    for node in statements:
        if isinstance(node, ast.Assert):
            node.test = explained(node.test, lines)
        elif not (top and hasattr(node, "name")) or node.name.startswith(("test_", "Test")):
            for field in ("body", "orelse", "handlers", "finalbody"):
                explain_asserts(getattr(node, field, []), lines)


def explained(test: ast.expr, lines: list[bytes]) -> ast.expr:
    """The condition of an assert, as a call of `expect`."""
    actual = test
    relation = "Truth"
    expected: ast.expr = ast.Constant(True)
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        test.values = [explained(value, lines) for value in test.values]
        return test
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        actual = test.left
        relation = type(test.ops[0]).__name__
        expected = test.comparators[0]
        if relation == "Eq" and isinstance(actual, ast.Constant | ast.List | ast.Dict):
            actual = test.comparators[0]
            expected = test.left
    elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        actual = test.operand
        expected = ast.Constant(False)
    span = lines[actual.lineno - 1 : actual.end_lineno]
    span[-1] = span[-1][: actual.end_col_offset]
    text = ast.Constant(b"\n".join(span)[actual.col_offset :].decode())
    name = ast.Name("__expect__", ast.Load())
    how = ast.Constant(relation)
    call = ast.Call(name, [how, actual, expected, text], [])
    for node in (name, how, text, call, expected):
        if not hasattr(node, "lineno"):
            ast.copy_location(node, test)
    return call
