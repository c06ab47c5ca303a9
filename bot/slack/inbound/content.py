"""All the words of a message. An app may put them in its text, its blocks or its attachments."""

from collections.abc import Iterator

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.text import typed


def content(message: Json, bot_user: str) -> str:
    blocks = message.get("blocks") or ()
    pieces = [piece for block in blocks for piece in _block(block, bot_user)]
    text = _mrkdwn(message.get("text"), bot_user)
    was_composed = any(block.get("type") == "rich_text" for block in blocks)  # so that its text is only a copy
    if not was_composed and text not in "\n".join(pieces):
        pieces.insert(0, text)
    for attachment in message.get("attachments") or ():
        pieces += _attachment(attachment, bot_user)
    return "\n".join(filter(None, pieces)).rstrip()


def _mrkdwn(text: object, bot_user: str) -> str:
    return typed({"text": str(text or "")}, bot_user)


def _block(node: Json, bot_user: str) -> Iterator[str]:
    match node.get("type"):
        case "rich_text":
            yield typed({"blocks": [node]}, bot_user)
        case "mrkdwn" | "plain_text" | "markdown" | "raw_text":
            yield _mrkdwn(node.get("text"), bot_user)
        case "table":
            for row in node.get("rows") or ():
                yield " | ".join("".join(_block(cell or {}, bot_user)) for cell in row)
        case "section" | "header" | "context":
            children = (node.get("text") or {}, *(node.get("fields") or ()), *(node.get("elements") or ()))
            for child in children:
                yield from _block(child, bot_user)


def _attachment(attachment: Json, bot_user: str) -> list[str]:
    title = attachment.get("title")
    if title and attachment.get("title_link"):
        title = f"{title} ({attachment['title_link']})"
    lines = [attachment.get("pretext"), title, attachment.get("text")]
    for field in attachment.get("fields") or ():
        lines.append(": ".join(str(field[key]) for key in ("title", "value") if field.get(key) not in (None, "")))
    pieces = [_mrkdwn(line, bot_user) for line in lines]
    pieces += [piece for block in attachment.get("blocks") or () for piece in _block(block, bot_user)]
    return pieces if any(pieces) else [_mrkdwn(attachment.get("fallback"), bot_user)]
