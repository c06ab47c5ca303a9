"""Tells the code in a message from the rest, with or without fences."""

import ast
import re
from collections.abc import Iterator

from threadesk.adapters.fences import split_language
from threadesk.agents.code.examples import parse
from threadesk.agents.code.pasted import LITERAL, QUOTES, SPACES, dedented, indent, tidy

_FENCE = re.compile(r"(`{3,})(.*?)(?:\1(?!`)|\Z)|`((?:async )?def \w+ ?\([^`]*)`", re.DOTALL)
_WORD_ON_FENCE = re.compile(r"[^\S\n]*[A-Za-z][\w+#.-]*[^\S\n]*\n")
# As in "```python def f(): …", but not in the expression `python in (a, b)` or the command `python main.py`.
_PYTHON_BEFORE_CODE = re.compile(
    r"\s*(?i:python3?|py)[^\S\n]+(?!(?:and|if|in|is|not|or)\b)"
    r"(?=(?:assert|async|class|def|from|import)\s|@\w|#|>>>|[\w.]+ ?[(=:])"
)
_DEF = r"(?:async[^\S\n]+)?def[^\S\n]+\w+[^\S\n]*[(\[]"
DEFINES = re.compile(rf"^[^\S\n]*(?:{_DEF}|def[^\S\n]+\w+:|class[^\S\n]+\w+[^\S\n]*[(:])", re.MULTILINE)
_TOP_LEVEL = re.compile(
    rf"{_DEF}|class\s\w+\s?[(:]|@[\w.]+(?:\(|\s*$)|import\s[\w.]+(?:\sas\s\w+|,\s?[\w.]+)*\s*(?:#|$)"
    r"|from\s[\w.]+\simport\s|[A-Za-z_]\w*(?::\s?[\w\[\], |.]+)?\s?=[^=>]|if\s__name__|#"
)
_AFTER_PROSE = re.compile(rf"(?<!\S)(?:{_DEF}|import \w+\s*$|from [\w.]+ import )")


def split_message(text: str) -> Iterator[tuple[str, bool]]:
    """The message in order, each piece with whether it is code."""
    position = 0
    for fence in _FENCE.finditer(text):
        yield from _unfenced(text[position : fence.start()])
        position = fence.end()
        block = fence[3] or _without_language(fence[2])
        if _is_code(block):
            yield block, True
        else:
            yield f"```\n{dedented(block)}\n```", False
    yield from _unfenced(text[position:])


def _without_language(block: str) -> str:
    """What a fence holds, less the name of its language. That may stand on the fence's line or on the next."""
    word = _WORD_ON_FENCE.match(block)
    if word:
        below = block[word.end() :]
        if _is_code(below):  # above code, any word there is a label; above anything else it may be data
            block = below
    language, code = split_language(block)
    if language:
        return code
    prefix = _PYTHON_BEFORE_CODE.match(block)
    if prefix:
        return block[prefix.end() :]
    return block


def _is_code(block: str) -> bool:
    return bool(DEFINES.search(block.translate(SPACES))) or _is_preamble(block)


def _is_preamble(block: str) -> bool:
    """Whether the block holds only imports and constants, pasted apart from the function that uses them."""
    tree = parse(tidy(block))
    kinds = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
    return bool(tree and tree.body and all(isinstance(node, kinds) for node in tree.body))


def _unfenced(text: str) -> Iterator[tuple[str, bool]]:
    """The pieces of text that stands outside any fence, each with whether it is code."""
    lines = text.split("\n")
    index = 0
    while index < len(lines):
        line = lines[index]
        plain = line.translate(SPACES)
        if not _TOP_LEVEL.match(plain.lstrip()):
            glued = _AFTER_PROSE.search(line)
            if not glued or plain.lstrip().startswith(">>>"):
                yield line, False
                index += 1
                continue
            yield line[: glued.start()], False
            lines[index] = line[glued.start() :]
        end = _end_of_code(lines, index)
        block = "\n".join(lines[index:end])
        # "write def add(a, b) for me" has neither a colon nor a body.
        has_body = ":" in block or "\n" in block
        yield block, has_body and bool(DEFINES.search(block.translate(SPACES)))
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
