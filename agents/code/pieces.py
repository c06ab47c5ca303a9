"""Tells the code in a message from the rest, with or without fences."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from threadesk.adapters.fences import split_language
from threadesk.agents.code.examples import parse
from threadesk.agents.code.foreign import find_unfenced, is_tag, language_of_block
from threadesk.agents.code.pasted import LITERAL, QUOTES, SPACES, dedented, indent, tidy

_FENCE = re.compile(r"(`{3,})(.*?)(?:\1(?!`)|\Z)|`((?:async )?def \w+ ?\([^`]*)`", re.DOTALL)
_WORD_ON_FENCE = re.compile(r"[^\S\n]*[A-Za-z][\w+#.-]*[^\S\n]*\n")
# As in "```python def f(): …", but not in the expression `python in (a, b)` or the command `python main.py`.
_PYTHON_BEFORE_CODE = re.compile(
    r"\s*(?i:python3?|py)[^\S\n]+(?!(?:and|if|in|is|not|or)\b)"
    r"(?=(?:assert|async|await|class|def|from|import)\s|@\w|#|>>>|[\"“]{3}|[\w.]+ ?[(=:])"
)
_DEF = r"(?:async[^\S\n]+)?def[^\S\n]+\w+[^\S\n]*[(\[]"
DEFINES = re.compile(rf"^[^\S\n]*(?:{_DEF}|def[^\S\n]+\w+:|class[^\S\n]+\w+[^\S\n]*[(:])", re.MULTILINE)
_TOP_LEVEL = re.compile(
    rf"{_DEF}|class\s\w+\s?[(:]|@[\w.]+(?:\(|\s*$)|import\s[\w.]+(?:\sas\s\w+|,\s?[\w.]+)*\s*(?:#|$)"
    r"|from\s[\w.]+\simport\s|[A-Za-z_]\w*(?::\s?[\w\[\], |.]+)?\s?=[^=>]|if\s__name__|#"
)
_AFTER_PROSE = re.compile(rf"(?<!\S)(?:{_DEF}|import \w+\s*$|from [\w.]+ import )")
_SIGN_OF_CODE = re.compile(r"[={};$|]|\w\(")
_PYTEST_DETAIL = re.compile(r"^E {3}.*", re.MULTILINE)
_PYTEST_FAILED_LINE = re.compile(r"^> {3}", re.MULTILINE)
_TEST = re.compile(r"^[ \t]*(?:async )?def test", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a message: Python, code in another language, or else prose."""

    text: str
    is_python: bool = False
    foreign: str = ""  # the other language


def split_message(text: str) -> Iterator[Piece]:
    """The pieces of a message, in order."""
    position = 0
    for fence in _FENCE.finditer(text):
        yield from _between_fences(text[position : fence.start()])
        position = fence.end()
        tag, block = ("", fence[3]) if fence[3] else _split_tag(fence[2])
        yield from _fenced(block, tag)
    yield from _between_fences(text[position:])


def _fenced(block: str, tag: str) -> Iterator[Piece]:
    report = _pytest_report(block)
    if report and not parse(tidy(block)):
        yield from _between_fences(block)
        return
    language = language_of_block(block, tag)
    if language:
        yield Piece(block, foreign=language)
    elif _is_code(block):
        yield Piece(block, is_python=True)
    else:
        yield Piece(f"```\n{dedented(block)}\n```")


def _between_fences(text: str) -> Iterator[Piece]:
    report = _pytest_report(text)
    if report:
        start, end = report
        yield from _unfenced(text[:start])
        yield Piece(text[start:end])
        yield from _unfenced(text[end:])
        return
    foreign = find_unfenced(text)
    if foreign:
        language, start, end = foreign
        yield from (Piece(text[:start]), Piece(text[start:end], foreign=language), Piece(text[end:]))
    else:
        yield from _unfenced(text)


def _pytest_report(text: str) -> tuple[int, int] | None:
    """Where pytest's report of failures is. It quotes the tests' source, which is not code to review."""
    details = list(_PYTEST_DETAIL.finditer(text))
    failed = _PYTEST_FAILED_LINE.search(text) if details else None
    if not failed or failed.start() > details[-1].start():
        return None
    tests = [test.start() for test in _TEST.finditer(text, 0, failed.start())]
    return tests[-1] if tests else failed.start(), details[-1].end()


def _split_tag(block: str) -> tuple[str, str]:
    """The name of a fence's language, and what it holds. The name may stand on the fence's line or on the next."""
    tag = ""
    word = _WORD_ON_FENCE.match(block)
    if word:
        below = block[word.end() :]
        is_language = is_tag(word[0].strip()) and _SIGN_OF_CODE.search(below)
        if is_language or _is_code(below):  # above code, any word there is a label; above anything else it may be data
            tag = word[0].strip()
            block = below
    language, code = split_language(block)
    if language:
        return language, code
    prefix = _PYTHON_BEFORE_CODE.match(block)
    if prefix:
        return "python", block[prefix.end() :]
    return tag, block


def _is_code(block: str) -> bool:
    return bool(DEFINES.search(block.translate(SPACES))) or _is_preamble(block)


def _is_preamble(block: str) -> bool:
    """Whether the block holds only imports and constants, pasted apart from the function that uses them."""
    tree = parse(tidy(block))
    kinds = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
    return bool(tree and tree.body and all(isinstance(node, kinds) for node in tree.body))


def _unfenced(text: str) -> Iterator[Piece]:
    """The Python and the prose of text that stands outside any fence."""
    lines = text.split("\n")
    index = 0
    while index < len(lines):
        line = lines[index]
        plain = line.translate(SPACES)
        if not _TOP_LEVEL.match(plain.lstrip()):
            glued = _AFTER_PROSE.search(line)
            if not glued or plain.lstrip().startswith(">>>"):
                yield Piece(line)
                index += 1
                continue
            yield Piece(line[: glued.start()])
            lines[index] = line[glued.start() :]
        end = _end_of_code(lines, index)
        block = "\n".join(lines[index:end])
        # "write def add(a, b) for me" has neither a colon nor a body.
        has_body = ":" in block or "\n" in block
        yield Piece(block, is_python=has_body and bool(DEFINES.search(block.translate(SPACES))))
        index = end


def _end_of_code(lines: list[str], start: int) -> int:
    """Where the unfenced code that begins at `start` gives way to prose or examples."""
    margin = indent(lines[start].translate(SPACES))
    end = start + 1
    depth = 0
    in_string = False
    continued = False
    for index in range(start, len(lines)):
        line = lines[index].translate(SPACES).translate(QUOTES)
        if not line.strip():
            continue
        inside = in_string or depth > 0 or continued or indent(line) > margin
        if index > start and not inside and not _TOP_LEVEL.match(line.lstrip()):
            break
        end = index + 1
        quotes = len(re.findall("\"\"\"|'''", line))
        if not in_string and not quotes:
            bare = LITERAL.sub("", line).rstrip()
            depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
            continued = bare.endswith((":", "\\"))
        else:
            depth = 0
            continued = False
        if quotes % 2:
            in_string = not in_string
    return end
