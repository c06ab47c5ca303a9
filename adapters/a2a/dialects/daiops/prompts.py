"""Approvals and secrets, which are answered by a POST of their own."""

from threadesk.adapters.a2a.dialects.base import Callback, Dialect
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts

# The runner denies a tool after ten minutes and carries on. Its clock starts before ours.
ANSWER_SECONDS = 9 * 60


def name_pause(task: Task) -> str:
    """Names a pause by its approval id, since daiops need not keep the message's id or time."""
    approval_id = task.message.metadata.get("approval_id") if task.message else None
    return f"approval:{approval_id}" if approval_id else ""


def read(task: Task) -> PromptContent | None:
    asked = task.message.metadata if task.message else {}
    kind = asked.get("kind")
    url = asked.get("secret_url" if kind == "secret" else "decide_url")
    if kind not in ("approval", "secret") or not (url or "approval_id" in asked or "key_name" in asked):
        return None
    text = last_words(task)
    key = str(asked.get("key_name") or "")
    if key not in text:
        text = f"{text}\n\n`{key}`".strip()
    return PromptContent(
        dialect=DaiopsDialect.name,
        kind="secret" if kind == "secret" else "approval",
        text=text,
        answer_within=ANSWER_SECONDS,
        ref={"id": asked.get("approval_id"), "url": str(url or ""), "key_name": key},
    )


def reply(prompt: PromptContent, answer: Answer, secret: str | None) -> Json:
    """The body to POST to `prompt.ref["url"]`. Only an explicit yes allows or provides."""
    if prompt.kind != "secret":
        return {"decision": "allow" if answer.approved is True else "deny"}
    if answer.approved is False:
        return {"action": "skip"}
    if not secret:
        raise ValueError("a secret that is not skipped needs its value")
    return {"action": "provide", "value": secret}


class DaiopsDialect(Dialect):
    name = "daiops"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        return read(task)

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Callback:
        return Callback(prompt.ref["url"], reply(prompt, answer, secret), confidential=bool(secret))
