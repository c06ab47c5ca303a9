"""markdown-it, set up to drop no text and to suit Korean prose and unfenced code."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

_MAX_NESTING = 20
_CJK = re.compile("[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
# `__init__`, `a*b` and `2**8` are code, whose marks must stay.
_CODE_LIKE = re.compile(r"__[a-z][a-z0-9_]{0,40}__|(?<=[A-Za-z0-9])\*{1,2}(?=[A-Za-z0-9])")


@cache
def parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"html": False, "maxNesting": _MAX_NESTING})
    # Without "newline", breaks and indentation stay in the text. "reference" would hide unused definitions.
    md.enable(["table", "strikethrough"]).disable(["newline", "reference"])
    md.block.ruler.before("table", "too_deep", _too_deep)
    md.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    md.inline.ruler.at("emphasis", _delimiters)
    md.inline.ruler.disable("strikethrough")
    md.validateLink = is_safe  # type: ignore[method-assign]
    return md


def is_safe(url: str) -> bool:
    """Whether the address may become a link: only web and mail addresses may."""
    return re.match(r"(?i:https?://|mailto:)[^/\s]", url) is not None


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read the rest as a paragraph just short of the nesting limit, past which markdown-it discards text."""
    return state.level >= _MAX_NESTING - 2 and paragraph(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keep a table's source lines: the stock rule drops the cells that have no heading."""
    if not table(state, start, end, True):
        return False
    if not silent:
        line = start + 2
        while line < end and state.sCount[line] >= state.blkIndent:
            if "|" not in state.src[state.bMarks[line] : state.eMarks[line]]:
                break
            line += 1
        state.push("table", "table", 0).content = state.getLines(start, line, state.blkIndent, False)
        state.line = line
    return True


def _delimiters(state: StateInline, silent: bool) -> bool:
    """Read emphasis marks. A Korean particle may follow `**합계(원)**`, where CommonMark wants a space."""
    source = state.src
    start = state.pos
    if silent or source[start] not in "*_~":
        return False
    code = _CODE_LIKE.match(source, start, state.posMax)
    if code:
        state.append_pending(code[0])
        state.pos = code.end()
        return True
    known = len(state.delimiters)
    if not (emphasis.tokenize(state, silent) or strikethrough.tokenize(state, silent)):
        return False
    before = source[start - 1 : start] or " "
    after = source[state.pos : state.pos + 1] or " "
    if source[start] != "_":
        for delimiter in state.delimiters[known:]:
            delimiter.open |= bool(_CJK.match(before)) and not after.isspace()
            delimiter.close |= bool(_CJK.match(after)) and not before.isspace()
    return True
