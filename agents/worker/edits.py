"""Edits to source text at the positions that the parser gives, so that comments and layout stay."""

import ast
import keyword
import re
import sys
from collections.abc import Iterable, Iterator, Mapping

from threadesk.agents.code.conventions import Function, bare_excepts, functions
from threadesk.agents.code.examples import parse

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

    def span(
        self, node: ast.stmt | ast.expr | ast.arg | ast.keyword | ast.alias | ast.ExceptHandler
    ) -> tuple[int, int]:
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
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    own |= {node.name for node in classes if node in tree.body}
    own -= {name for node in classes for name in _member_names(node)}
    taken = names_in(tree)
    safe = {}
    for old, new in wanted.items():
        if old in own and new.isidentifier() and not keyword.iskeyword(new) and new not in taken:
            safe[old] = new
            taken.add(new)
    return safe


def _member_names(owner: ast.ClassDef) -> set[str]:
    """A class's fields and its methods' parameters. As attributes and keywords, their uses are not renamed."""
    names: set[str] = set()
    for member in owner.body:
        if isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef):
            names |= {node.arg for node in ast.walk(member.args) if isinstance(node, ast.arg)}
        else:
            names |= {n.id for n in ast.walk(member) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names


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
            case ast.ClassDef(name=name):
                after_class = source.data.index(b"class", source.span(node)[0]) + len("class")
                replace(source.data.index(name.encode(), after_class), name)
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


def rename_in_test_file(test_file: str, code: str, renames: Mapping[str, str]) -> str:
    """Has a test file follow the renames that led to `code`: in its imports, its calls and their keywords."""
    tree = parse(test_file) if renames else None
    renamed = parse(code) if tree else None
    if not tree or not renamed:
        return test_file
    present = {getattr(node, "name", "") for node in renamed.body}
    public = {old: new for old, new in renames.items() if new in present}
    imports = [alias for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
    modules = {each.asname or each.name for each in imports if each.name not in sys.stdlib_module_names}
    source = SourceText(test_file)
    edits: list[Edit] = []
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.alias(name=name) if name in public:
                start = source.span(node)[0]
                edits.append((start, start + len(name.encode()), public[name]))
            case ast.Attribute(attr=name) if name in public and ast.unparse(node.value) in modules:
                end = source.span(node)[1]
                edits.append((end - len(name.encode()), end, public[name]))
            case ast.Call(func=ast.Name(id=callee) | ast.Attribute(attr=callee)) if callee in {*present, *public}:
                for argument in node.keywords:
                    if argument.arg and argument.arg in renames:
                        start = source.span(argument)[0]
                        edits.append((start, start + len(argument.arg.encode()), renames[argument.arg]))
    return source.edited(edits)


def rename_in_text(text: str, renames: Mapping[str, str]) -> str:
    """Renames whole words outside strings. It is for examples, which need not be Python."""
    return _WORD.sub(lambda word: renames.get(word[0], word[0]), text) if renames else text
