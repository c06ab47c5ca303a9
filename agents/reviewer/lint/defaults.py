"""Tells a mutable default that is a sure defect from one that is only a risk. ruff reports both alike."""

import ast

from threadesk.agents.code.conventions import Function

_ADDING_METHODS = frozenset(("add", "append", "appendleft", "extend", "insert", "setdefault", "update"))


def filled_names(function: Function) -> set[str]:
    """The names whose container the function adds to, so that one call would leave its items to the next.

    A name that is assigned again may hold a copy by then. One that is only used as a cache is shared on purpose.
    """
    grown: set[str] = set()
    stored_into: set[str] = set()
    assigned: set[str] = set()
    searched: set[str] = set()
    answered_from: set[str] = set()
    augmented = {node.target for node in ast.walk(function) if isinstance(node, ast.AugAssign)}
    for node in ast.walk(function):
        match node:
            case ast.Call(func=ast.Attribute(ast.Name(name), method)) if method in _ADDING_METHODS:
                grown.add(name)
            case ast.AugAssign(ast.Name(name) | ast.Subscript(ast.Name(name))):
                grown.add(name)
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                stored_into.add(name)
            case ast.Name(name, ast.Store()) if node not in augmented:
                assigned.add(name)
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(name)]):
                searched.add(name)
            case ast.Return(ast.Subscript(ast.Name(name))):
                answered_from.add(name)
    caches = searched & answered_from
    return (grown | (stored_into - caches)) - assigned
