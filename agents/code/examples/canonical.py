"""The one spelling of an example, however it was typed: for showing it, and for telling two of them apart."""

import ast

from threadesk.agents.code.examples.meaning import parse_example, value_source
from threadesk.agents.code.examples.syntax import free_names, statements


def as_read(typed: str) -> str:
    """An example as it was read, such as `f(1) == 2` or `f(-1) raises ValueError`. Unreadable text stays as it is."""
    example = parse_example(typed)
    if not example:
        return typed
    if example.kind == "raises":
        return f"{example.code} raises {example.expected}"
    if example.kind == "equals":
        return f"{example.code} == {example.expected}"
    if example.kind == "runs":
        condition = example.code.removeprefix("assert ")
        plain = parse_example(condition)
        is_comparison = plain and plain.kind == "equals" and _is_equality(condition)
        return condition if plain == example or is_comparison else example.code
    comparison = f"{example.code} == {example.expected}"
    is_value = not example.code.startswith("print(") and value_source(example.expected)
    return comparison if is_value and parse_example(comparison) else typed


def _is_equality(condition: str) -> bool:
    match statements(condition):
        case [ast.Expr(ast.Compare(ops=[ast.Eq()]))]:
            return True
    return False


def identity(typed: str) -> str:
    """The call that an example is about, in one spelling, so that a later example can replace an earlier one.

    It is empty for a set-up line and for a claim about variables, whose meaning depends on the lines before them.
    """
    example = parse_example(typed)
    match statements(example.code if example else typed):
        case [ast.Assert(test=subject) | ast.Expr(value=subject)]:
            call = _subject(subject)
        case []:
            return typed
        case _:
            return ""
    if free_names(call) or _is_on_variable(call):
        return ""
    try:
        return ast.unparse(call)
    except (RecursionError, ValueError):
        return typed


def _subject(claim: ast.expr) -> ast.expr:
    """The side of a claim that makes the call."""
    match claim:
        case ast.UnaryOp(ast.Not(), operand) | ast.Await(operand):
            return _subject(operand)
        case ast.Compare(left, [_], [right]):
            has_call = any(isinstance(node, ast.Call) for node in ast.walk(left))
            return _subject(left if has_call else right)
    return claim


def _is_on_variable(call: ast.expr) -> bool:
    """Whether it is like `stack.pop()`. A capital marks a class, as in `Money.parse("1")`."""
    while isinstance(call, ast.Call | ast.Attribute | ast.Subscript):
        if isinstance(call, ast.Attribute) and isinstance(call.value, ast.Name):
            return not call.value.id[0].isupper()
        call = call.func if isinstance(call, ast.Call) else call.value
    return False
