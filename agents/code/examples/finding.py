"""Tells the examples in a message from its prose."""

import ast
import re
import textwrap
from collections.abc import Iterable, Iterator

from threadesk.agents.code.examples.meaning import parse_example, value_source
from threadesk.agents.code.examples.spans import example_spans
from threadesk.agents.code.examples.syntax import (
    SET_UP,
    START,
    TOKEN,
    TOKEN_NAME,
    WITH_RAISES,
    free_names,
    prepares,
    statements,
)

_DANGLING = re.compile(r"(?:==|->|=>|→)[ \t]*$")
_PAIR = re.compile(
    r"(?<!\w)(?:input|입력값?)[*_]? ?:[*_]?\s{0,9}(?P<given>\S(?:(?!input ?:|입력값? ?:)[^\n]){0,2000}?)"
    r"(?:[ ,;/→]|->|=>){0,9}\s{0,9}(?:[-•] )?[*_]?"
    r"(?:(?:expected )?output|expected|출력값?|결과)[*_]? ?:[*_]?\s{0,9}(?P<wanted>`[^`\n]+`|(?=\S))",
    re.IGNORECASE,
)
# A bug report gives the wrong value first. Read as an example, it would pass the bug.
_OBSERVED = re.compile(
    r"(?<=\))(?P<tick>`?)(?: (?:currently |now )?(?:returns|gives|raises|throws|is) [^\n]{1,80}?,? "
    r"(?:(?:but|when) (?:it )?(?=should|must)|(?P<plain>instead of|(?:but )?(?:I )?expected) )"
    r"|(?P<korean>[은는이가]) [^\n(]{1,40}?(?:는데|인데|지만|[이가] 아니라),? )"
)
_TYPE = re.compile(r"(?:an? )?(?:int|str|float|bool|list|dict|string|integer|number)\b(?!\()|[가-힣]")
_FENCE = re.compile(r"```(?:(?:python3?|py|pycon|text)(?=\s))?")
_INLINE_PROMPT = re.compile(r"(?<=[^\W\d]:) (?=>>> )")
_LEFTOVER = re.compile(r"^[\s`,;.*•-]*(?:(?:and|그리고|\d+[.)])[\s`,;.]*)*$")
_POLITE_ENDING = re.compile(
    r"^(?:[이가을를]|으?로)? ?(?:반환|리턴|발생|출력|나와|나오|되|돼|던져|던지|[이여]어?야|여야|입니다|"
    r"이고|이다|예외)[가-힣]*"
    r"(?: (?:[해합한함하돼됩된]|발생)[가-힣]*)*[.,]?"
)
_INSIDE_BRACKETS = tuple(" \t)]}[{\"'“")  # how a line may begin that continues an open bracket
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def find_examples(text: str, function: str = "", variables: Iterable[str] = ()) -> tuple[list[str], str]:
    """The examples in a message, each as typed, and the remaining prose.

    `function` is the one that input and output pairs are about. `variables` are those that the code sets.
    """
    text = _INLINE_PROMPT.sub("\n", _FENCE.sub("\n", text))
    text = _OBSERVED.sub(_wanted_only, text)
    lines = _PAIR.sub(lambda pair: _as_call(pair, function), text).splitlines()
    examples: list[str] = []
    prose: list[str] = []
    known = set(variables)
    waiting: list[int] = []  # set-up lines, which stay prose until an example uses one
    unused: set[str] = set()
    for block in _blocks(lines):
        bare = _BULLET.sub("", block).strip().strip("`")
        names = prepares(bare, known)
        if names:
            known |= names
            unused |= names
            waiting.append(len(prose))
            prose.append(bare)
            continue
        found, rest = _split(block, bare, known)
        if unused and not unused.isdisjoint(TOKEN_NAME.findall(" ".join(found))):
            for index in waiting:
                examples.append(prose[index])
                prose[index] = ""
            waiting.clear()
            unused.clear()
        examples += found
        prose.append(rest)
    return examples, re.sub(r"\n{3,}", "\n\n", "\n".join(prose)).strip()


def _wanted_only(report: re.Match[str]) -> str:
    """Drops the wrong value from a bug report, and leaves the one that is wanted."""
    if re.search(r"\w\(", report[0]):
        return report[0]  # it spans another call
    if report["korean"]:
        return report["tick"] + "은 "
    if report["plain"]:
        return report["tick"] + " should return "
    return report["tick"] + " "


def _as_call(pair: re.Match[str], function: str) -> str:
    """An input and output pair as a call. With no one function to call, `?` gets it named as unreadable."""
    if _TYPE.match(pair["given"]):
        return pair[0]  # "input: a list, output: an int" describes the function
    return f"{function or '?'}({pair['given'].strip('` ')}) == {pair['wanted'].strip('`')}"


def _split(block: str, bare: str, known: set[str]) -> tuple[list[str], str]:
    """The examples of one block, and its prose."""
    if bare.startswith("?(") or WITH_RAISES.match(bare):
        return [bare], ""
    if known and "==" in bare and not parse_example(bare) and _compares(bare, known):
        return [f"assert {bare}"], ""
    found = []
    rest = []
    position = 0
    if block.startswith(">>>"):
        doctest, block = _before_prose(block)
        found.append(doctest)
    for start, end in example_spans(block, known):
        found.append(block[start:end])
        rest.append(block[position:start].removesuffix("`"))
        position = end + 1 if block.startswith("`", end) else end
    if not position:
        return found, block
    parts = (_POLITE_ENDING.sub("", part.strip()) for part in (*rest, block[position:]))
    return found, " ".join(part.strip() for part in parts if not _LEFTOVER.match(part))


def _compares(line: str, known: set[str]) -> bool:
    """Whether the line is like `result == 2` or `f(xs) == expected`, where each variable has been set."""
    match statements(line):
        case [ast.Expr(ast.Compare() as comparison)]:
            words = free_names(comparison)
            return bool(words) and words <= known
    return False


def find_doctests(docstring: str) -> list[str]:
    """Each `>>>` line of a docstring, with its output."""
    if ">>>" not in docstring:
        return []
    return [block for block in _blocks(docstring.splitlines()) if block.startswith(">>>")]


def _blocks(lines: list[str]) -> Iterator[str]:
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
    if not START.search(line) and not SET_UP.match(line):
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


def _before_prose(block: str) -> tuple[str, str]:
    """Splits off what follows a doctest's value with no blank line between."""
    lines = block.split("\n", 2)
    if len(lines) == 3 and value_source(lines[1].strip()) and not value_source(lines[2].split("\n")[0].strip()):
        return "\n".join(lines[:2]), lines[2]
    return block, ""


def _depth(line: str) -> int:
    """How many more brackets the line opens than it closes."""
    return sum((token in "([{") - (token in ")]}") for token in TOKEN.findall(line))
