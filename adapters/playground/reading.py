"""A message as a person meets it: its text, its buttons, whom it notifies."""

import re

from threadesk.adapters.playground import mrkdwn
from threadesk.adapters.playground.model import NAMES, group_handle, walk
from threadesk.adapters.runtime.jsontext import Json

_PINGS = {"user": "<@{user_id}>", "usergroup": "<!subteam^{usergroup_id}>", "broadcast": "<!{range}>"}
_TASK_MARKS = {"pending": "○", "in_progress": "◐", "complete": "✓", "error": "✗"}
_LINES = ("rich_text_section", "rich_text_preformatted", "rich_text_quote")


def visible_blocks(message: Json) -> list[Json]:
    """The blocks that a person sees, attachments included. The top-level text shows only when there are no blocks."""
    blocks = list(message.get("blocks") or [mrkdwn.parse(message.get("text", ""))])
    for attachment in message.get("attachments", ()):
        blocks += attachment_blocks(attachment)
    return blocks


def attachment_blocks(attachment: Json) -> list[Json]:
    if attachment.get("message_blocks"):
        return list(attachment["message_blocks"][0]["message"]["blocks"])
    lines = [attachment[key] for key in ("pretext", "title", "text") if attachment.get(key)]
    lines += [f"{field.get('title', '')}: {field.get('value', '')}" for field in attachment.get("fields", ())]
    return attachment.get("blocks") or [mrkdwn.parse("\n".join(lines) or attachment.get("fallback", ""))]


def shown(message: Json) -> str:
    """The text a person sees, with the content of attached files and without button labels."""
    files = [f"{file['name']}\n{file.get('preview', '')}" for file in message.get("files", [])]
    return _stack([*map(_text, visible_blocks(message)), *files])


def _stack(parts: list[str]) -> str:
    """Joins the parts so that each starts on a new line."""
    lines: list[str] = []
    for part in filter(None, parts):
        if lines and not lines[-1].endswith("\n"):
            lines.append("\n")
        lines.append(part)
    return "".join(lines)


def _text(node: Json) -> str:
    match node["type"]:
        case "text" | "plain_text" | "markdown":
            return str(node["text"])
        case "mrkdwn":
            return _text(mrkdwn.parse(node["text"]))
        case "link":
            return str(node.get("text") or node["url"])
        case "user":
            return f"@{NAMES.get(node['user_id'], node['user_id'])}"
        case "broadcast":
            return f"@{node['range']}"
        case "usergroup":
            return f"@{group_handle(node['usergroup_id'])}"
        case "channel":
            return f"#{node['channel_id']}"
        case "emoji":
            return f":{node['name']}:"
        case "date":
            return str(node.get("fallback") or node["timestamp"])
        case "button" | "context_actions":
            return ""
        case "table":
            return "\n".join(" | ".join(row) for row in _cells(node))
        case "plan":
            return _stack([node["title"], *map(_task_text, node.get("tasks", ()))])
        case "task_card":
            return _task_text(node)
        case kind if kind in _LINES:
            return "".join(map(_text, node["elements"]))
    children = [node[key] for key in ("text", "label") if key in node]
    children += [*node.get("fields", []), *node.get("elements", [])]
    return _stack([child if isinstance(child, str) else _text(child) for child in children])


def _task_text(task: Json) -> str:
    notes = [_text(task[name]) for name in ("details", "output") if name in task]
    return _stack([f"{_TASK_MARKS[task['status']]} {task['title']}", *notes])


def _cells(table: Json) -> list[list[str]]:
    return [[_text(cell) for cell in row] for row in table["rows"]]


def tables(message: Json) -> list[list[list[str]]]:
    """The text of each table block, by row and cell."""
    return [_cells(block) for block in visible_blocks(message) if block["type"] == "table"]


def tasks(message: Json) -> list[tuple[str, str]]:
    """The title and status of each task card, whether in a plan or by itself."""
    return [(node["title"], node["status"]) for node in walk(message.get("blocks")) if "task_id" in node]


def find_feedback(message: Json) -> list[tuple[Json, Json]]:
    """Each pair of feedback buttons, after the block that holds it."""
    blocks = [block for block in message.get("blocks", []) if block["type"] == "context_actions"]
    return [(block, element) for block in blocks for element in block["elements"]]


def feedback_buttons(message: Json) -> list[str]:
    """The labels of the feedback buttons, the positive one first."""
    sides = ("positive_button", "negative_button")
    return [element[side]["text"]["text"] for _, element in find_feedback(message) for side in sides]


def find_buttons(message: Json) -> list[tuple[Json, Json]]:
    """Each button, after the block that holds it."""
    return [
        (block, node) for block in message.get("blocks", []) for node in walk(block) if node.get("type") == "button"
    ]


def buttons(message: Json) -> list[str]:
    """The button labels, in order."""
    return [button["text"]["text"] for _, button in find_buttons(message)]


def pings(message: Json) -> list[str]:
    """The live mentions and broadcasts, fallback text included, once each: `<@ULEAD>`, `<!here>`, `<!subteam^S1>`."""
    elements = _tokens(message.get("text", ""))
    for node in walk(message.get("blocks", [])):
        elements.append(node)
        if node.get("type") in ("mrkdwn", "markdown"):
            elements += _tokens(node["text"])
        if node.get("type") == "mrkdwn" and not node.get("verbatim"):
            for bare_mention in re.findall(r"(?<![\w<])@\w+", node["text"]):
                elements += _tokens(mrkdwn.encode(bare_mention))
    found = [_PINGS[element["type"]].format_map(element) for element in elements if element.get("type") in _PINGS]
    return list(dict.fromkeys(found))


def _tokens(text: str) -> list[Json]:
    return [mrkdwn.token(body) for body in mrkdwn.TOKEN.findall(text)]
