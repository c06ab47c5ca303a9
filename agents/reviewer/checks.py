"""The checks. To add one, write a function here under @check."""

import ast
import io
import re
import tokenize
from collections.abc import Awaitable, Callable

from threadesk.agents import conventions
from threadesk.agents.reviewer.advice import unused
from threadesk.agents.reviewer.draft import Draft, Report
from threadesk.agents.reviewer.execution import execution

type Check = Callable[[Draft], Awaitable[Report]]

# In lower case only at the start, because "the todo list" is ordinary prose.
_MARKER = re.compile(r"(?a)\b(?:TODO|FIXME)\b|^#+\s*(?i:todo|fixme)\s*(?:[:(]|$)")

CHECKS: dict[str, Check] = {}  # in the order in which they run


def check(function: Check) -> Check:
    CHECKS[function.__name__] = function
    return function


@check
async def syntax(draft: Draft) -> Report:
    return Report((draft.parsed,) if isinstance(draft.parsed, str) else ())


@check
async def function(draft: Draft) -> Report:
    present = isinstance(draft.parsed, str) or not all(map(conventions.is_test, conventions.functions(draft.tree)))
    return Report(() if present else (draft.say("no_function"),))


@check
async def docstring(draft: Draft) -> Report:
    return Report(tuple(draft.say("undocumented", name=node.name) for node in conventions.undocumented(draft.tree)))


@check
async def naming(draft: Draft) -> Report:
    names = conventions.misnamed(draft.tree)
    return Report(tuple(draft.say("misnamed", old=old, new=new) for old, new in names.items()))


@check
async def exceptions(draft: Draft) -> Report:
    return Report(tuple(draft.say("bare_except", line=node.lineno) for node in conventions.bare_excepts(draft.tree)))


@check
async def unfinished(draft: Draft) -> Report:
    code = draft.submission.code
    problems = [draft.say("empty", name=node.name) for node in conventions.functions(draft.tree) if _is_stub(node)]
    if draft.tree.body and re.search("(?i)todo|fixme", code):
        problems += [
            draft.say("marker", line=token.start[0], comment=token.string[:80])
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
