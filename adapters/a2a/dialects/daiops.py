"""daiops: approvals and secrets that are answered by a POST of their own, and a time budget on each message."""

import json
import re
from urllib.parse import quote

from threadesk.adapters.a2a.dialects.base import Callback, Dialect
from threadesk.adapters.a2a.prompt import Answer, Prompt
from threadesk.adapters.a2a.reading import last_words, result
from threadesk.adapters.a2a.types import Json, Message, Task
from threadesk.config.peers import Interrupts

_SECONDS_PER_TURN = 7.5  # as in daiops's own example: six turns in 45 seconds
_STILL_PROCESSING = re.compile(r"아직\s*처리\s*중|still[\s_-]*processing", re.IGNORECASE)
_SIGNAL_LENGTH = 200  # a longer text is an answer that happens to use the words


def read(task: Task) -> Prompt | None:
    asked = task.message.metadata if task.message else {}
    kind = asked.get("kind")
    url = asked.get("secret_url" if kind == "secret" else "decide_url")
    if kind not in ("approval", "secret") or not (url or "approval_id" in asked or "key_name" in asked):
        return None
    text, key = last_words(task), str(asked.get("key_name") or "")
    if key not in text:
        text = f"{text}\n\n`{key}`".strip()
    ref = {"id": asked.get("approval_id"), "url": str(url or ""), "key_name": key}
    return Prompt(dialect="daiops", kind="secret" if kind == "secret" else "approval", text=text, ref=ref)


class DaiopsDialect(Dialect):
    name = "daiops"

    def read(self, task: Task, interrupts: Interrupts) -> Prompt | None:
        return read(task)

    def answer(self, prompt: Prompt, answer: Answer, envelope: Message, secret: str | None) -> Callback:
        return Callback(prompt.ref["url"], reply(prompt, answer, secret), confidential=bool(secret))


def reply(prompt: Prompt, answer: Answer, secret: str | None) -> Json:
    """The body to POST to `prompt.ref["url"]`. Only an explicit yes allows or provides."""
    if prompt.kind != "secret":
        return {"decision": "allow" if answer.approved is True else "deny"}
    if answer.approved is False:
        return {"action": "skip"}
    if not secret:
        raise ValueError("a secret that is not skipped needs its value")
    return {"action": "provide", "value": secret}


def budget(within: float | None, max_turns: int | None) -> Json:
    """What goes beside the message in `params`. daiops reads zero as no limit, so nothing is rounded down to it."""
    if not within:
        return {"max_turns": max_turns} if max_turns else {}
    turns = max_turns or max(1, round(within / _SECONDS_PER_TURN))
    return {"max_response_seconds": max(1, int(within)), "max_turns": turns}


def events_url(endpoint: str, task_id: str) -> str:
    return f"{endpoint.rstrip('/').removesuffix('a2a')}sessions/{quote(task_id, safe='')}/events"


def says_wait(text: str) -> bool:
    return len(text) < _SIGNAL_LENGTH and bool(_STILL_PROCESSING.search(text))


def may_go_on(task: Task) -> bool:
    """An end that may only be the "still processing" signal, whose shape daiops does not document."""
    marks = json.dumps(task.message.metadata, ensure_ascii=False) if task.message else ""
    return task.state in ("completed", "failed") and (says_wait(result(task)) or says_wait(marks))
