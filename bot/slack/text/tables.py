"""Markdown tables as Slack's table block, or as aligned text where that cannot hold them."""

import re

from rich.cells import cell_len

from threadesk.bot.present.markdown.inline import leaves
from threadesk.bot.present.markdown.parser import parser
from threadesk.bot.present.markdown.tables import alignment, cells
from threadesk.bot.slack.text.elements import SECTION, Node, group, plain

# One long cell must not pad every other row.
MAX_PADDED_WIDTH = 40
MAX_ROWS = 100
MAX_COLUMNS = 20
MAX_CHARACTERS = 9_000  # of Slack's 10,000, so that the table fits a page
_EMPTY = "\u00a0"  # Slack takes no cell without text
_MARKUP = re.compile(r"[*_~`\[<&\\]|://")


def table_block(source: str) -> Node | None:
    """The table as a block, or None when it is beyond Slack's limits."""
    head, rule, *body = (cells(line) for line in source.split("\n"))
    columns = max(map(len, (head, *body)))
    if len(body) >= MAX_ROWS or columns > MAX_COLUMNS:
        return None
    rows = []
    for row in (head, *body):
        filled = row + [""] * (columns - len(row))
        rows.append([_cell_block(cell, bold=row is head) for cell in filled])
    settings = [{"align": alignment(marks), "is_wrapped": True} for marks in rule]
    block = {"type": "table", "rows": rows, "column_settings": settings}
    return block if len(as_text(block)) <= MAX_CHARACTERS else None


def as_text(table: Node) -> str:
    """A table block as aligned text. It is padded only if it still fits a page then."""
    rows = [[_cell_text(cell) for cell in row] for row in table["rows"]]
    padded = _lined_up(rows, [column["align"] for column in table["column_settings"]])
    return padded if len(padded) <= MAX_CHARACTERS else "\n".join(" | ".join(row) for row in rows)


def aligned(source: str) -> str:
    """The table's source, with its columns padded to line up in a fixed-width font."""
    head, rule, *body = (cells(line) for line in source.split("\n"))
    rows = [[_shown(cell) for cell in row] for row in (head, *body)]
    return _lined_up(rows, [alignment(marks) for marks in rule])


def _lined_up(rows: list[list[str]], alignments: list[str]) -> str:
    widths = [1] * max(map(len, rows))
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], min(cell_len(cell), MAX_PADDED_WIDTH))
    alignments = alignments + ["left"] * (len(widths) - len(alignments))
    lines = [" | ".join(map(_padded, row, widths, alignments)).rstrip() for row in rows]
    lines.insert(1, "-+-".join("-" * width for width in widths))
    return "\n".join(lines)


def _cell_leaves(cell: str, *, bold: bool = False) -> list[Node]:
    if not bold and not _MARKUP.search(cell):
        return [plain(cell)] if cell else []
    return leaves(parser().parseInline(cell)[0].children or [], bold=bold)


def _cell_block(cell: str, *, bold: bool) -> Node:
    elements = _cell_leaves(cell, bold=bold) or [plain(_EMPTY)]
    if len(elements) == 1 and elements[0].keys() == {"type", "text"}:
        return {"type": "raw_text", "text": elements[0]["text"]}
    return group("rich_text", [group(SECTION, elements)])


def _cell_text(cell: Node) -> str:
    if cell["type"] == "raw_text":
        return str(cell["text"]).strip(_EMPTY)
    return "".join(map(_leaf_text, cell["elements"][0]["elements"]))


def _shown(cell: str) -> str:
    """A cell's Markdown as plain text."""
    return "".join(map(_leaf_text, _cell_leaves(cell)))


def _leaf_text(leaf: Node) -> str:
    if leaf["type"] == "channel":
        return f"#{leaf['channel_id']}"
    if "text" in leaf and "url" in leaf:
        return f"{leaf['text']} ({leaf['url']})"
    return str(leaf.get("text") or leaf["url"])


def _padded(cell: str, width: int, side: str) -> str:
    gap = max(width - cell_len(cell), 0)
    left = {"left": 0, "center": gap // 2, "right": gap}[side]
    return " " * left + cell + " " * (gap - left)
