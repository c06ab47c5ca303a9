"""Block Kit pieces, and catalogue sentences made safe for Slack."""

import json
from datetime import UTC, datetime

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.records import LOCAL, Thread
from threadesk.bot.core.wording import MOMENTS
from threadesk.bot.slack.text import escape
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import is_group

_VALUE_LENGTH = 300  # escaping can make a value five times as long, and a text object holds 3,000
_PEOPLE = ("user", "bot")


def shorten(text: str, length: int) -> str:
    text = " ".join(text[: length * 4].split())
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _moment(seconds: float) -> str:
    """Slack shows it in each reader's time zone."""
    fallback = f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
    return f"<!date^{int(seconds)}^{{date_short}} {{time}}|{fallback}>"


def _mention(who: str) -> str:
    if who.startswith(f"{LOCAL}:"):
        return escape(who)
    return f"<!subteam^{escape(who)}>" if is_group(who) else f"<@{escape(who)}>"


def _inert(name: str, value: object, language: Language) -> str:
    if name in _PEOPLE:
        return ", ".join(map(_mention, value[:30] if isinstance(value, list | tuple) else [str(value)])) or "-"
    if name == "meter":
        return say(f"run.meter_{value}", language)
    if name in MOMENTS and isinstance(value, float):
        return _moment(value)
    return escape(shorten(str(value), _VALUE_LENGTH))


def sentence(key: str, language: Language, /, **values: object) -> str:
    """As mrkdwn. People and moments become Slack's own tokens; every other value stays text."""
    return say(key, language, **{name: _inert(name, value, language) for name, value in values.items()})


def thread_link(workspace_url: str, thread: Thread, language: Language) -> str:
    path = f"archives/{thread.channel}" + (f"/p{thread.root.replace('.', '')}" if thread.root else "")
    return f"<{workspace_url.rstrip('/')}/{path}|{say('slack.open_thread', language)}>"


def plain(text: str) -> Json:
    return {"type": "plain_text", "text": text}


def _mrkdwn(text: str) -> Json:
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def section(text: str, **extra: Json) -> Json:
    return {"type": "section", "text": _mrkdwn(text), **extra}


def context(text: str) -> Json:
    return {"type": "context", "elements": [_mrkdwn(text)]}


def button(action: str, label: str, style: str = "", **value: object) -> Json:
    """`action` is a verb, with a suffix after a colon where a block repeats it."""
    element = {"type": "button", "action_id": f"desk:{action}", "text": plain(shorten(label, 75) or "…")}
    return element | {"value": json.dumps(value)} | ({"style": style} if style else {})


def actions(buttons: list[Json]) -> list[Json]:
    return [{"type": "actions", "elements": buttons[start : start + 25]} for start in range(0, len(buttons), 25)]
