"""A pause that carries data in no dialect that Threadesk knows. What cannot be told from an approval is one."""

from dataclasses import replace
from typing import Any

from threadesk.adapters.a2a.dialects.base import Cancellation, Dialect
from threadesk.adapters.a2a.dialects.interrupts import as_value
from threadesk.adapters.a2a.forms.calls import call_markdown
from threadesk.adapters.a2a.forms.showing import explained, paragraphs
from threadesk.adapters.a2a.prompt import Answer, PromptContent, ToolCall
from threadesk.adapters.a2a.reading import for_people
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts


class UnknownDataDialect(Dialect):
    name = "data"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        parts = task.message.parts if task.message else _artifact_parts(task)
        if all(part.data is None for part in parts):
            return None
        visible = for_people(parts)
        # Without a message, the artifacts are all there is, and they are shown as the agent's work.
        values = [part.data for part in visible if part.data is not None] if task.message else []
        texts = explained(part for part in visible if part.data is None) if task.message else []
        call = ToolCall(id="data", name="", arguments=_as_arguments(values), takes_answer=True)
        ref = {"asked": values, "yes": interrupts.approve, "no": interrupts.reject}
        if interrupts.kind == "question":
            return PromptContent(
                dialect=self.name, kind="question", text=paragraphs(*texts, call_markdown(call)), ref=ref
            )
        return PromptContent(
            dialect=self.name, kind="approval", text=paragraphs(*texts), calls=(call,), blocks_context=True, ref=ref
        )

    def answer(
        self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None
    ) -> Message | Cancellation:
        if answer.approved is False:
            refusal = prompt.ref["no"]
            return Cancellation() if refusal is None else replace(envelope, parts=(_part(refusal),))
        text = answer.calls[0].text if answer.calls else answer.text
        if text:
            return replace(envelope, parts=(_part(as_value(text)),))
        if prompt.ref["yes"] is not None:
            return replace(envelope, parts=(_part(prompt.ref["yes"]),))
        return replace(envelope, parts=(Part(text="yes"), Part(data={"approved": True})))


def _artifact_parts(task: Task) -> tuple[Part, ...]:
    return tuple(part for artifact in task.artifacts.values() for part in artifact.parts)


def _as_arguments(values: list[Any]) -> Json:
    if len(values) == 1:
        return values[0] if isinstance(values[0], dict) else {"value": values[0]}
    return {"values": values} if values else {}


def _part(value: Any) -> Part:
    return Part(text=value) if isinstance(value, str) else Part(data=value)
