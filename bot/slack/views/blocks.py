"""Block Kit pieces, and catalogue sentences made safe for Slack."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.records import Thread
from threadesk.bot.present.sentences import Notation, Sentence
from threadesk.bot.slack.client.people import is_slack_id
from threadesk.bot.slack.text import escape
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import is_group

_VALUE_LENGTH = 300  # escaping can make a value five times as long, and a text object holds 3,000
_MOST_MENTIONS = 30
_LABEL_LENGTH = 75
_BUTTONS_PER_BLOCK = 25


def shorten(text: str, length: int) -> str:
    """The text on one line, and within the length."""
    text = " ".join(text[: length * 4].split())
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _moment(seconds: float) -> str:
    """A token that Slack shows in each reader's time zone."""
    fallback = f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
    return f"<!date^{int(seconds)}^{{date_short}} {{time}}|{fallback}>"


def _mention(who: str) -> str:
    if not is_slack_id(who):
        return escape(who)
    return f"<!subteam^{escape(who)}>" if is_group(who) else f"<@{escape(who)}>"


def _mentions(people: Sequence[str]) -> str:
    return ", ".join(map(_mention, people[:_MOST_MENTIONS])) or "-"


_MRKDWN = Notation(_mentions, _moment, lambda value: escape(shorten(str(value), _VALUE_LENGTH)))


def written(line: Sentence, language: Language) -> str:
    """A sentence as mrkdwn. People and moments become Slack's own tokens; every other value stays text."""
    return line.written(language, _MRKDWN)


def sentence(key: str, language: Language, /, **values: object) -> str:
    return written(Sentence(key, values), language)


def thread_link(workspace_url: str, thread: Thread, language: Language) -> str:
    url = f"{workspace_url.rstrip('/')}/archives/{thread.channel}"
    if thread.root:
        url += f"/p{thread.root.replace('.', '')}"
    return f"<{url}|{say('slack.open_thread', language)}>"


def plain(text: str) -> Json:
    return {"type": "plain_text", "text": text}


def label(text: str) -> Json:
    """The text of a button or an option."""
    return plain(shorten(text, _LABEL_LENGTH) or "…")


def _mrkdwn(text: str) -> Json:
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def section(text: str, **extra: Json) -> Json:
    return {"type": "section", "text": _mrkdwn(text), **extra}


def context(text: str) -> Json:
    return {"type": "context", "elements": [_mrkdwn(text)]}


def button(action: str, text: str, style: str = "", **value: object) -> Json:
    """A button. `action` is a verb, with a suffix after a colon where a block repeats it."""
    element = {"type": "button", "action_id": f"desk:{action}", "text": label(text), "value": json.dumps(value)}
    if style:
        element["style"] = style
    return element


def actions(buttons: list[Json]) -> list[Json]:
    """As many blocks as the buttons need."""
    starts = range(0, len(buttons), _BUTTONS_PER_BLOCK)
    return [{"type": "actions", "elements": buttons[start : start + _BUTTONS_PER_BLOCK]} for start in starts]
