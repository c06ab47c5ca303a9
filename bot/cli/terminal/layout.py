"""Lays out Markdown's blocks as lines for a terminal. A link is always followed by its address."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from threadesk.adapters.runtime.jsontext import Json

_RULE_WIDTH = 72
_GAP = "  "  # between a table's columns
_STYLES = {"bold": "bold", "italic": "italic", "strike": "strike", "code": "cyan", "mark": "dim"}
_CODE_STYLES = {
    "comment": "dim",
    "keyword": "bright_blue",
    "string": "yellow",
    "number": "bright_blue",
    "name": "bright_green",
    "added": "green",
    "removed": "red",
}


@dataclass(frozen=True)
class Layout:
    console: Console
    inert: Callable[[str], str]  # applied again after parsing, since an entity can stand for a control character

    def lines(self, blocks: list[Json], width: int, *, spaced: bool = True) -> list[Text]:
        lines: list[Text] = []
        for block in blocks:
            if lines and spaced:
                lines.append(Text())
            lines += self._block(block, width)
        return lines

    def _block(self, block: Json, width: int) -> list[Text]:
        match block["type"]:
            case "heading":
                return _split(self._text(block["leaves"], "bold underline" if block["level"] == 1 else "bold"))
            case "list":
                return [line for item in block["items"] for line in self._item(item, width)]
            case "quote":
                return [Text.assemble(("│ ", "dim"), line) for line in self.lines(block["blocks"], width - 2)]
            case "table":
                return self._table(block, width)
            case "code":
                code = Text.assemble(*((text, _CODE_STYLES.get(kind, "")) for kind, text in block["pieces"]))
                return [_rule(width, block["caption"]), *_split(code), _rule(width)]
            case "rule":
                return [_rule(width)]
            case _:
                return _split(self._text(block["leaves"]))

    def _text(self, leaves: list[Json], style: str = "") -> Text:
        text = Text(style=style)
        for leaf in leaves:
            words = leaf.get("text", "")
            if "url" in leaf:
                words = f"{words} ({leaf['url']})" if words else leaf["url"]
            styles = leaf.get("style", {})
            if "strike" in styles and not self.console.is_terminal:  # or what was struck out would read as said
                words = f"~~{words}~~"
            text.append(self.inert(words), " ".join(_STYLES[name] for name in styles))
        return text

    def _item(self, item: Json, width: int) -> list[Text]:
        marker = "• " if item["number"] is None else f"{item['number']}. "
        first, *rest = self.lines(item["blocks"], width - len(marker), spaced=False) or [Text()]
        indent = " " * len(marker)
        return [Text.assemble(marker, first), *(Text.assemble(indent, line) for line in rest)]

    def _table(self, table: Json, width: int) -> list[Text]:
        head, *body = table["rows"]
        rows = [[self._text(cell, "bold") for cell in head], *([self._text(cell) for cell in row] for row in body)]
        widths = [0] * max(map(len, rows))
        for row in rows:
            for column, cell in enumerate(row):
                widths[column] = max(widths[column], cell.cell_len)
        if sum(widths) + len(_GAP) * (len(widths) - 1) > width:
            return _records(rows)
        sides = table["alignments"] + ["left"] * (len(widths) - len(table["alignments"]))
        lines = [Text(_GAP).join(map(_padded, row, widths, sides)) for row in rows]
        lines.insert(1, Text(_GAP.join("─" * each for each in widths), "dim"))
        for line in lines:
            line.rstrip()
        return lines


def _split(text: Text) -> list[Text]:
    return list(text.split("\n", allow_blank=True))


def _rule(width: int, caption: str = "") -> Text:
    start = f"── {caption} " if caption else ""
    return Text(start.ljust(min(width, _RULE_WIDTH), "─"), "dim")


def _padded(cell: Text, width: int, side: str) -> Text:
    gap = width - cell.cell_len
    left = {"left": 0, "center": gap // 2, "right": gap}[side]
    return Text.assemble(" " * left, cell, " " * (gap - left))


def _records(rows: list[list[Text]]) -> list[Text]:
    """A table that is too wide, with a line for each cell: wrapping its columns would break addresses apart."""
    head, *body = rows
    if not body or any(heading.cell_len > _RULE_WIDTH for heading in head):  # too long to repeat for every row
        return [Text(" | ").join(row) for row in rows]
    lines = []
    for row in body:
        lines.append(Text())
        for column, cell in enumerate(row):
            lines.append(Text.assemble(head[column], ": ", cell) if column < len(head) else cell)
    return lines[1:]
