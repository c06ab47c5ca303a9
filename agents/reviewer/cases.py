"""Gathers everything that can be executed against a submission."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from threadesk.agents.code.conventions import functions, is_test
from threadesk.agents.code.examples import Example, find_doctests, parse_example


@dataclass(frozen=True)
class Case:
    """One example, doctest or test to run."""

    origin: Literal["example", "doctest", "test"]
    scope: str  # cases of one scope share their variables
    example: Example

    @property
    def checks(self) -> bool:
        """Whether it checks anything. A line such as `>>> items = []` only prepares the next."""
        return self.origin == "test" or self.example.kind != "runs" or self.example.code.startswith("assert")


def doctests(tree: ast.Module) -> Iterator[Case]:
    """The code's doctests. A `>>>` line that is not Python is illustration, and is left out."""
    owners: list[ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef] = [tree, *functions(tree)]
    for owner in _classes(tree):
        owners += [owner, *functions(owner)]
    for index, node in enumerate(owners):
        for example in filter(None, map(parse_example, find_doctests(ast.get_docstring(node) or ""))):
            if "+SKIP" not in example.code:
                yield Case("doctest", f"doctest {index}", example)


def tests(tree: ast.Module, scope: str) -> Iterator[Case]:
    """test_* functions, and the test_* methods of Test* and unittest classes."""
    calls = [f"{node.name}()" for node in functions(tree) if is_test(node)]
    for owner in _classes(tree):
        methods = [node.name for node in functions(owner) if is_test(node)]
        if any(ast.unparse(base).endswith("TestCase") for base in owner.bases):
            calls += [f"{owner.name}({method!r}).debug()" for method in methods]
        elif owner.name.startswith("Test"):
            calls += [f"{owner.name}().{method}()" for method in methods]
    return (Case("test", scope, Example("runs", call)) for call in dict.fromkeys(calls))


def loose_asserts(tree: ast.Module) -> int:
    """How many asserts run as the module loads."""
    return sum(isinstance(node, ast.Assert) for node in tree.body)


def subjects(tree: ast.Module) -> list[int]:
    """The first lines of the functions under review, as their code objects will give them."""
    owners: list[ast.Module | ast.ClassDef] = [tree, *_classes(tree)]
    nodes = [node for owner in owners for node in functions(owner) if not is_test(node)]
    return [node.decorator_list[0].lineno if node.decorator_list else node.lineno for node in nodes]


def _classes(tree: ast.Module) -> list[ast.ClassDef]:
    return [node for node in tree.body if isinstance(node, ast.ClassDef)]
