"""A message as a person meets it: its text, its buttons, whom it notifies."""

import re

from threadesk.adapters.playground import mrkdwn
from threadesk.adapters.playground.model import NAMES, handle, walk
from threadesk.adapters.runtime.jsontext import Json

_PINGS = {"user": "<@{user_id}>", "usergroup": "<!subteam^{usergroup_id}>", "broadcast": "<!{range}>"}
_LINES = ("rich_text_section", "rich_text_preformatted", "rich_text_quote")


def visible_blocks(message: Json) -> list[Json]:
    """Slack shows the top-level text only when there are no blocks."""
    blocks = message.get("blocks") or [mrkdwn.parse(message.get("text", ""))]
    return [*blocks, *(block for each in message.get("attachments", ()) for block in _attached(each))]


def _attached(attachment: Json) -> list[Json]:
    lines = [attachment[key] for key in ("pretext", "title", "text") if attachment.get(key)]
    lines += [f"{field.get('title', '')}: {field.get('value', '')}" for field in attachment.get("fields", ())]
    return attachment.get("blocks") or [mrkdwn.parse("\n".join(lines) or attachment.get("fallback", ""))]


def shown(message: Json) -> str:
    """The text a person sees, with the content of attached files and without button labels."""
    files = [f"{file['name']}\n{file.get('preview', '')}" for file in message.get("files", [])]
    return _stack([*map(_text, visible_blocks(message)), *files])


def _stack(parts: list[str]) -> str:
    parts = [part for part in parts if part]
    return "".join(part if part.endswith("\n") else part + "\n" for part in parts[:-1]) + "".join(parts[-1:])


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
            return f"@{handle(node['usergroup_id'])}"
        case "channel":
            return f"#{node['channel_id']}"
        case "emoji":
            return f":{node['name']}:"
        case "date":
            return str(node.get("fallback") or node["timestamp"])
        case "button":
            return ""
        case kind if kind in _LINES:
            return "".join(map(_text, node["elements"]))
    children = [node[key] for key in ("text", "label") if key in node]
    children += [*node.get("fields", []), *node.get("elements", [])]
    children += [cell for row in node.get("rows", []) for cell in row]
    return _stack([child if isinstance(child, str) else _text(child) for child in children])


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
    found = [mrkdwn.token(body) for body in mrkdwn.TOKEN.findall(message.get("text", ""))]
    for node in walk(message.get("blocks", [])):
        found.append(node)
        if node.get("type") in ("mrkdwn", "markdown"):
            found += map(mrkdwn.token, mrkdwn.TOKEN.findall(node["text"]))
        if node.get("type") == "mrkdwn" and not node.get("verbatim"):
            for bare in re.findall(r"(?<![\w<])@\w+", node["text"]):
                found += map(mrkdwn.token, mrkdwn.TOKEN.findall(mrkdwn.encode(bare)))
    return list(dict.fromkeys(_PINGS[node["type"]].format_map(node) for node in found if node.get("type") in _PINGS))
