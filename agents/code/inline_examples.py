"""Takes the examples out of pasted code. Left there, `f(1) == 2` would check nothing."""

import ast
import re

from threadesk.agents.code.examples import find_claims, parse
from threadesk.agents.code.examples.syntax import TOKEN_NAME
from threadesk.agents.code.pasted import tidy
from threadesk.agents.code.pieces import DEFINES

_EXAMPLE = re.compile(r">>>|assert\b|(?:[-*•]\s)?(?:await )?(?!print\b)[\w.]+\(")


def split_examples(block: str) -> tuple[str, str]:
    """The code of a block, and its examples in a fence."""
    code = tidy(block)
    lines = code.split("\n")
    tree = parse(code)
    if tree:
        return _split_parsed(tree, lines)
    last_definition = max((index for index, line in enumerate(lines) if DEFINES.match(line)), default=0)
    for index in range(last_definition + 1, len(lines)):
        if _EXAMPLE.match(lines[index]):
            return tidy("\n".join(lines[:index])), _fenced("\n".join(lines[index:]))
    return code, ""


def _split_parsed(tree: ast.Module, lines: list[str]) -> tuple[str, str]:
    """Splits code that parses. Examples under `if __name__`, which never runs, are copied and not moved."""
    moved = _top_level_examples(tree, lines)
    copied = _main_block_examples(tree, lines)
    gone = {index for node in moved for index in range(node.lineno - 1, node.end_lineno or 0)}
    code = "\n".join(line for index, line in enumerate(lines) if index not in gone).rstrip()
    examples = "\n".join(_source(node, lines) for node in moved + copied)
    return code, _fenced(examples)


def _top_level_examples(tree: ast.Module, lines: list[str]) -> list[ast.stmt]:
    """Bare comparisons, calls with their result in a comment, and the asserts that end the code."""
    closing_asserts = len(tree.body)
    for node in reversed(tree.body):
        if not isinstance(node, ast.Assert) or node.col_offset:
            break
        closing_asserts -= 1
    examples = [node for index, node in enumerate(tree.body) if index >= closing_asserts or _is_example(node, lines)]
    if not examples:
        return []
    # What stands between two examples prepares the later one.
    span = [node for node in tree.body if examples[0].lineno <= node.lineno <= examples[-1].lineno]
    if all(_is_simple(node) and not node.col_offset for node in span):
        return span
    return examples


def _main_block_examples(tree: ast.Module, lines: list[str]) -> list[ast.stmt]:
    found: list[ast.stmt] = []
    for node in tree.body:
        if not isinstance(node, ast.If) or not lines[node.lineno - 1].startswith("if __name__"):
            continue
        body = [each for each in node.body if _is_simple(each)]
        if any(isinstance(each, ast.Assert) or _is_example(each, lines) for each in body):
            found += body
    return found


def _is_simple(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.Expr | ast.Assert)


def _is_example(node: ast.stmt, lines: list[str]) -> bool:
    shares_line = lines[node.lineno - 1][: node.col_offset].strip()
    if not isinstance(node, ast.Expr) or shares_line:
        return False
    if isinstance(node.value, ast.Compare):
        return True
    source = _source(node, lines)
    if not isinstance(node.value, ast.Call) or "#" not in source:
        return False
    claims = find_claims(source, names=TOKEN_NAME.findall(source))
    return bool(claims.examples or any(doubt.readings for doubt in claims.doubts))


def _source(node: ast.stmt, lines: list[str]) -> str:
    return "\n".join(line[node.col_offset :] for line in lines[node.lineno - 1 : node.end_lineno])


def _fenced(examples: str) -> str:
    return f"```\n{examples}\n```" if examples else ""
