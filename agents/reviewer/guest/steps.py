"""Runs one case, and describes what it did."""

import ast
import asyncio
import sys
import types
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.guest.asserts import Mismatch, explain_asserts
    from threadesk.agents.reviewer.guest.values import plain, reads_as, same, show

type Names = dict[str, Any]

CODE = "<code>"
LONGEST_VALUE = 40_000  # characters; an example cannot spell out a longer one
# The errors that the sandbox itself causes, each with what its message holds.
LIMITS = {
    "ModuleNotFoundError": "",
    "ZoneInfoNotFoundError": "",
    "AttributeError": "'hashlib' has no attribute 'scrypt'",
    "RuntimeError": "can't start new thread",
    "OverflowError": "ssize_t",
}


def awaited(value: Any) -> Any:
    return asyncio.run(value) if isinstance(value, types.CoroutineType) else value


def execute(source: str, names: Names, filename: str = "<case>") -> None:
    tree: Any = source
    if "assert" in source:
        tree = ast.parse(source)
        explain_asserts(tree.body, source.encode().splitlines(), top=True)
    exec(compile(tree, filename, "exec"), names)


def evaluate(source: str, names: Names) -> Any:
    """The value of an expression, or None after running statements."""
    try:
        code = compile(source, "<case>", "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError:
        execute(source, names)
        return None
    return awaited(eval(code, names))


def attempt(kind: str, code: str, expected: str, names: Names) -> None:
    """Runs a case that is judged here, and raises if it fails."""
    output: Any = sys.stdout
    start = output.tell()
    try:
        actual = evaluate(code, names)
    except (Exception, SystemExit) as error:
        wanted = expected.rpartition(".")[2]
        if kind == "raises" and any(base.__name__ == wanted for base in type(error).__mro__) and not is_limit(error):
            return
        raise
    if kind == "raises":
        raise Mismatch(code, expected, show(actual))
    if kind == "equals":
        value = evaluate(expected, names)
        if not same(actual, value):
            raise Mismatch(code, show(value), show(actual))
    if kind == "shows":
        output.seek(start)
        printed = output.read()
        shown = printed + ("" if actual is None else repr(actual))
        if not (reads_as(shown, expected, "ELLIPSIS" in code) or is_value(actual, expected, names)):
            raise Mismatch(code, expected, shown.strip()[:400] or "None")


def observe(code: str, names: Names) -> Names:
    """What a call does. What it should do is known only outside."""
    output: Any = sys.stdout
    start = output.tell()
    try:
        actual = evaluate(code, names)
    except (Exception, SystemExit) as error:
        return {"error": describe(error), "kinds": [base.__name__ for base in type(error).__mro__]}
    output.seek(start)
    text = show(actual)
    shown = output.read() + ("" if actual is None else text)
    try:
        value = repr(plain(actual))
    except Exception:
        value = ""
    return {"value": value if len(value) <= LONGEST_VALUE else "", "text": text, "shown": shown[:LONGEST_VALUE]}


def is_value(actual: Any, expected: str, names: Names) -> bool:
    try:
        return same(actual, eval(expected, names))
    except Exception:
        return False  # the text is output, not a value


def is_limit(error: BaseException) -> bool:
    """Whether the sandbox is the cause, and not the code."""
    sign = LIMITS.get(type(error).__name__)
    return isinstance(error, MemoryError) or (sign is not None and sign in str(error))


def describe(error: BaseException) -> Names:
    """An error as the fields of a `Fault`, with the last line of the code under review that it passed through."""
    if isinstance(error, Mismatch):
        return dict(zip(("call", "expected", "actual"), (text[:400] for text in error.args), strict=True))
    line = 0
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == CODE:
            line = trace.tb_lineno
        trace = trace.tb_next
    raised = f"{type(error).__name__}: {error}".removesuffix(": ")
    return {"raised": raised[:400], "line": line, "limit": is_limit(error)}
