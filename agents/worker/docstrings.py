"""Writes the missing docstrings, from nothing but what the code itself shows."""

import ast
import re

from threadesk.agents.code.conventions import Function, undocumented
from threadesk.agents.worker.edits import Edit, SourceText, own_nodes
from threadesk.config.catalogue import Language, say

_LONGEST_QUOTE = 60  # characters of a returned expression that a docstring repeats


def add_docstrings(code: str, tree: ast.Module, language: Language) -> str:
    source = SourceText(code)
    return source.edited(_docstring(source, each, language) for each in undocumented(tree))


def _docstring(source: SourceText, function: Function, language: Language) -> Edit:
    first = function.body[0]
    docstring = f'"""{_describe(source, function, language)}"""'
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


def _describe(source: SourceText, function: Function, language: Language) -> str:
    """The function's name in words, and what it takes, gives and raises."""
    nodes = list(own_nodes(function))
    sentences = []
    title = " ".join(filter(None, function.name.split("_")))
    if " " in title:
        sentences.append(f"{title[:1].upper()}{title[1:]}.")
    parameters = ", ".join(f"`{name}`" for name in _parameters(function.args))
    entry = "worker.doc_takes" if parameters else "worker.doc_takes_nothing"
    sentences.append(say(entry, language, names=parameters, does=_result(source, nodes, language)))
    errors = _errors(nodes)
    if errors:
        sentences.append(say("worker.doc_raises", language, errors=", ".join(errors)))
    return " ".join(sentences)


def _parameters(arguments: ast.arguments) -> list[str]:
    in_order = (*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg)
    return [each.arg for each in in_order if each]


def _result(source: SourceText, nodes: list[ast.AST], language: Language) -> str:
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        return say("worker.doc_yields", language)
    values = (node.value for node in nodes if isinstance(node, ast.Return) and node.value)
    returned = {source.text(*source.span(value)).replace('"', "'") for value in values}
    if not returned:
        return say("worker.doc_returns", language, result="None")
    quote = say("worker.doc_or", language).join(f"`{each}`" for each in sorted(returned))
    if len(quote) > _LONGEST_QUOTE or re.search(r"[\\\n]|>>>", quote):
        return say("worker.doc_computes", language)
    return say("worker.doc_returns", language, result=quote)


def _errors(nodes: list[ast.AST]) -> list[str]:
    raised = (getattr(node.exc, "func", node.exc) for node in nodes if isinstance(node, ast.Raise))
    return sorted({each.id for each in raised if isinstance(each, ast.Name) and each.id[0].isupper()})
