"""Merges newly pasted code with the code that it replaces."""

import ast
import re

from threadesk.agents.code.conventions import defined
from threadesk.agents.code.examples import parse
from threadesk.agents.worker.edits import names_in

type Providers = dict[str, list[ast.stmt]]  # for each name, the statements that define it


def top_level_names(code: str) -> set[str]:
    """The names of the functions and classes, also of code that does not parse."""
    return defined(code) | set(re.findall(r"^class +(\w+)", code, re.MULTILINE))


def is_test_name(name: str) -> bool:
    return bool(re.match(r"test_|Test[A-Z_]", name))


def merge(old_code: str, new_code: str, needed: set[str]) -> str:
    """The new code with the old tests, and whatever else of the old code it or the `needed` names rely on."""
    old = parse(old_code)
    new = parse(new_code)
    if not old or not new:
        return new_code
    replaced = {name for node in new.body for name in _bound(node)}
    providers = _providers(old, replaced)
    tests = {name for name in providers if is_test_name(name)}
    old_functions = top_level_names(old_code)
    if not replaced & old_functions and not needed >= old_functions:
        tests = set()  # they are about functions that are gone
    used = _reachable(providers, [*needed, *tests, *names_in(new)])

    lines = old_code.split("\n")
    before: list[str] = []
    after: list[str] = []
    position = 0
    for node in old.body:
        end = node.end_lineno or node.lineno
        if node in used:
            section = after if _bound(node) & tests else before
            section.extend(lines[position:end])
        position = end
    sections = ("\n".join(before).strip("\n"), new_code, "\n".join(after).strip("\n"))
    return "\n\n\n".join(filter(None, sections))


def _providers(tree: ast.Module, replaced: set[str]) -> Providers:
    providers: Providers = {}
    for node in tree.body:
        names = _bound(node)
        if names & replaced:
            continue
        for name in names:
            providers.setdefault(name, []).append(node)
    return providers


def _reachable(providers: Providers, names: list[str]) -> set[ast.stmt]:
    """The statements that define the names, and those that they use in turn."""
    unvisited = dict(providers)
    pending = list(names)
    found = set()
    while pending:
        for node in unvisited.pop(pending.pop(), ()):
            found.add(node)
            pending.extend(names_in(node))
    return found


def _bound(node: ast.stmt) -> set[str]:
    """The names that a top-level statement defines."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return names_in(node)
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
