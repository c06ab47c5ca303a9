"""markdown-it, set up to drop no text and to suit Korean prose and unfenced code."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.rules_inline import StateInline, emphasis, escape, strikethrough

from threadesk.bot.present.markdown import verbatim

_MAX_NESTING = 20


@cache
def parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"html": False, "maxNesting": _MAX_NESTING})
    # Without "newline", breaks and indentation stay in the text. "reference" would hide unused definitions.
    md.enable(["table", "strikethrough"]).disable(["newline", "reference"])
    md.block.ruler.before("table", "too_deep", _too_deep)
    md.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    md.inline.ruler.before("escape", "verbatim", _verbatim)
    md.inline.ruler.at("escape", _escape)
    md.inline.ruler.at("emphasis", _delimiters)
    md.inline.ruler.disable("strikethrough")
    md.validateLink = is_safe  # type: ignore[method-assign]
    md.parse("ready")  # the first use compiles the rules, which two threads must not do at once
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
        token = state.push("table", "table", 0)
        token.content = state.getLines(start, line, state.blkIndent, False)
        token.map = [start, line]
        state.line = line
    return True


def _verbatim(state: StateInline, silent: bool) -> bool:
    """Keep a formula, or a name like `__init__`, as it is written."""
    text = verbatim.span(state.src, state.pos, state.posMax) if state.src[state.pos] in "\\$_<" else ""
    if text and not silent:
        state.append_pending(text)
    state.pos += len(text)
    return bool(text)


def _escape(state: StateInline, silent: bool) -> bool:
    """Read a backslash as an escape, unless it belongs to a path or a pattern."""
    if state.src[state.pos] != "\\":
        return False
    if verbatim.is_escape(state.src, state.pos):
        return escape(state, silent)
    kept = "\\\\" if state.src.startswith("\\\\", state.pos, state.posMax) else "\\"
    if not silent:
        state.append_pending(kept)
    state.pos += len(kept)
    return True


def _delimiters(state: StateInline, silent: bool) -> bool:
    """Read emphasis marks. A Korean particle may follow `**합계(원)**`, where CommonMark wants a space."""
    source = state.src
    start = state.pos
    if silent or source[start] not in "*_~":
        return False
    known = len(state.delimiters)
    if not (emphasis.tokenize(state, silent) or strikethrough.tokenize(state, silent)):
        return False
    end = state.pos
    before = source[start - 1 : start] or " "
    after = source[end : end + 1] or " "
    for delimiter in state.delimiters[known:]:
        if source[start] != "_":
            delimiter.open |= verbatim.is_cjk(before) and not after.isspace()
            delimiter.close |= verbatim.is_cjk(after) and not before.isspace()
        if source[start] != "~":
            delimiter.open &= verbatim.may_open(source, start, end)
            delimiter.close &= verbatim.may_close(source, start, end)
    return True
