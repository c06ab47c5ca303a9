"""Edits to source text at the positions that the parser gives, so that comments and layout stay."""

import ast
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping

from threadesk.agents.code.conventions import Function, bare_excepts, functions

type Edit = tuple[int, int, str]  # start, end, replacement

_WORD = re.compile(r"""(?<!\w)[bfr]?(?:"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|“[^“”\n]*”|‘[^‘’\n]*’)|\.?\w+""")
_DOCTEST_LINE = re.compile(r"(?:>>>|\.\.\.) .*")


class SourceText:
    """Source code, addressed in UTF-8 bytes as the parser counts its columns."""

    def __init__(self, code: str) -> None:
        self.data = code.encode()
        self._lines = [0, 0, *(newline.end() for newline in re.finditer(b"\n", self.data))]

    def line(self, number: int) -> int:
        return self._lines[number]

    def span(self, node: ast.stmt | ast.expr | ast.arg | ast.keyword | ast.ExceptHandler) -> tuple[int, int]:
        end = self.line(node.end_lineno or node.lineno) + (node.end_col_offset or 0)
        return self.line(node.lineno) + node.col_offset, end

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].decode()

    def edited(self, edits: Iterable[Edit]) -> str:
        pieces = []
        position = 0
        for start, end, replacement in sorted(set(edits)):
            pieces += [self.text(position, start), replacement]
            position = end
        return "".join(pieces) + self.text(position, len(self.data))


def narrow_excepts(code: str, tree: ast.Module) -> str:
    """Turns each bare `except:` into `except Exception:`."""
    source = SourceText(code)
    starts = (source.span(handler)[0] for handler in bare_excepts(tree))
    return source.edited((start, source.data.index(b":", start), "except Exception") for start in starts)


def own_nodes(function: Function) -> Iterator[ast.AST]:
    """The nodes of a function's body, without the insides of nested functions and classes."""
    pending: list[ast.AST] = list(function.body)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef):
            pending.extend(ast.iter_child_nodes(node))


def names_in(tree: ast.AST) -> set[str]:
    """Every plain name that is bound or read."""
    names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.arg(arg=name):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
            case _:
                bound = getattr(node, "name", None)
                if isinstance(bound, str):
                    names.add(bound)
    return names


def renamable(tree: ast.Module, wanted: Mapping[str, str]) -> dict[str, str]:
    """Those of the renames that cannot change what the code does: of its own functions and variables, to free names."""
    own = {function.name for function in functions(tree)}
    for function in functions(tree):
        own |= {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        own |= {n.id for n in own_nodes(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    taken = names_in(tree)
    safe = {}
    for old, new in wanted.items():
        if old in own and new.isidentifier() and not keyword.iskeyword(new) and new not in taken:
            safe[old] = new
            taken.add(new)
    return safe


def rename(code: str, tree: ast.Module, renames: Mapping[str, str], callees: Iterable[str] = ()) -> str:
    """Renames in code and its doctests, not in attributes, comments or strings. `callees` are defined elsewhere."""
    source = SourceText(code)
    edits: list[Edit] = []
    own = {*callees, *(function.name for function in functions(tree))}
    methods = {id(each) for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for each in node.body}

    def replace(start: int, name: str | None) -> None:
        if name and name in renames:
            edits.append((start, start + len(name.encode()), renames[name]))

    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.arg(arg=name):
                replace(source.span(node)[0], name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) if id(node) not in methods:
                after_def = source.data.index(b"def", source.span(node)[0]) + len("def")
                replace(source.data.index(name.encode(), after_def), name)
            case ast.Call(func=ast.Name(id=callee)) if callee in own:
                for argument in node.keywords:
                    replace(source.span(argument)[0], argument.arg)
            case ast.Global() | ast.Nonlocal():
                edits.append((*source.span(node), rename_in_text(source.text(*source.span(node)), renames)))
            case ast.Expr(value=ast.Constant(value=str())):
                text = _DOCTEST_LINE.sub(lambda line: rename_in_text(line[0], renames), source.text(*source.span(node)))
                text = re.sub(r"`[^`\n]+`", lambda quoted: rename_in_text(quoted[0], renames), text)
                edits.append((*source.span(node), text))
    return source.edited(edits)


def rename_in_text(text: str, renames: Mapping[str, str]) -> str:
    """Renames whole words outside strings. It is for examples, which need not be Python."""
    return _WORD.sub(lambda word: renames.get(word[0], word[0]), text) if renames else text
