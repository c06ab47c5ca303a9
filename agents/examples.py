"""Examples as people type them. This module only parses: examples are evaluated inside the sandbox."""

import ast
import builtins
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

LONGEST = 10_000  # characters in one example; a longer one is unreadable
_ATTEMPTS = 40  # ways to end an example that are tried, so that a long line costs linear time

_STRING = r"""(?:(?<![\w\\])|(?<=\b[bfr]))(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|“[^“”\n]*”|‘[^‘’\n]*’)"""
_TOKEN = re.compile(rf"{_STRING}|[A-Za-z0-9_.]+|\S")
_CALL = r"[^\W\d][\w.]*\("
_VALUE_FIRST = r"""(?:-?[\d.]+|True|False|None|"[^"\n]*"|'[^'\n]*'|\[[^][\n]*\]) *== *"""
_START = re.compile(rf"(?<![\w.])(?:(?P<assert>assert)(?=[ (])|(?P<value>{_VALUE_FIRST})?{_CALL})")
_TRAILER = re.compile(r"[(\[]|\.[a-z_]\w*")
_CONTINUES = re.compile(r" *(?:[+*/%=<>→]|->|!=|or\b)|[(\[]")
_UNCLOSED = re.compile(r"[^()]*(?:==|->|→)")
_RELATION = re.compile(
    r"`?[ \t]*(?:(?:->|→|=>)[ \t]*(?=`?raises?\b))?`?(?:"
    r"(?P<raises>(?:(?:should|must) )?(?:raises?|throws?)\b(?: an?\b)?)"
    r"|(?P<equals>==|-+>|→|=+>|=|(?:(?:should|must) )?(?:returns?|gives?|equals?)\b|(?:should|must) be\b"
    r"|(?:is|[은는]|#(?: *(?:=+>?|->|→|returns))?)(?= *`?(?:[-\d\"'“‘\[{]|(?:True|False|None)(?![a-z]))))"
    r"|(?P<holds>!=|<=|>=|<|>|is not\b(?= None\b)))[ \t]*`?"
)
_EXCEPTION = re.compile(r"(?:\w+\.)*[A-Z]\w*")
_ERROR = re.compile(r"(?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception)")
_JSON = {"true": True, "false": False, "null": None}
_FENCE = re.compile(r"```(?:(?:python3?|py|pycon|text)(?=\s))?")
_INLINE_PROMPT = re.compile(r"(?<=[^\W\d]:) (?=>>> )")
_LEFTOVER = re.compile(r"^[\s`,;.*•-]*(?:(?:and|\d+[.)])[\s`,;.]*)*$")


@dataclass(frozen=True)
class Example:
    """`equals`: `code` gives `expected`. `raises`: it raises `expected`. `runs`: statements that must not fail.

    `shows` is a doctest with output: `expected` is either a value or what `code` prints.
    """

    kind: Literal["equals", "raises", "runs", "shows"]
    code: str
    expected: str = ""


def find_examples(text: str) -> tuple[list[str], str]:
    """The examples in a message, each as typed, and the remaining prose."""
    lines = _INLINE_PROMPT.sub("\n", _FENCE.sub("\n", text)).splitlines()
    examples: list[str] = []
    prose: list[str] = []
    for block in _blocks(lines):
        if block.startswith(">>>"):
            doctest, block = _before_prose(block)
            examples.append(doctest)
            if not block:
                continue
        rest, position = [], 0
        for start, end in _spans(block):
            examples.append(block[start:end])
            rest.append(block[position:start].removesuffix("`"))
            position = end + block.startswith("`", end)
        rest.append(block[position:])
        kept = [part.strip() for part in rest if not (position and _LEFTOVER.match(part))]
        prose.append(" ".join(kept) if position else block)
    return examples, re.sub(r"\n{3,}", "\n\n", "\n".join(prose)).strip()


def find_doctests(docstring: str) -> list[str]:
    return [block for block in _blocks(docstring.splitlines()) if block.startswith(">>>")] if ">>>" in docstring else []


def parse_example(typed: str) -> Example | None:
    """What an example claims, or None when it cannot be read."""
    text = typed.strip()
    if len(text) > LONGEST:
        return None
    if text.startswith(">>>"):
        return _doctest(text)
    text = _TOKEN.sub(_straighten, text.strip("`"))
    start = _START.match(text)
    if start and (start["assert"] or start["value"]):
        text = text if start["assert"] else f"assert {text}"
        return Example("runs", text) if _parse(text) else None
    relation = _RELATION.match(text, _call_end(text, start, _closings(text))) if start else None
    if not relation:
        return None
    call, expected = text[: relation.start()], text[relation.end() :].strip()
    if call.startswith("print(") and "#" in relation[0]:
        return Example("shows", call, expected) if _parse(call) else None
    if not _parse(call):
        return None
    if relation["raises"] or _ERROR.fullmatch(expected):
        return Example("raises", call, expected) if _EXCEPTION.fullmatch(expected) else None
    value = _value(expected)
    if value is None:
        return None
    if relation["holds"]:
        return Example("runs", f"assert {call} {relation['holds']} {value}")
    return Example("equals", call, value)


def called_names(examples: Iterable[str]) -> set[str]:
    """The functions that the examples call by a plain name, without Python's own that only wrap such a call."""
    names: set[str] = set()
    for example in filter(None, map(parse_example, examples)):
        calls = (node for node in ast.walk(ast.parse(example.code)) if isinstance(node, ast.Call))
        called = {call.func.id for call in calls if isinstance(call.func, ast.Name)}
        names |= called - vars(builtins).keys() or called
    return names


def _blocks(lines: list[str]) -> Iterator[str]:
    """Each doctest with its output, and each other line, joined with the next while a call's bracket is open."""
    index = 0
    while index < len(lines):
        first = index
        index += 1
        if lines[first].lstrip().startswith(">>>"):
            while index < len(lines) and lines[index].strip() and not lines[index].lstrip().startswith(">>>"):
                index += 1
            yield textwrap.dedent("\n".join(lines[first:index])).strip()
            continue
        depth = _depth(lines[first]) if _START.search(lines[first]) else 0
        while depth > 0 and index < len(lines) and lines[index].startswith((" ", "\t", ")", "]", "}")):
            depth += _depth(lines[index])
            index += 1
        yield "\n".join(lines[first:index])


def _before_prose(block: str) -> tuple[str, str]:
    """Splits off what follows a doctest's value with no blank line between."""
    lines = block.split("\n", 2)
    if len(lines) == 3 and _value(lines[1].strip()) and not _value(lines[2].split("\n")[0].strip()):
        return "\n".join(lines[:2]), lines[2]
    return block, ""


def _depth(line: str) -> int:
    return sum((token in "([{") - (token in ")]}") for token in _TOKEN.findall(line))


def _closings(text: str) -> dict[int, int]:
    """For the position of each opening bracket, the position after its partner."""
    opened, closings = [], {}
    for token in _TOKEN.finditer(text):
        if token[0] in "([{":
            opened.append(token.start())
        elif token[0] in ")]}" and opened:
            closings[opened.pop()] = token.end()
    return closings


def _call_end(text: str, start: re.Match[str], closings: dict[int, int]) -> int:
    """Where a call ends, with any `[0]` or `.name()` after it. With its bracket left open, the end of the text."""
    end = closings.get(start.end() - 1, len(text))
    while trailer := _TRAILER.match(text, end):
        end = closings.get(end, trailer.end())
    return end


def _spans(line: str) -> Iterator[tuple[int, int]]:
    """Where the examples of a line are. What only looks like one is included, so that it gets named as unreadable."""
    closings = _closings(line)
    position = 0
    while start := _START.search(line, position):
        first, position = start.start(), start.end()
        if start["assert"] or start["value"]:
            body = position if start["assert"] else start.end("value")
        elif relation := _RELATION.match(line, _call_end(line, start, closings)):
            body = relation.end()
            if line.endswith("def ", 0, first) or _is_signature(line[first : relation.start()]):
                position = body
                continue
        elif position - 1 not in closings and _UNCLOSED.match(line, position):
            body = position
        else:
            continue
        ends = _ends(line, body, closings)
        end = next((end for end in reversed(ends) if parse_example(line[first:end])), None)
        position = max(position, end or ends[-1])
        typed = line[first:position]
        if start["assert"] and "(" not in typed and not (end and "=" in typed):
            continue  # the English word
        if typed.startswith(")", len(start[0])) and "==" not in typed and (not end or line[end : end + 2].strip("`.")):
            continue  # `parse() raises ValueError on bad input` only names the function
        yield first, position


def _ends(line: str, position: int, closings: dict[int, int]) -> list[int]:
    """Where an example may end, up to where the next one begins. The last is the farthest."""
    ends = [position]
    while token := _TOKEN.search(line, position):
        if token[0] in "`;#" or (len(ends) > 1 and _begins_example(line, ends[-1], token, closings)):
            break
        position = closings.get(token.start(), token.end()) if len(ends) < _ATTEMPTS else len(line)
        ends.append(position - (token[0].endswith(".") and token[0] != "..."))
    # `f(1) == 2 +` or `f(1) == 2 * n` must not be read as `f(1) == 2`.
    return [end for end in ends if not _CONTINUES.match(line, end)] or ends[-1:]


def _begins_example(line: str, previous: int, token: re.Match[str], closings: dict[int, int]) -> bool:
    start = _START.match(line, token.start())
    if not start or line[previous - 1] in "=<>+-*/%" or line.endswith((" or", " not"), 0, previous):
        return False
    return bool(start["assert"] or start["value"] or _RELATION.match(line, _call_end(line, start, closings)))


def _is_signature(call: str) -> bool:
    """`add(a, b) returns their sum` and `add(a: int) -> int` describe a function; they are not examples."""
    tree = _parse(f"def {call}: pass")
    function = tree.body[0] if tree else None
    if not isinstance(function, ast.FunctionDef):
        return False
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    return any(argument.arg not in _JSON for argument in required) or bool(function.args.vararg)


def _doctest(text: str) -> Example | None:
    lines = text.splitlines()
    count = next((index for index, line in enumerate(lines) if index and not line.startswith("... ")), len(lines))
    code = _TOKEN.sub(_straighten, "\n".join([lines[0][3:].lstrip(), *(line[4:] for line in lines[1:count])]))
    output = "\n".join(lines[count:]).strip()
    if not output and (inline := parse_example(code)) and not code.startswith(">>>"):
        return inline
    if not _parse(code):
        return None
    if output.startswith("Traceback"):
        raised = next(filter(None, map(_EXCEPTION.match, output.splitlines()[1:])), None)
        return Example("raises", code, raised[0]) if raised else None
    return Example("shows", code, _TOKEN.sub(_straighten, output)) if output else Example("runs", code)


def _value(text: str) -> str | None:
    """An expected value as Python source. A bare word is prose (`-> the sum`), not a value."""
    if text in _JSON:
        return repr(_JSON[text])
    tree = _parse(f"[{text}\n]") if text and not text.endswith(",") else None
    if tree is None or not _parse(f"_ = {text}"):
        return None
    owners = {id(getattr(node, "func", None) or getattr(node, "value", None)) for node in ast.walk(tree)}
    words = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and id(node) not in owners}
    bound = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return None if words - bound - _JSON.keys() else text


def _straighten(token: re.Match[str]) -> str:
    """Phones and Slack curl the quotes that people type."""
    text = token[0]
    if len(text) > 1 and text[0] in "“‘":
        quote = '"' if text[0] == "“" else "'"
        return quote + text[1:-1] + quote
    return text


def _parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
