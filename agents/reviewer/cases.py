"""The examples and doctests of a submission."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from threadesk.agents.code.conventions import functions
from threadesk.agents.code.examples import Example, find_doctests, parse_example


@dataclass(frozen=True)
class Case:
    """One example or doctest to run."""

    origin: Literal["example", "doctest"]
    scope: str  # cases of one scope share their variables
    example: Example
    typed: str = ""


def doctests(tree: ast.Module) -> Iterator[Case]:
    """The code's doctests. A `>>>` line that is not Python is illustration, and is left out."""
    owners: list[ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef] = [tree, *functions(tree)]
    for owner in tree.body:
        if isinstance(owner, ast.ClassDef):
            owners += [owner, *functions(owner)]
    for index, node in enumerate(owners):
        for typed in find_doctests(ast.get_docstring(node) or ""):
            example = parse_example(typed)
            if example and "+SKIP" not in example.code:
                yield Case("doctest", f"doctest {index}", example, typed)
