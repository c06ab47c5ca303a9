"""Tells what stands at the place of a diagnostic. Each index is built once, and only if it is needed."""

import ast
import io
from functools import cached_property

from threadesk.adapters.linter import Diagnostic
from threadesk.agents.code.conventions import Function, functions

type Position = tuple[int, int]


def position_of(node: ast.expr | ast.arg) -> Position:
    return node.lineno, node.col_offset


class Places:
    """One module's text and tree, looked up by diagnostic."""

    def __init__(self, code: str, tree: ast.Module) -> None:
        self._code = code
        self._tree = tree

    def rest_of_line(self, found: Diagnostic) -> str:
        return self._lines[found.line - 1][found.column :].decode(errors="replace").strip()

    def function(self, found: Diagnostic) -> Function | None:
        """The innermost function or method around the place."""
        return self._function_by_line.get(found.line)

    def top_level_function(self, found: Diagnostic) -> Function | None:
        """That function, if it stands directly in the module."""
        function = self.function(found)
        return function if function in self._top_level else None

    def name(self, found: Diagnostic) -> str:
        """The variable or parameter at the place, or else nothing."""
        return self._names.get((found.line, found.column), "")

    def parameter_of_default(self, found: Diagnostic) -> str:
        return self._defaults.get((found.line, found.column), "")

    def is_in_annotation(self, found: Diagnostic) -> bool:
        place = (found.line, found.column)
        return any(start <= place < end for start, end in self._annotations_by_line.get(found.line, ()))

    @cached_property
    def _lines(self) -> list[bytes]:
        return [line.encode() for line in io.StringIO(self._code, newline=None)]

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(ast.walk(self._tree))

    @cached_property
    def _top_level(self) -> set[Function]:
        return set(functions(self._tree))

    @cached_property
    def _function_by_line(self) -> dict[int, Function]:
        by_line: dict[int, Function] = {}
        for node in self._nodes:  # outer ones come first
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                by_line.update(dict.fromkeys(range(node.lineno, (node.end_lineno or node.lineno) + 1), node))
        return by_line

    @cached_property
    def _names(self) -> dict[Position, str]:
        variables = {position_of(node): node.id for node in self._nodes if isinstance(node, ast.Name)}
        return variables | {position_of(node): node.arg for node in self._nodes if isinstance(node, ast.arg)}

    @cached_property
    def _defaults(self) -> dict[Position, str]:
        defaults = {}
        for node in self._nodes:
            if not isinstance(node, ast.arguments):
                continue
            positional = zip(reversed(node.posonlyargs + node.args), reversed(node.defaults), strict=False)
            for parameter, default in (*positional, *zip(node.kwonlyargs, node.kw_defaults, strict=True)):
                if default:
                    defaults[position_of(default)] = parameter.arg
        return defaults

    @cached_property
    def _annotations_by_line(self) -> dict[int, list[tuple[Position, Position]]]:
        by_line: dict[int, list[tuple[Position, Position]]] = {}
        for node in self._nodes:
            hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
            if hint:
                span = (position_of(hint), (hint.end_lineno, hint.end_col_offset))
                for line in range(hint.lineno, hint.end_lineno + 1):
                    by_line.setdefault(line, []).append(span)
        return by_line
