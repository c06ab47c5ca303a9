"""The checks. To add one, write a function here under @check."""

import ast
import io
import re
import tokenize
from collections.abc import Awaitable, Callable

from threadesk.agents.code import conventions
from threadesk.agents.reviewer.advice import unused
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.execution import execution

type Check = Callable[[CheckInput], Awaitable[Report]]

# In lower case only at the start, because "the todo list" is ordinary prose.
_MARKER = re.compile(r"(?a)\b(?:TODO|FIXME)\b|^#+\s*(?i:todo|fixme)\s*(?:[:(]|$)")

CHECKS: dict[str, Check] = {}  # in the order in which they run


def check(function: Check) -> Check:
    """Registers a check under its function's name."""
    CHECKS[function.__name__] = function
    return function


@check
async def syntax(given: CheckInput) -> Report:
    if isinstance(given.parsed, str):
        return Report((given.parsed,))
    return Report()


@check
async def function(given: CheckInput) -> Report:
    if isinstance(given.parsed, str):
        return Report()
    if all(map(conventions.is_test, conventions.functions(given.tree))):
        return Report((given.say("no_function"),))
    return Report()


@check
async def docstring(given: CheckInput) -> Report:
    return Report(tuple(given.say("undocumented", name=node.name) for node in conventions.undocumented(given.tree)))


@check
async def naming(given: CheckInput) -> Report:
    names = conventions.misnamed(given.tree)
    return Report(tuple(given.say("misnamed", old=old, new=new) for old, new in names.items()))


@check
async def exceptions(given: CheckInput) -> Report:
    return Report(tuple(given.say("bare_except", line=node.lineno) for node in conventions.bare_excepts(given.tree)))


@check
async def unfinished(given: CheckInput) -> Report:
    code = given.submission.code
    problems = [given.say("empty", name=node.name) for node in conventions.functions(given.tree) if _is_stub(node)]
    if given.tree.body and re.search("(?i)todo|fixme", code):
        problems += [
            given.say("marker", line=token.start[0], comment=token.string[:80])
            for token in tokenize.generate_tokens(io.StringIO(code, newline=None).readline)
            if token.type == tokenize.COMMENT and _MARKER.search(token.string)
        ]
    return Report(tuple(problems))


check(unused)
check(execution)


def _is_stub(node: conventions.Function) -> bool:
    return not conventions.is_declaration(node) and all(map(_does_nothing, node.body))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False
