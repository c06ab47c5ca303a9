"""Markdown tables as aligned text. Slack takes one table block a message, and only a small one."""

import re

from rich.cells import cell_len

from threadesk.bot.slack.text.elements import Node
from threadesk.bot.slack.text.inline import leaves
from threadesk.bot.slack.text.parser import parser

# One long cell must not pad every other row.
MAX_PADDED_WIDTH = 40


def aligned(source: str) -> str:
    """The table's source, with its columns padded to line up in a fixed-width font."""
    head, rule, *body = (_cells(line) for line in source.split("\n"))
    rows = [[_shown(cell) for cell in row] for row in (head, *body)]
    widths = [1] * max(map(len, rows))
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], min(cell_len(cell), MAX_PADDED_WIDTH))
    rule += [""] * (len(widths) - len(rule))
    lines = [" | ".join(map(_padded, row, widths, rule)).rstrip() for row in rows]
    lines.insert(1, "-+-".join("-" * width for width in widths))
    return "\n".join(lines)


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def _shown(cell: str) -> str:
    """A cell's Markdown as plain text."""
    if not re.search(r"[*_~`\[<&\\]", cell):
        return cell
    tokens = parser().parseInline(cell)[0].children or []
    return "".join(map(_leaf_text, leaves(tokens)))


def _leaf_text(leaf: Node) -> str:
    if "text" in leaf and "url" in leaf:
        return f"{leaf['text']} ({leaf['url']})"
    return str(leaf.get("text") or leaf["url"])


def _padded(cell: str, width: int, rule: str) -> str:
    """The cell at its column's width, aligned as the colons of its `rule` say."""
    gap = max(width - cell_len(cell), 0)
    if not rule.endswith(":"):
        left = 0
    elif rule.startswith(":"):
        left = gap // 2
    else:
        left = gap
    return " " * left + cell + " " * (gap - left)
