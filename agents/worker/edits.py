"""Edits to source text at the positions that the parser gives, so that comments and layout stay."""

import ast
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping

from threadesk.agents.conventions import Function, bare_excepts, functions, undocumented
from threadesk.config.catalogue import Language, say

type Edit = tuple[int, int, str]  # start, end, replacement

_WORD = re.compile(r"""(?<!\w)[bfr]?(?:"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|“[^“”\n]*”|‘[^‘’\n]*’)|\.?\w+""")
_DOCTEST_LINE = re.compile(r"(?:>>>|\.\.\.) .*")
_LONGEST_QUOTE = 60  # characters of a returned expression that a docstring repeats


class _Source:
    """The parser counts columns in UTF-8 bytes."""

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
        pieces, position = [], 0
        for start, end, replacement in sorted(set(edits)):
            pieces += [self.text(position, start), replacement]
            position = end
        return "".join(pieces) + self.text(position, len(self.data))


def narrow_excepts(code: str, tree: ast.Module) -> str:
    source = _Source(code)
    starts = (source.span(handler)[0] for handler in bare_excepts(tree))
    return source.edited((start, source.data.index(b":", start), "except Exception") for start in starts)


def add_docstrings(code: str, tree: ast.Module, language: Language) -> str:
    source = _Source(code)
    return source.edited(_docstring(source, each, language) for each in undocumented(tree))


def _docstring(source: _Source, function: Function, language: Language) -> Edit:
    first, docstring = function.body[0], f'"""{_describe(source, function, language)}"""'
    start, end = source.span(first)
    if ast.get_docstring(function) is not None:  # an empty one
        return start, end, docstring
    before = source.text(source.line(first.lineno), start)
    if before.strip():  # the body is on the line of the `def`
        indent = "\n\t" if b"\n\t" in source.data else "\n    "
        return start - (len(before) - len(before.rstrip())), start, f"{indent}{docstring}{indent}"
    number = min(each.lineno for each in (first, *getattr(first, "decorator_list", ())))
    while source.text(source.line(number - 1), source.line(number)).strip()[:1] in ("", "#"):
        number -= 1
    return source.line(number), source.line(number), f"{before}{docstring}\n"


def _describe(source: _Source, function: Function, language: Language) -> str:
    """Only what the code itself shows: its name in words, what it takes, gives and raises."""
    nodes = list(_own_nodes(function))
    title = " ".join(filter(None, function.name.split("_")))
    sentences = [f"{title[:1].upper()}{title[1:]}."] if " " in title else []
    arguments = function.args
    names = [each.arg for each in (*arguments.posonlyargs, *arguments.args, arguments.vararg) if each]
    names += [each.arg for each in (*arguments.kwonlyargs, arguments.kwarg) if each]
    values = (node.value for node in nodes if isinstance(node, ast.Return) and node.value)
    returned = {source.text(*source.span(value)).replace('"', "'") for value in values}
    quote = say("worker.doc_or", language).join(f"`{each}`" for each in sorted(returned))
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        result = say("worker.doc_yields", language)
    elif not returned:
        result = say("worker.doc_returns", language, result="None")
    elif len(quote) <= _LONGEST_QUOTE and not re.search(r"[\\\n]|>>>", quote):
        result = say("worker.doc_returns", language, result=quote)
    else:
        result = say("worker.doc_computes", language)
    taken = ", ".join(f"`{name}`" for name in names)
    sentences.append(
        say("worker.doc_takes" if names else "worker.doc_takes_nothing", language, names=taken, does=result)
    )
    raised = (getattr(node.exc, "func", node.exc) for node in nodes if isinstance(node, ast.Raise))
    if errors := sorted({each.id for each in raised if isinstance(each, ast.Name) and each.id[0].isupper()}):
        sentences.append(say("worker.doc_raises", language, errors=", ".join(errors)))
    return " ".join(sentences)


def _own_nodes(function: Function) -> Iterator[ast.AST]:
    pending: list[ast.AST] = list(function.body)
    while pending:
        yield (node := pending.pop())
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
            case _ if isinstance(bound := getattr(node, "name", None), str):
                names.add(bound)
    return names


def renamable(tree: ast.Module, wanted: Mapping[str, str]) -> dict[str, str]:
    """Those of the renames that cannot change what the code does: of its own functions and variables, to free names."""
    own = {function.name for function in functions(tree)}
    for function in functions(tree):
        own |= {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        own |= {n.id for n in _own_nodes(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    taken, safe = names_in(tree), {}
    for old, new in wanted.items():
        if old in own and new.isidentifier() and not keyword.iskeyword(new) and new not in taken:
            safe[old] = new
            taken.add(new)
    return safe


def rename(code: str, tree: ast.Module, renames: Mapping[str, str], callees: Iterable[str] = ()) -> str:
    """Attributes, comments and strings stay, except for doctests. `callees` are functions defined elsewhere."""
    source, edits = _Source(code), list[Edit]()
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
                replace(source.data.index(name.encode(), source.data.index(b"def", source.span(node)[0]) + 3), name)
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
    """For examples, which need not be Python."""
    return _WORD.sub(lambda word: renames.get(word[0], word[0]), text) if renames else text
