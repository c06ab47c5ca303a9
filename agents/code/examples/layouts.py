"""Rewrites what is laid out rather than said (tables, input and output pairs, pytest's report) as lines of claims."""

import re
from itertools import groupby

from threadesk.agents.code.examples.words import symbols_of

_PAIR = re.compile(
    r"(?<!\w)(?:input|입력값?)[*_]? ?:[*_]?\s{0,9}(?P<given>\S(?:(?!input ?:|입력값? ?:)[^\n]){0,2000}?)"
    r"(?:[ ,;/→]|->|=>){0,9}\s{0,9}(?:[-•] )?[*_]?"
    r"(?:(?:expected )?output|expected|출력값?|결과)[*_]? ?:[*_]?\s{0,9}(?P<wanted>`[^`\n]+`|(?=\S))",
    re.IGNORECASE,
)
_TYPE = re.compile(r"(?:an? )?(?:int|str|float|bool|list|dict|string|integer|number)\b(?!\()|[가-힣]")
_FENCE = re.compile(r"```(?:(?:python3?|py|pycon|text)(?=\s))?")
_INLINE_PROMPT = re.compile(r"(?<=[^\W\d]:) (?=>>> )")
_FAILED_ASSERT = re.compile(r"^>[ \t]+(?=assert\b)", re.MULTILINE)
_PYTEST_DETAIL = re.compile(r"^E(?: {2,}.*)?$", re.MULTILINE)
_FRAME = re.compile(r'^[ \t]*File "[^"\n]*", line \d+.*$', re.MULTILINE)
_RULE = re.compile(r"[\s|:+-]*")
_CALL = re.compile(r"[`\s]*(?:await )?[\w.]+\(")
_RESULT_HEADING = re.compile(r"output|result|returns?|출력값?|결과값?", re.IGNORECASE)


def as_lines(text: str, function: str) -> str:
    """The text with each such layout rewritten. `function` is the one that bare inputs are for."""
    text = _INLINE_PROMPT.sub("\n", _FENCE.sub("\n", text))
    text = _FRAME.sub("", text)
    if _FAILED_ASSERT.search(text):  # the assert says what is wanted, and the lines below it what happened
        text = _PYTEST_DETAIL.sub("", _FAILED_ASSERT.sub("", text))
    if "|" in text:
        runs = groupby(text.split("\n"), lambda line: "|" in line)
        text = "\n".join(line for is_table, run in runs for line in _table(list(run), function, is_table))
    return _PAIR.sub(lambda pair: _as_call(pair, function), text)


def _as_call(pair: re.Match[str], function: str) -> str:
    """An input and output pair as a call. With no one function to call, `?` gets it asked about."""
    if _TYPE.match(pair["given"]):
        return pair[0]  # "input: a list, output: an int" describes the function
    return f"{function or '?'}({pair['given'].strip('` ')}) == {pair['wanted'].strip('`')}"


def _table(lines: list[str], function: str, is_table: bool) -> list[str]:
    """A claim for each row, if the headings say which column holds the result."""
    if not is_table or len(lines) < 2 or _CALL.search(lines[0][:200]):
        return lines
    relations = [_relation(heading) for heading in _cells(lines[0])]
    inputs = next((index for index, relation in enumerate(relations) if relation), 0)
    rows = [_cells(line) for line in lines[1:] if not _RULE.fullmatch(line)]
    if not inputs or any(len(row) != len(relations) for row in rows):
        return lines
    return [_row(row, relations, inputs, function) for row in rows]


def _row(cells: list[str], relations: list[str], inputs: int, function: str) -> str:
    if inputs == 1 and _CALL.match(cells[0]):
        call = cells[0]
    elif any(map(_CALL.match, cells[:inputs])):
        call = ", ".join(cells[:inputs])
    else:
        call = f"{function or '?'}({', '.join(cells[:inputs])})"
    results = (f"{relation or '#'} {cell}" for relation, cell in zip(relations[inputs:], cells[inputs:], strict=True))
    return f"{call} {' '.join(results)}"


def _cells(line: str) -> list[str]:
    return [cell.strip("` \t") for cell in line.strip().strip("|").split("|")]


def _relation(heading: str) -> str:
    """What a column's heading says of its values, in the words of a claim."""
    symbols = {symbols_of(word) for word in re.findall(r"\w+", heading)}
    if symbols & {"g", "!", "n"} or "current" in heading.lower():
        return "got"
    if "w" in symbols:
        return "expected"
    return "->" if _RESULT_HEADING.fullmatch(heading.strip("*")) else ""
