"""What one example claims."""

import ast
import builtins
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from threadesk.agents.code.examples.syntax import (
    JSON,
    RELATION,
    START,
    STRING,
    TOKEN,
    TOKEN_NAME,
    WITH_RAISES,
    bracket_ends,
    call_end,
    free_names,
    parse,
    prepares,
    straighten,
)

LONGEST = 10_000  # characters in one example; a longer one is unreadable
_NAME = r"(?:[A-Za-z_]\w*\.)*"
_EXCEPTION = re.compile(rf"{_NAME}[A-Z]\w*", re.ASCII)
_ERROR = re.compile(rf"{_NAME}(?:[A-Z]\w*)?(?:Error|Exception)", re.ASCII)
_GROUPED = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_MESSAGE = re.compile(rf"(?<=[a-z])\((?:{STRING})?\)$")


@dataclass(frozen=True)
class Example:
    """The claim of one example, in a form that can be run.

    `equals`: `code` gives `expected`. `raises`: it raises `expected`. `runs`: statements that must not fail.
    `shows` is a doctest with output: `expected` is either a value or what `code` prints.
    """

    kind: Literal["equals", "raises", "runs", "shows"]
    code: str
    expected: str = ""


def parse_example(typed: str) -> Example | None:
    """What an example claims, or None when it cannot be read."""
    text = typed.strip()
    if len(text) > LONGEST:
        return None
    if text.startswith(">>>"):
        return _doctest(text)
    text = TOKEN.sub(straighten, text.strip("`"))
    raising = WITH_RAISES.match(text)
    if raising:
        return Example("raises", raising[2], raising[1]) if parse(raising[2]) else None
    if prepares(text, set(TOKEN_NAME.findall(text))):
        return Example("runs", text)
    start = START.match(text)
    if not start:
        return None
    if start["assert"] or start["value"]:
        assertion = text if start["assert"] else f"assert {text}"
        return Example("runs", assertion) if parse(assertion) else None
    relation = RELATION.match(text, call_end(text, start, bracket_ends(text)))
    if not relation or relation["vague"]:
        return None
    return _claim(text[: relation.start()], relation, text[relation.end() :].strip())


def _claim(call: str, relation: re.Match[str], expected: str) -> Example | None:
    """The example that is typed as a call, a relation such as `->` or "raises", and what is expected."""
    if not parse(call):
        return None
    if call.startswith("print(") and "#" in relation[0]:
        return Example("shows", call, expected)
    error = "Exception" if expected in ("error", "exception") else _MESSAGE.sub("", expected)
    if relation["raises"] or _ERROR.fullmatch(error):
        return Example("raises", call, error) if _EXCEPTION.fullmatch(error) else None
    value = value_source(expected)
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
        own = called - vars(builtins).keys()
        names |= own or called
    return names


def _doctest(text: str) -> Example | None:
    lines = text.splitlines()
    count = next((index for index, line in enumerate(lines) if index and not line.startswith("... ")), len(lines))
    first = lines[0].removeprefix(">>>").lstrip()
    continued = [line.removeprefix("... ") for line in lines[1:count]]
    code = TOKEN.sub(straighten, "\n".join([first, *continued]))
    output = "\n".join(lines[count:]).strip()
    if not output and not code.startswith(">>>"):
        inline = parse_example(code)  # as in `>>> f(1) == 2`
        if inline:
            return inline
    if not parse(code):
        return None
    if output.startswith("Traceback"):
        raised = next(filter(None, map(_EXCEPTION.match, output.splitlines()[1:])), None)
        return Example("raises", code, raised[0]) if raised else None
    return Example("shows", code, TOKEN.sub(straighten, output)) if output else Example("runs", code)


def value_source(text: str) -> str | None:
    """An expected value as Python source. A bare word is prose (`-> the sum`), not a value."""
    if text.lower() in JSON:
        return repr(JSON[text.lower()])
    if _GROUPED.fullmatch(text):
        return None  # `1,000` is a number to a person and a tuple to Python
    if not text or text.endswith(","):
        return None
    tree = parse(f"[{text}\n]")
    if tree is None or not parse(f"_ = {text}"):
        return None
    calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    if any(not isinstance(called, ast.Name | ast.Attribute) for called in calls):
        return None  # `2 (1 + 1)` is a value and a remark
    return None if free_names(tree) else text
