"""Cuts a message into the blocks that are read one at a time: doctests, statements and lines."""

import re
import textwrap
from collections.abc import Iterator

from threadesk.agents.code.examples.meaning import value_source
from threadesk.agents.code.examples.syntax import SET_UP, START, TOKEN

_DANGLING = re.compile(r"(?:==|->|=>|→)[ \t]*$")
_INSIDE_BRACKETS = tuple(" \t)]}[{\"'“")  # how a line may begin that continues an open bracket


def find_doctests(docstring: str) -> list[str]:
    """Each `>>>` line of a docstring, with its output."""
    if ">>>" not in docstring:
        return []
    return [block for block in blocks(docstring.splitlines()) if block.startswith(">>>")]


def blocks(lines: list[str]) -> Iterator[str]:
    """Each doctest with its output, and each other line, joined with the next while a call's bracket is open."""
    first = 0
    while first < len(lines):
        if _is_prompt(lines[first]):
            end = _end_of_doctest(lines, first)
            yield textwrap.dedent("\n".join(lines[first:end])).strip()
        else:
            end = _end_of_statement(lines, first)
            yield "\n".join(lines[first:end])
        first = end


def _is_prompt(line: str) -> bool:
    return line.lstrip().startswith(">>>")


def _end_of_doctest(lines: list[str], first: int) -> int:
    end = first + 1
    while end < len(lines) and lines[end].strip() and not _is_prompt(lines[end]):
        end += 1
    return end


def _end_of_statement(lines: list[str], first: int) -> int:
    line = lines[first]
    end = first + 1
    if not ("(" in line and START.search(line)) and not SET_UP.match(line):
        return end
    depth = _depth(line)
    needs_next_line = _DANGLING.search(line[-20:]) or _opens_raises(line)
    if needs_next_line and end < len(lines):
        depth += _depth(lines[end])
        end += 1
    while depth > 0 and end < len(lines) and lines[end].startswith(_INSIDE_BRACKETS):
        depth += _depth(lines[end])
        end += 1
    return end


def _opens_raises(line: str) -> bool:
    return line.lstrip().startswith("with ") and "raises(" in line and line.rstrip().endswith(":")


def before_prose(block: str) -> tuple[str, str]:
    """Splits off what follows a doctest's value with no blank line between."""
    lines = block.split("\n", 2)
    if len(lines) == 3 and value_source(lines[1].strip()) and not value_source(lines[2].split("\n")[0].strip()):
        return "\n".join(lines[:2]), lines[2]
    return block, ""


def _depth(line: str) -> int:
    """How many more brackets the line opens than it closes."""
    return sum((token in "([{") - (token in ")]}") for token in TOKEN.findall(line))
