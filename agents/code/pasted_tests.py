"""Tells a module of tests from the code that it tests."""

import ast
import sys
from collections.abc import Set

from threadesk.agents.code.examples import statements

_FRAMEWORKS = {"pytest", "unittest"}


def is_test_file(block: str, defined_elsewhere: Set[str]) -> bool:
    """Whether a block holds tests, and imports the code instead of defining it."""
    if "import" not in block or "test" not in block.lower():
        return False
    body = statements(block)
    definitions = [node for node in body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)]
    if not any(map(_is_test, definitions)):
        return False
    nodes = [node for statement in body for node in ast.walk(statement)]
    packages = _imported_packages(nodes)
    outside = packages - sys.stdlib_module_names - _FRAMEWORKS
    taken = {alias.name for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names}
    taken |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    own = {node.name for node in definitions}
    if outside and taken & (defined_elsewhere - own):
        return True  # whatever else it defines is a helper
    defines_code = any(not _is_test(node) and not _is_helper(node) for node in definitions)
    return not defines_code and bool(outside or packages & _FRAMEWORKS)


def _imported_packages(nodes: list[ast.AST]) -> set[str]:
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {module.split(".")[0] for module in modules}


def _is_test(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
    if isinstance(node, ast.ClassDef):
        return node.name.startswith("Test") or any(ast.unparse(base).endswith("TestCase") for base in node.bases)
    return node.name.startswith("test")


def _is_helper(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
    return node.name.startswith("_") or any("fixture" in ast.unparse(each) for each in node.decorator_list)
