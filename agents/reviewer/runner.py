"""Runs inside the sandbox: loads the code and tries each case. It can import only the standard library.

Before each step it notes `{"at": step}`, and after a failure it notes what went wrong, so that both are
known even when a later step hangs. A pass needs its return value and, for each case of the kind `observe`,
a result that the reviewer accepts outside the sandbox.
"""

import ast
import asyncio
import math
import operator
import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # in the sandbox, these files stand before this one
    from threadesk.agents.reviewer.prober import probe
    from threadesk.agents.reviewer.values import plain, reads_as, same, show
    from threadesk.agents.reviewer.witness import Witness

type Names = dict[str, Any]

CODE = "<code>"
LONGEST_VALUE = 40_000  # characters; an example cannot spell out a longer one
LIMITS = {
    "ModuleNotFoundError": "",
    "ZoneInfoNotFoundError": "",
    "AttributeError": "'hashlib' has no attribute 'scrypt'",
    "RuntimeError": "can't start new thread",
    "OverflowError": "ssize_t",
}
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
    """Its arguments are the call, the expected value and the actual one, as text."""


def expect(relation: str, actual: Any, expected: Any, call: str) -> bool:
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
    actual, relation = test, "Truth"
    expected: ast.expr = ast.Constant(True)
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        test.values = [explained(value, lines) for value in test.values]
        return test
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        actual, relation, expected = test.left, type(test.ops[0]).__name__, test.comparators[0]
        if relation == "Eq" and isinstance(actual, ast.Constant | ast.List | ast.Dict):
            actual, expected = expected, actual
    elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        actual, expected = test.operand, ast.Constant(False)
    span = lines[actual.lineno - 1 : actual.end_lineno]
    span[-1] = span[-1][: actual.end_col_offset]
    text = ast.Constant(b"\n".join(span)[actual.col_offset :].decode())
    name, how = ast.Name("__expect__", ast.Load()), ast.Constant(relation)
    call = ast.Call(name, [how, actual, expected, text], [])
    for node in (name, how, text, call) if hasattr(expected, "lineno") else (name, how, text, call, expected):
        ast.copy_location(node, test)
    return call


def settle(value: Any) -> Any:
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
    return settle(eval(code, names))


def attempt(kind: str, code: str, expected: str, names: Names) -> None:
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
    if kind == "equals" and not same(actual, value := evaluate(expected, names)):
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
    if isinstance(error, Mismatch):
        return dict(zip(("call", "expected", "actual"), (text[:400] for text in error.args), strict=True))
    line, trace = 0, error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == CODE else line
        trace = trace.tb_next
    raised = f"{type(error).__name__}: {error}".removesuffix(": ")
    return {"raised": raised[:400], "line": line, "limit": is_limit(error)}


def watch(lines: set[int]) -> set[int]:
    """Fills a set with those of the functions, known by their first lines, that get called."""
    called: set[int] = set()

    def started(code: types.CodeType, offset: int) -> object:
        if code.co_filename == CODE and code.co_firstlineno in lines and code.co_name != "<module>":
            called.add(code.co_firstlineno)
        return sys.monitoring.DISABLE

    sys.monitoring.use_tool_id(3, "reviewer")
    sys.monitoring.register_callback(3, sys.monitoring.events.PY_START, started)
    sys.monitoring.set_events(3, sys.monitoring.events.PY_START)
    return called


def main(plan: Names, note: Callable[[Names], object]) -> Names:
    failures = 0
    witness = Witness()

    def step(at: int | str, action: Callable[..., object], *arguments: object) -> bool:
        nonlocal failures
        note({"at": at})
        witness.calls.clear()
        try:
            if seen := action(*arguments):
                note({"at": at, "seen": seen})
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            if (isinstance(at, str) or plan["cases"][at][0] != "examples") and witness.overrules(error):
                note({"at": at, "failure": describe(error) | {"overruled": True}})
                return False
            failures += 1
            if failures <= plan["most_failures"]:
                note({"at": at, "failure": describe(error)})
            return False
        return True

    if plan["pytest"]:
        exec(plan["pytest"], vars(sys.modules.setdefault("pytest", types.ModuleType("pytest"))))
    module = vars(sys.modules.setdefault("submission", types.ModuleType("submission")))
    module["__expect__"] = expect
    called = watch(set(plan["functions"]))
    if step("code", execute, plan["code"], module, CODE):
        aliases = {typed: module[name] for typed, name in plan["aliases"].items() if name in module}
        base = {"true": True, "false": False, "null": None, "math": math} | aliases | module
        cases = list(enumerate(plan["cases"]))
        theirs = sum(case[0] == "examples" for _, case in cases)
        if theirs and (plan["tests"] or len(cases) > theirs):
            base |= witness.watching(base, plan["functions"])
        scopes = {scope: dict(base) for scope in {"tests", *(case[0] for _, case in cases)}}

        def run(index: int, scope: str, kind: str, code: str, expected: str) -> None:
            if kind == "observe":
                step(index, observe, code, scopes[scope])
            else:
                step(index, attempt, kind, code, expected, scopes[scope])

        for index, case in cases[:theirs]:
            run(index, *case)
            if case[1] != "runs":
                witness.settle()
        loaded = not plan["tests"] or step("tests", execute, plan["tests"], scopes["tests"], "<tests>")
        for index, case in cases[theirs:]:
            if loaded or case[0] != "tests":
                run(index, *case)
    tally = {"failures": failures, "called": bool(called)}
    if plan["probes"] and not failures:
        note({"at": "probes"})
        probe(plan["probes"], module, note, describe, plan["trace"])
    return tally
