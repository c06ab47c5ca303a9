"""Finds where each example begins and ends within a line of prose."""

import ast
import re
from collections.abc import Iterator

from threadesk.agents.code.examples.meaning import parse_example
from threadesk.agents.code.examples.syntax import (
    JSON,
    RELATION,
    START,
    TOKEN,
    bracket_ends,
    call_end,
    free_names,
    parse,
    straighten,
)

_ATTEMPTS = 40  # ways to end an example that are tried, so that a long line costs linear time
_CONTINUES = re.compile(
    r" *(?:[+%=<>→]|/(?!/ [^\W\d])|\* *[\w(*]|->|!=|or\b|또는|"
    r"이상|이하|미만|초과|보다|[이가] ?아[니닌닙]|[가-힣 ]{0,12}(?:면 ?안|지 ?[않말마]))|,\d{3}\b|[(\[]"
)
_REMARK = re.compile(r" +// [^\W\d]")
_UNCLOSED = re.compile(r"[^()]*(?:==|->|→)")


def example_spans(line: str, known: set[str]) -> Iterator[tuple[int, int]]:
    """Where the examples of a line are. What only looks like one is included, so that it gets named as unreadable."""
    closings = bracket_ends(line)
    position = 0
    while start := START.search(line, position):
        first = start.start()
        position, is_example = _after_opening(line, start, closings, known)
        if not is_example:
            continue
        ends = _ends(line, position, closings)
        readable_end = next((end for end in reversed(ends) if parse_example(line[first:end])), None)
        position = max(start.end(), readable_end or ends[-1])
        if not _is_prose(line, start, position, readable_end):
            yield first, position


def _after_opening(line: str, start: re.Match[str], closings: dict[int, int], known: set[str]) -> tuple[int, bool]:
    """Where to read on after an opening such as `assert` or `f(1) ->`, and whether it opens an example."""
    if start["assert"]:
        return start.end(), True
    if start["value"]:
        return start.end("value"), True
    relation = RELATION.match(line, call_end(line, start, closings))
    if not relation:
        left_open = start.end() - 1 not in closings
        return start.end(), left_open and bool(_UNCLOSED.match(line, start.end()))
    call = line[start.start() : relation.start()]
    if line.endswith(("def ", "does "), 0, start.start()) or _is_signature(call, relation[0], known):
        return relation.end(), False
    if relation["vague"] and not _is_concrete(call):
        return start.end(), False
    return relation.end(), True


def _is_prose(line: str, start: re.Match[str], end: int, readable_end: int | None) -> bool:
    """Whether it is the English word "assert", or only names a function: `parse() raises ValueError on bad input`."""
    typed = line[start.start() : end]
    is_comparison = readable_end and "=" in typed
    if start["assert"] and "(" not in typed and not is_comparison:
        return True
    has_no_arguments = typed.startswith(")", len(start[0]))
    if not has_no_arguments or "==" in typed:
        return False
    if not readable_end:
        return True
    sentence_goes_on = line[readable_end : readable_end + 2].strip("`.")
    return bool(sentence_goes_on)


def _ends(line: str, position: int, closings: dict[int, int]) -> list[int]:
    """Where an example may end, up to where the next one begins. The last is the farthest."""
    ends = [position]
    while token := TOKEN.search(line, position):
        if token[0] in "`;#" or _REMARK.match(line, position):
            break
        if len(ends) > 1 and _begins_example(line, ends[-1], token, closings):
            break
        position = closings.get(token.start(), token.end()) if len(ends) < _ATTEMPTS else len(line)
        ends_sentence = token[0].endswith(".") and token[0] != "..."
        ends.append(position - 1 if ends_sentence else position)
    # `f(1) == 2 +` or `f(1) == 2 * n` must not be read as `f(1) == 2`.
    return [end for end in ends if not _CONTINUES.match(line, end)] or ends[-1:]


def _begins_example(line: str, previous: int, token: re.Match[str], closings: dict[int, int]) -> bool:
    start = START.match(line, token.start())
    if not start or line[previous - 1] in "=<>+-*/%" or line.endswith((" or", " not"), 0, previous):
        return False
    return bool(start["assert"] or start["value"] or RELATION.match(line, call_end(line, start, closings)))


def _is_concrete(call: str) -> bool:
    tree = parse(TOKEN.sub(straighten, call))
    return bool(tree and not free_names(tree))


def _is_signature(call: str, relation: str, known: set[str]) -> bool:
    """Whether the call describes a function, as `add(a, b) returns their sum` and `add(a: int) -> int` do."""
    tree = parse(f"def {call}: pass")
    function = tree.body[0] if tree else None
    if not isinstance(function, ast.FunctionDef) or relation.strip() == "==":
        return False
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    unset = any(argument.arg not in JSON and argument.arg not in known for argument in required)
    return unset or bool(function.args.vararg)
