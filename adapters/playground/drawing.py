"""Puts messages and views in the form that the page draws."""

from typing import Any

from threadesk.adapters.playground import mrkdwn
from threadesk.adapters.playground.reading import attachment_blocks, visible_blocks
from threadesk.adapters.runtime.jsontext import Json


def drawable(message: Json) -> Json:
    """The message with blocks for itself and for each attachment, and with its text as it was typed."""
    own_blocks = visible_blocks(message | {"attachments": []})
    attachments = [
        attachment | {"blocks": without_mrkdwn(attachment_blocks(attachment))}
        for attachment in message.get("attachments", ())
    ]
    typed = mrkdwn.as_typed(message["text"])
    return message | {"blocks": without_mrkdwn(own_blocks), "attachments": attachments, "typed": typed}


def without_mrkdwn(value: Any) -> Any:
    """Swaps mrkdwn for rich_text, so that the page needs no parser of its own."""
    if isinstance(value, list):
        return [without_mrkdwn(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") in ("mrkdwn", "markdown"):
        return mrkdwn.parse(value["text"])
    return {key: without_mrkdwn(item) for key, item in value.items()}
