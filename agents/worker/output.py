"""Finds the code or the tests in what a model wrote, however it dressed them."""

import ast
import re
import sys

from threadesk.agents.code.conventions import Function, defined, functions, is_public, is_test
from threadesk.agents.code.examples import parse, statements
from threadesk.agents.code.request import read
from threadesk.agents.worker.merging import is_test_name, top_level_names

_THOUGHTS = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
_BLOCK = re.compile(r"^(`{3,})[^`\n]*\n(.*?)^\1\s*$", re.DOTALL | re.MULTILINE)


def _blocks(text: str) -> list[str]:
    text = _THOUGHTS.sub("", text).replace("\r\n", "\n").strip()
    if parse(text):
        return [text]
    fenced = [block[2].rstrip() for block in _BLOCK.finditer(text)]
    return fenced or [read(text).code]


def code_in(text: str) -> str:
    """The code in a reply, or nothing. Of two versions of a function the later counts: the first is a quote."""
    chosen: list[str] = []
    seen: set[str] = set()
    for block in reversed(_blocks(text)):
        code = read(f"````python\n{block}\n````").code
        names = {name for name in top_level_names(code) if not is_test_name(name)}
        is_newest_version = names and not names & seen
        is_preamble = seen and not top_level_names(code)
        if code and (is_newest_version or is_preamble):
            chosen.insert(0, code)
            seen |= names
    return "\n\n\n".join(chosen)


def without_demo(code: str) -> str:
    """The code without the prints, or the main block, that models like to end with."""
    lines = code.split("\n")
    for node in reversed(statements(code)):
        if node.col_offset or not ast.unparse(node).startswith(("print(", "if __name__ ==")):
            break
        del lines[node.lineno - 1 :]
    return "\n".join(lines).rstrip()


def split_tests(code: str) -> tuple[str, str]:
    """The code without its test functions and classes, and those."""
    lines = code.split("\n")
    tests: list[str] = []
    for node in reversed(statements(code)):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) and _holds_tests(node):
            span = slice(min(each.lineno for each in (node, *node.decorator_list)) - 1, node.end_lineno)
            tests.insert(0, "\n".join(lines[span]))
            del lines[span]
    return "\n".join(lines).strip("\n"), "\n\n\n".join(tests)


def _holds_tests(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
    return any(map(is_test, functions(node))) if isinstance(node, ast.ClassDef) else is_test(node)


def tests_in(text: str, subjects: set[str]) -> str:
    """Test functions and what they need. A model's own version of a subject goes: it would be tested instead."""
    kept: list[str] = []
    for node in (node for block in _blocks(text) for node in statements(block)):
        match node:
            case ast.Assert():
                kept.append(f"def test_case_{len(kept) + 1}():\n    {ast.unparse(node)}")
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) if name not in subjects:
                kept.append(ast.unparse(node))
            case ast.Import(names=names) if all(_importable(each.name) for each in names):
                kept.append(ast.unparse(node))
            case ast.ImportFrom(module=str(module), names=names) if _importable(module):
                if not subjects & {each.asname or each.name for each in names}:
                    kept.append(ast.unparse(node))
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in subjects:
                kept.append(ast.unparse(node))
    tests = "\n\n\n".join(kept)
    return tests if names_of_tests(tests) else ""


def _importable(module: str) -> bool:
    return module.partition(".")[0] in {*sys.stdlib_module_names, "pytest"}


def names_of_tests(tests: str) -> set[str]:
    return {name for name in defined(tests) if name.startswith("test_")}


def without(tests: str, names: set[str]) -> str:
    """The tests less the named ones. Empty when none is left."""
    kept = [node for node in statements(tests) if getattr(node, "name", "") not in names]
    rest = "\n\n\n".join(map(ast.unparse, kept))
    return rest if names_of_tests(rest) else ""


def signatures(code: str) -> str:
    """The signatures of the public functions and classes, with nothing of their bodies or docstrings."""
    tree = parse(code)
    if not tree:
        return ""
    lines = [_signature(each) for each in functions(tree) if is_public(each)]
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and not _holds_tests(node):
            lines += _class_signature(node)
    return "\n".join(lines)


def _class_signature(node: ast.ClassDef) -> list[str]:
    members = [ast.unparse(each) for each in node.body if isinstance(each, ast.AnnAssign)]
    for method in functions(node):
        if is_public(method) or method.name == "__init__":
            members += [*_decorators(method), _signature(method)]
    return [*_decorators(node), f"class {node.name}:", *(f"    {member}" for member in members or ["..."])]


def _decorators(node: Function | ast.ClassDef) -> list[str]:
    return [f"@{ast.unparse(each)}" for each in node.decorator_list]


def _signature(function: Function) -> str:
    returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
    keyword = "async def" if isinstance(function, ast.AsyncFunctionDef) else "def"
    return f"{keyword} {function.name}({ast.unparse(function.args)}){returns}: ..."
