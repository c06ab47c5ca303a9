"""Agent Markdown to rich_text. Slack's parts do not nest, so the tree is laid out flat."""

import re
from dataclasses import dataclass
from itertools import groupby

from markdown_it.token import Token

from threadesk.bot.present.markdown.inline import leaves, merged
from threadesk.bot.present.markdown.parser import parser
from threadesk.bot.slack.text.elements import LIST, PREFORMATTED, QUOTE, SECTION, Node, group, literal, plain
from threadesk.bot.slack.text.tables import aligned, table_block

RULE = "─" * 20

_MARKUP = re.compile(r"[\n\r\0*_~`\[<&\\]|://")
_LANGUAGE = re.compile(r"[A-Za-z0-9+#-]{1,20}")
_LANGUAGE_NAMES = {
    "c#": "csharp",
    "c++": "cpp",
    "js": "javascript",
    "md": "markdown",
    "py": "python",
    "rb": "ruby",
    "sh": "bash",
    "ts": "typescript",
    "yml": "yaml",
}
_BLOCK_START = re.compile(r"[\s#>+-]|\d+[.)](?:\s|$)")


def markdown(text: str, *, native: bool = False, tables: bool = True) -> list[Node]:
    """Blocks that show the Markdown. They hold only text and links, so they mention nobody.

    With `native`, code has its language, and tables are table blocks unless `tables` is off.
    """
    text = text.rstrip()
    if not _MARKUP.search(text) and not _BLOCK_START.match(text):
        return literal(text)
    layout = _Layout(languages=native, tables=native and tables)
    for token in parser().parse(text):
        layout.read(token)
    blocks: list[Node] = []
    for is_table, parts in groupby(layout.parts, lambda part: part["type"] == "table"):
        if is_table:
            blocks += parts
        else:
            blocks.append(group("rich_text", [_tidied(part) for part in parts]))
    return blocks or literal(text)


def _tidied(part: Node) -> Node:
    containers = part["elements"] if part["type"] == LIST else [part]
    for container in containers:
        container["elements"] = merged(container["elements"])
    return part


@dataclass
class _Level:
    """An open list, and its current item."""

    ordered: bool
    written: str = ""  # The item's number as the author wrote it.
    number: int = 0
    marker: str = ""  # Set until the item has been shown.
    item: Node | None = None

    def start_item(self, token: Token) -> None:
        if self.ordered:
            # "1. 1. 1." counts up; any other number stays as it was written.
            self.number = self.number + 1 if token.info == self.written else int(token.info)
        self.written = token.info
        self.marker = token.info + token.markup
        self.item = None


class _Layout:
    """Reads block tokens in order, and collects the parts of rich_text, with the table blocks between them."""

    def __init__(self, *, languages: bool, tables: bool) -> None:
        self.languages = languages
        self.tables = tables
        self.parts: list[Node] = []
        self.levels: list[_Level] = []
        self.quotes = 0
        self.in_heading = False

    def read(self, token: Token) -> None:
        match token.type:
            case "inline":
                self._prose(leaves(token.children or [], bold=self.in_heading))
            case "heading_open" | "heading_close":
                self.in_heading = token.nesting > 0
            case "blockquote_open" | "blockquote_close":
                self.quotes += token.nesting
            case "bullet_list_open" | "ordered_list_open":
                self._show_marker()
                self.levels.append(_Level(ordered=token.tag == "ol"))
            case "bullet_list_close" | "ordered_list_close":
                self.levels.pop()
            case "list_item_open":
                self.levels[-1].start_item(token)
            case "list_item_close":
                self._show_marker()
            case "fence" | "code_block":
                self._fence(token)
            case "table":
                self._table(token.content)
            case "hr":
                self._prose([plain(RULE)])

    def _fence(self, token: Token) -> None:
        code = token.content.removesuffix("\n")
        info = token.info.strip()
        if info and not (code and _LANGUAGE.fullmatch(info)):
            self._prose([plain(info)])  # More than the name of a language.
            info = ""
        language = _LANGUAGE_NAMES.get(info.lower(), info.lower())
        self._code(code, language if self.languages else "")

    def _table(self, source: str) -> None:
        is_nested = self.levels or self.quotes  # a block cannot stand in a list or a quote
        block = table_block(source) if self.tables and not is_nested else None
        if block:
            self.parts.append(block)
        else:
            self._code(aligned(source))

    def _prose(self, nodes: list[Node]) -> None:
        if not nodes:
            return
        level = self.levels[-1] if self.levels else None
        if level and level.marker:
            self._item(level, nodes)
        elif level and level.item and self._ends_with(level.item):
            level.item["elements"] += [plain("\n"), *nodes]
        else:
            self._paragraph(nodes, "\n\n")

    def _ends_with(self, item: Node) -> bool:
        """Whether nothing has come after this list item, so that more text can join it."""
        last = self.parts[-1]
        return last["elements"][-1] is item and self._same_quoting(last)

    def _same_quoting(self, part: Node) -> bool:
        return bool(self.quotes) == ("border" in part)

    def _paragraph(self, nodes: list[Node], gap: str) -> None:
        kind = QUOTE if self.quotes else SECTION
        if self.parts and self.parts[-1]["type"] == kind:
            self.parts[-1]["elements"] += [plain(gap), *nodes]
        else:
            self.parts.append(group(kind, nodes))

    def _item(self, level: _Level, nodes: list[Node]) -> None:
        marker = level.marker
        level.marker = ""
        if not nodes or (level.ordered and level.number == 0):
            # Slack has no empty item and none numbered 0; "42." may be the whole answer.
            label = plain(f"{marker} " if nodes else marker)
            self._paragraph([label, *nodes], "\n")
            return
        level.item = group(SECTION, nodes)
        shape: Node = {"style": "ordered" if level.ordered else "bullet", "indent": len(self.levels) - 1}
        if self._continues_last_list(level, shape):
            self.parts[-1]["elements"].append(level.item)
            return
        if level.number > 1:
            shape["offset"] = level.number - 1
        self._add(group(LIST, [level.item]) | shape)

    def _continues_last_list(self, level: _Level, shape: Node) -> bool:
        if not self.parts:
            return False
        last = self.parts[-1]
        has_shape = shape.items() <= last.items()
        if not has_shape or not self._same_quoting(last):
            return False
        next_number: int = last.get("offset", 0) + len(last["elements"]) + 1
        return not level.ordered or level.number == next_number

    def _show_marker(self) -> None:
        """Show the current item's bullet or number alone, if no text has carried it yet."""
        if self.levels and self.levels[-1].marker:
            self._item(self.levels[-1], [])

    def _code(self, code: str, language: str = "") -> None:
        if code:
            self._show_marker()
            part = group(PREFORMATTED, [plain(code)])
            self._add(part | {"language": language} if language else part)

    def _add(self, part: Node) -> None:
        self.parts.append(part | {"border": 1} if self.quotes else part)
