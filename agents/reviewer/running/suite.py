"""Prepares the submission's tests for pytest."""

import ast
from dataclasses import dataclass, field
from typing import Any

from threadesk.agents.code.conventions import snake_case
from threadesk.agents.reviewer.check_types import CheckInput
from threadesk.agents.reviewer.notes import Part
from threadesk.agents.reviewer.running.outline import Outline

# Tests may use the code's names without importing them.
_PRELUDE = "globals().update({k: v for k, v in vars(__import__('submission')).items() if not k.startswith('__')})"
_PACKAGE = "submitted"  # stands for the package of a relative import


@dataclass
class Suite:
    """The parts of a submission that hold tests."""

    sources: dict[Part, str] = field(default_factory=dict)  # as pytest gets them
    broken: dict[Part, str] = field(default_factory=dict)  # why a part does not compile
    loose_asserts: dict[Part, int] = field(default_factory=dict)
    module_names: dict[str, list[str]] = field(default_factory=dict)  # of the code, with what is imported from each
    names: set[str] = field(default_factory=set)  # all that the tests mention

    def for_runner(self, outline: Outline) -> dict[str, Any] | None:
        if not self.sources:
            return None
        subjects = {name for name in outline.subjects() if "." not in name} | (outline.classes - outline.test_classes)
        return {"sources": self.sources, "module_names": self.module_names, "subjects": sorted(subjects)}


def gather_tests(given: CheckInput, outline: Outline) -> Suite:
    submission = given.submission
    suite = Suite(loose_asserts={"code": outline.loose_asserts})
    if outline.has_tests:
        suite.sources["code"] = submission.code
    parts: dict[Part, str] = {"test_file": submission.test_file, "tests": submission.tests}
    for part, source in parts.items():
        if not source.strip():
            continue
        tree = given.parse(source)
        if isinstance(tree, str):
            suite.broken[part] = tree
            continue
        suite.loose_asserts[part] = sum(isinstance(node, ast.Assert) for node in tree.body)
        _find_module_names(tree, outline, suite)
        futures = [index for index, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
        tree.body.insert(max(futures, default=-1) + 1, ast.parse(_PRELUDE).body[0])
        suite.sources[part] = ast.unparse(tree)
    return suite


def _find_module_names(tree: ast.Module, outline: Outline, suite: Suite) -> None:
    """Notes the imports that mean the code under review: those through which the tests use what it defines."""
    nodes = list(ast.walk(tree))
    attributes: dict[str, set[str]] = {}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            suite.names.add(node.attr)
            attributes.setdefault(_dotted(node.value), set()).add(node.attr)
        elif isinstance(node, ast.Name):
            suite.names.add(node.id)
    uses: dict[str, set[str]] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                uses.setdefault(alias.name, set()).update(attributes.get(alias.asname or alias.name, ()))
        elif isinstance(node, ast.ImportFrom):
            module = ".".join(filter(None, [_PACKAGE if node.level else "", node.module]))
            node.module = module
            node.level = 0
            for alias in node.names:
                suite.names.add(alias.name)
                uses.setdefault(module, set()).add(alias.name)
                if alias.name not in outline.bound:
                    uses[f"{module}.{alias.name}"] = attributes.get(alias.asname or alias.name, set())
    defined = (outline.bound - outline.imports.keys()) | {"*"}
    needed_by_code = {line.split()[1].partition(".")[0] for line in outline.imports.values()}
    partly: dict[str, list[str]] = {}
    wholly: dict[str, list[str]] = {}
    for module, names in uses.items():
        own = {name for name in names if name in defined or snake_case(name) in defined}
        if own and module.partition(".")[0] not in needed_by_code:
            found = wholly if names - own <= outline.bound else partly
            found[module] = sorted(own - {"*"})
    # `np.mean` beside `np.array` does not make numpy the code that defines `mean`, if another import fits better.
    suite.module_names.update(wholly or partly)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
