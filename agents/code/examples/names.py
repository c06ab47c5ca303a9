"""Decides whether some text is Python about things that exist. Only such text may reach the sandbox."""

import ast
import builtins
import sys
from collections.abc import Set

from threadesk.agents.code.examples.syntax import JSON, free_names_among, naming_nodes

_BUILT_IN = frozenset(vars(builtins)) - {"copyright", "credits", "exit", "help", "license", "quit"}
_MODULES = sys.stdlib_module_names | {"pytest"}


def is_known(tree: ast.AST, known: Set[str]) -> bool:
    """Whether every name is built in, set, or defined. What is called may be a function that is yet to be written."""
    nodes = naming_nodes(tree)
    bound = set()
    owners = set()
    for node in nodes:
        match node:
            case ast.Call(func=called) if not isinstance(called, ast.Name | ast.Attribute | ast.Call | ast.Subscript):
                return False  # `2 (or so)` is a value and a remark
            case ast.Attribute(value=ast.Name(name)) if not name[0].isupper():  # a capital marks a class
                owners.add(name)
            case ast.arg(name) | ast.Name(name, ast.Store()):
                bound.add(name)
    unknown = (free_names_among(nodes) - _BUILT_IN) | (owners - _MODULES - _BUILT_IN)
    return all(name in known or name in bound for name in unknown)


def is_signature(call: ast.expr, known: Set[str]) -> bool:
    """Whether a call only names its parameters, as `add(a, b)` does."""
    if not isinstance(call, ast.Call):
        return False
    arguments = [each.value if isinstance(each, ast.Starred) else each for each in call.args]
    names = [each.id for each in arguments if isinstance(each, ast.Name)]
    return len(names) == len(arguments) and any(name not in known and name not in JSON for name in names)
