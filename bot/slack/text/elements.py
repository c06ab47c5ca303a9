"""The rich_text shapes. Slack reads no markup in their text elements, so these need no escaping."""

from threadesk.bot.present.markdown.inline import Node as Node
from threadesk.bot.present.markdown.inline import plain as plain

SECTION = "rich_text_section"
LIST = "rich_text_list"
QUOTE = "rich_text_quote"
PREFORMATTED = "rich_text_preformatted"


def group(kind: str, elements: list[Node]) -> Node:
    """A rich_text block, or one of its parts, that holds these elements."""
    return {"type": kind, "elements": elements}


def literal(text: str) -> list[Node]:
    """Blocks that show the text exactly as it is."""
    return [group("rich_text", [group(SECTION, [plain(text)])])] if text else []
