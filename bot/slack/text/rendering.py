"""Agent Markdown to rich_text. Slack's parts do not nest, so the tree is laid out flat."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from threadesk.bot.slack.text.elements import LIST, PREFORMATTED, QUOTE, SECTION, Node, group, literal, plain
from threadesk.bot.slack.text.inline import leaves, merged
from threadesk.bot.slack.text.parser import parser
from threadesk.bot.slack.text.tables import aligned

RULE = "─" * 20

_MARKUP = re.compile(r"[\n\r\0*_~`\[<&\\]|://")
_BLOCK_START = re.compile(r"[\s#>+-]|\d+[.)](?:\s|$)")


def markdown(text: str) -> list[Node]:
    """Blocks that show the Markdown. They hold only text and links, so they mention nobody."""
    text = text.rstrip()
    if not _MARKUP.search(text) and not _BLOCK_START.match(text):
        return literal(text)
    layout = _Layout()
    for token in parser().parse(text):
        layout.read(token)
    for part in layout.parts:
        for holder in part["elements"] if part["type"] == LIST else [part]:
            holder["elements"] = merged(holder["elements"])
    return [group("rich_text", layout.parts)] if layout.parts else literal(text)


@dataclass
class _Level:
    """An open list, and its current item."""

    ordered: bool
    written: str = ""
    number: int = 0
    marker: str = ""  # Set until the item has been shown.
    item: Node | None = None


class _Layout:
    def __init__(self) -> None:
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
                level = self.levels[-1]
                if level.ordered:
                    # "1. 1. 1." counts up; any other number stays as it was written.
                    level.number = level.number + 1 if token.info == level.written else int(token.info)
                level.written, level.marker, level.item = token.info, token.info + token.markup, None
            case "list_item_close":
                self._show_marker()
            case "fence" | "code_block":
                code, info = token.content.removesuffix("\n"), token.info.strip()
                if info and not (code and re.fullmatch(r"[A-Za-z0-9+#-]{1,20}", info)):
                    self._prose([plain(info)])  # More than the name of a language.
                self._code(code)
            case "table":
                self._code(aligned(token.content))
            case "hr":
                self._prose([plain(RULE)])

    def _prose(self, nodes: list[Node]) -> None:
        if not nodes:
            return
        level = self.levels[-1] if self.levels else None
        last = self.parts[-1] if self.parts else {}
        item = level.item if level else None
        if level and level.marker:
            self._item(level, nodes)
        elif item and last["elements"][-1] is item and bool(self.quotes) == ("border" in last):
            item["elements"] += plain("\n"), *nodes
        else:
            self._paragraph(nodes, "\n\n")

    def _paragraph(self, nodes: list[Node], gap: str) -> None:
        kind = QUOTE if self.quotes else SECTION
        if self.parts and self.parts[-1]["type"] == kind:
            self.parts[-1]["elements"] += plain(gap), *nodes
        else:
            self.parts.append(group(kind, nodes))

    def _item(self, level: _Level, nodes: list[Node]) -> None:
        marker, level.marker = level.marker, ""
        if not nodes or (level.ordered and level.number == 0):
            # Slack has no empty item and none numbered 0; "42." may be the whole answer.
            label = plain(f"{marker} " if nodes else marker)
            self._paragraph([label, *nodes], "\n")
            return
        level.item = group(SECTION, nodes)
        shape: Node = {"style": "ordered" if level.ordered else "bullet", "indent": len(self.levels) - 1}
        last = self.parts[-1] if self.parts else {}
        if (
            shape.items() <= last.items()
            and bool(self.quotes) == ("border" in last)
            and (not level.ordered or last.get("offset", 0) + len(last["elements"]) + 1 == level.number)
        ):
            last["elements"].append(level.item)
            return
        if level.number > 1:
            shape["offset"] = level.number - 1
        self._add(group(LIST, [level.item]) | shape)

    def _show_marker(self) -> None:
        if self.levels and self.levels[-1].marker:
            self._item(self.levels[-1], [])

    def _code(self, code: str) -> None:
        if code:
            self._show_marker()
            self._add(group(PREFORMATTED, [plain(code)]))

    def _add(self, part: Node) -> None:
        self.parts.append(part | {"border": 1} if self.quotes else part)
