"""Reads a person's message into prose, code and examples, however Slack and their keyboard dressed it."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from threadesk.adapters.fences import split_language
from threadesk.agents.examples import find_examples, parse

__all__ = ["Request", "parse", "read"]

_FENCE = re.compile(r"(`{3,})(.*?)(?:\1(?!`)|\Z)|`((?:async )?def \w+ ?\([^`]*)`", re.DOTALL)
_WORD_ON_FENCE = re.compile(r"[^\S\n]*[A-Za-z][\w+#.-]*[^\S\n]*\n")
# As in "```python def f(): …", but not in the expression `python in (a, b)` or the command `python main.py`.
_PYTHON_BEFORE_CODE = re.compile(
    r"\s*(?i:python3?|py)[^\S\n]+(?!(?:and|if|in|is|not|or)\b)"
    r"(?=(?:assert|async|class|def|from|import)\s|@\w|#|>>>|[\w.]+ ?[(=:])"
)
_DEF = r"(?:async[^\S\n]+)?def[^\S\n]+\w+[^\S\n]*[(\[]"
_DEFINES = re.compile(rf"^[^\S\n]*(?:{_DEF}|def[^\S\n]+\w+:|class[^\S\n]+\w+[^\S\n]*[(:])", re.MULTILINE)
_TOP_LEVEL = re.compile(
    rf"{_DEF}|class\s\w+\s?[(:]|@[\w.]+(?:\(|\s*$)|import\s[\w.]+(?:\sas\s\w+|,\s?[\w.]+)*\s*(?:#|$)"
    r"|from\s[\w.]+\simport\s|[A-Za-z_]\w*(?::\s?[\w\[\], |.]+)?\s?=[^=>]|if\s__name__|#"
)
_AFTER_PROSE = re.compile(rf"(?<!\S)(?:{_DEF}|import \w+\s*$|from [\w.]+ import )")
_EXAMPLE = re.compile(r">>>|assert\b|(?:[-*•]\s)?(?!print\b)[\w.]+\(")
# A string left open runs to the end of its line, so that no text is scanned twice.
_STRING = r"\"\"\".*?\"\"\"|'''.*?'''|\"(?:\\.|[^\"\\\n])*\"?|'(?:\\.|[^'\\\n])*'?"
_LITERAL = re.compile(
    rf"#[^\n]*|{_STRING}|(?P<long>[“”]{{3}}.*?[“”]{{3}})|(?P<short>[“”][^“”\n]*[“”]|[‘’][^‘’\n]*[‘’])", re.DOTALL
)
_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u202f\u3000", " ") | dict.fromkeys("\u200b\ufeff", ""))
_QUOTES = str.maketrans("“”‘’", "\"\"''")
_FUNCTION = re.compile(r"^(?:async +)?def +(\w+)", re.MULTILINE)
_CLASS = re.compile(r"^class +(\w+)", re.MULTILINE)
_VARIABLE = re.compile(r"^(\w+) *=(?!=)", re.MULTILINE)
_IMPORT = re.compile(r"^from ([\w.]+) import (\([\w\s,]+\)|[\w ,*]+)$\n?", re.MULTILINE)
_FILLER = re.compile(
    r"hi|hello|hey|please|pls|thanks|can|could|would|will|you|i|we|me|us|d|s|need|want|like|help|write|make|create"
    r"|build|implement|give|a|an|the|some|that|which|to|for|in|python|function|code|e|g|examples?"
    r"|안녕\w*|좀|하나|파이썬\w*|(?:함수|코드)[을를가]?|예시?|예제|주세요|주실래요|줘요?|줄래요?|(?:도와|만들어|작성해|구현해|짜|부탁|필요)"
    r"(?:줘요?|줄래요?|주세요|주실래요|봐|해요?|합니다|드립니다|드려요)?"
)


@dataclass(frozen=True, slots=True)
class Request:
    prose: str = ""
    code: str = ""
    examples: tuple[str, ...] = ()  # each as typed

    @property
    def topic(self) -> list[str]:
        """The words of the prose that say what is wanted, without greetings and "write me a function"."""
        return [word for word in re.findall(r"\w+", self.prose.lower()) if not _FILLER.fullmatch(word)]


def read(text: str) -> Request:
    blocks: list[str] = []
    rest: list[str] = []
    for piece, is_code in _pieces(re.sub(r"\r\n?", "\n", text)):
        if is_code:
            code, piece = _without_examples(piece)
            blocks.append(code)
        rest.append(piece)
    code = "\n\n\n".join(_without_own_imports([block for block in blocks if block]))
    public = {name for name in _FUNCTION.findall(code) if not name.startswith(("_", "test_")) and name != "main"}
    function = public.pop() if len(public) == 1 else ""
    examples, prose = find_examples("\n".join(rest).translate(_SPACES), function, _VARIABLE.findall(code))
    return Request(re.sub(r"`{3,}", "", prose).strip(), code, tuple(examples))


def _without_own_imports(blocks: list[str]) -> list[str]:
    """A test file imports the code that it tests, which is now in the same module."""
    if len(blocks) < 2:
        return blocks
    defined = {"*", *(name for block in blocks for name in _FUNCTION.findall(block) + _CLASS.findall(block))}

    def kept(line: re.Match[str]) -> str:
        names = set(re.findall(r"\w+|\*", line[2]))
        return "" if names <= defined and line[1].split(".")[0] not in sys.stdlib_module_names else line[0]

    return [_IMPORT.sub(kept, block).strip("\n") for block in blocks]


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The message in order, each piece with whether it is code."""
    position = 0
    for fence in _FENCE.finditer(text):
        yield from _unfenced(text[position : fence.start()])
        position = fence.end()
        block = fence[3] or _without_language(fence[2])
        is_code = _is_code(block)
        yield (block if is_code else f"```\n{_dedented(block)}\n```"), is_code
    yield from _unfenced(text[position:])


def _without_language(block: str) -> str:
    """What a fence holds, less the name of its language. That may stand on the fence's line or on the next."""
    if word := _WORD_ON_FENCE.match(block):
        below = block[word.end() :]
        if _is_code(below):  # above code, any word there is a label; above anything else it may be data
            block = below
    language, code = split_language(block)
    if language:
        return code
    if prefix := _PYTHON_BEFORE_CODE.match(block):
        return block[prefix.end() :]
    return block


def _is_code(block: str) -> bool:
    return bool(_DEFINES.search(block.translate(_SPACES))) or _is_preamble(block)


def _is_preamble(block: str) -> bool:
    """Imports and constants, pasted apart from the function that uses them."""
    tree = parse(_tidy(block))
    kinds = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
    return bool(tree and tree.body and all(isinstance(node, kinds) for node in tree.body))


def _unfenced(text: str) -> Iterator[tuple[str, bool]]:
    lines = text.split("\n")
    index = 0
    while index < len(lines):
        line = lines[index]
        plain = line.translate(_SPACES)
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
        yield block, bool(_DEFINES.search(block.translate(_SPACES))) and (":" in block or "\n" in block)
        index = end


def _end_of_code(lines: list[str], start: int) -> int:
    """Where the unfenced code that begins at `start` gives way to prose or examples."""
    margin = _indent(lines[start].translate(_SPACES))
    end, depth, in_string, continued = start + 1, 0, False, False
    for index in range(start, len(lines)):
        line = lines[index].translate(_SPACES).translate(_QUOTES)
        if not line.strip():
            continue
        inside = in_string or depth > 0 or continued or _indent(line) > margin
        if index > start and not inside and not _TOP_LEVEL.match(line.lstrip()):
            break
        end = index + 1
        quotes = len(re.findall("\"\"\"|'''", line))
        if not in_string and not quotes:
            bare = _LITERAL.sub("", line).rstrip()
            depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
            continued = bare.endswith((":", "\\"))
        else:
            depth, continued = 0, False
        in_string ^= quotes % 2 == 1
    return end


def _without_examples(block: str) -> tuple[str, str]:
    """The code, and the examples that trail it. Left in the code, `f(1) == 2` would check nothing."""
    code = _tidy(block)
    lines = code.split("\n")
    if tree := parse(code):
        return _lifted(tree, lines)
    last = max((index for index, line in enumerate(lines) if _DEFINES.match(line)), default=0)
    cut = next((index for index in range(last + 1, len(lines)) if _EXAMPLE.match(lines[index])), len(lines))
    if cut == len(lines):
        return code, ""
    return _tidy("\n".join(lines[:cut])), "```\n" + "\n".join(lines[cut:]) + "\n```"


def _lifted(tree: ast.Module, lines: list[str]) -> tuple[str, str]:
    """Takes the examples out of code that parses. Those under `if __name__`, which never runs, are copied."""

    def source(node: ast.stmt) -> str:
        return "\n".join(line[node.col_offset :] for line in lines[node.lineno - 1 : node.end_lineno])

    def is_example(node: ast.stmt) -> bool:
        if not isinstance(node, ast.Expr) or lines[node.lineno - 1][: node.col_offset].strip():
            return False
        remarked = isinstance(node.value, ast.Call) and "#" in source(node) and find_examples(source(node))[0]
        return isinstance(node.value, ast.Compare) or bool(remarked)

    start = len(tree.body)
    while start and isinstance(tree.body[start - 1], ast.Assert) and not tree.body[start - 1].col_offset:
        start -= 1
    moved = [node for index, node in enumerate(tree.body) if index >= start or is_example(node)]
    if moved:  # what stands between two examples prepares the later one
        span = [node for node in tree.body if moved[0].lineno <= node.lineno <= moved[-1].lineno]
        if all(isinstance(node, ast.Assign | ast.Expr | ast.Assert) and not node.col_offset for node in span):
            moved = span
    copied: list[ast.stmt] = []
    for node in tree.body:
        if isinstance(node, ast.If) and lines[node.lineno - 1].startswith("if __name__"):
            body = [each for each in node.body if isinstance(each, ast.Assign | ast.Expr | ast.Assert)]
            if any(isinstance(each, ast.Assert) or is_example(each) for each in body):
                copied += body
    gone = {index for node in moved for index in range(node.lineno - 1, node.end_lineno or 0)}
    code = "\n".join(line for index, line in enumerate(lines) if index not in gone).rstrip()
    examples = "\n".join(map(source, moved + copied))
    return code, f"```\n{examples}\n```" if examples else ""


def _tidy(block: str) -> str:
    """The least altered form that parses. Failing that, one whose syntax error is the person's own."""
    for form in _forms(block):
        if parse(form):
            return form
    return _dedented(block.translate(_SPACES))


def _forms(block: str) -> Iterator[str]:
    spaced = block.translate(_SPACES)
    for form in dict.fromkeys((block, spaced, _LITERAL.sub(_straightened, spaced), spaced.translate(_QUOTES))):
        yield _dedented(form)
        # Slack trims a message's first line, so that of code indented as a whole loses its margin.
        first, _, others = form.strip().partition("\n")
        if margin := min((_indent(line) for line in others.split("\n") if line.strip()), default=0):
            yield "\n".join([first, *(line[margin:] for line in others.split("\n"))])


def _straightened(literal: re.Match[str]) -> str:
    """Only the quotes that delimit a string: those inside one are data."""
    text, width = literal[0], 3 if literal["long"] else 1
    if not literal.lastgroup:
        return text
    return text[:width].translate(_QUOTES) + text[width:-width] + text[-width:].translate(_QUOTES)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _dedented(block: str) -> str:
    lines = block.rstrip().split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    margin = lines[first][: _indent(lines[first])]
    if first == 0 and margin == " ":  # a space typed after the fence
        return "\n".join([lines[0][1:], *lines[1:]])
    return "\n".join(line.removeprefix(margin) for line in lines[first:])
