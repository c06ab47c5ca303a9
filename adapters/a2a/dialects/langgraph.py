"""LangGraph's interrupts, from its own server or from our host: bare ones, and those of LangChain's middleware."""

from dataclasses import replace

from threadesk.adapters.a2a.dialects import langchain
from threadesk.adapters.a2a.dialects.base import Cancellation, Dialect
from threadesk.adapters.a2a.dialects.interrupts import (
    approval_of,
    as_value,
    interrupt_call,
    meanings,
    questions_of,
    response_to,
    typed_answers,
    unanswered,
)
from threadesk.adapters.a2a.forms.entries import EntryError
from threadesk.adapters.a2a.forms.untrusted import as_object, as_text
from threadesk.adapters.a2a.prompt import Answer, CallDecision, PromptContent, ToolCall, decisions
from threadesk.adapters.a2a.types import INTERRUPT, THREADESK, Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts


class LangGraphDialect(Dialect):
    """`ref["actions"]` gives, for each call of the middleware's, its interrupt and the decisions that it allows."""

    name = "langgraph"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        pending = _pending(task)
        if not pending:
            return None
        calls: list[ToolCall] = []
        actions: Json = {}
        for interrupt_id, interrupt in pending.items():
            found = langchain.read_actions(interrupt)
            calls += [call for call, _ in found] or [interrupt_call(interrupt_id, "", interrupt.get("value"))]
            actions |= {call.id: {"interrupt": interrupt_id, "allowed": allowed} for call, allowed in found}

        def is_question(call: ToolCall) -> bool:
            return call.takes_answer if call.id in actions else interrupts.kind == "question"

        ref = {"values": {key: each.get("value") for key, each in pending.items()}, "actions": actions}
        if all(map(is_question, calls)):
            return questions_of(self.name, calls, ref)
        takes_comment = all(call.id in actions for call in calls)
        return approval_of(self.name, calls, ref | meanings(interrupts, yes=True), takes_comment=takes_comment)

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        if answer.approved and _resume_values(prompt, answer) is None:
            return {"": EntryError("not_allowed")}
        return unanswered(prompt, answer)

    def answer(
        self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None
    ) -> Message | Cancellation:
        values = _resume_values(prompt, answer)
        if values is None:  # a tool that allows no rejection
            return Cancellation()
        return replace(envelope, parts=(Part(data={"resume": values}),))


def _pending(task: Task) -> Json:
    """Each interrupt that waits, by id. They are sorted, since a stream and a snapshot may list them otherwise."""
    status_parts = task.message.parts if task.message else ()
    parts = [part for part in status_parts if part.metadata.get(THREADESK) == INTERRUPT[THREADESK]]
    artifacts = [artifact for artifact in task.artifacts.values() if artifact.name == "Interrupt"]
    if artifacts and not parts:
        parts = list(artifacts[-1].parts)
    interrupts = [as_object(part.data) for part in parts]
    if not all(as_text(each.get("id")) for each in interrupts):
        return {}
    return {each["id"]: each for each in sorted(interrupts, key=lambda each: each["id"])}


def _resume_values(prompt: PromptContent, answer: Answer) -> Json | None:
    """What each interrupt returns, by id. None when the middleware does not allow one of the decisions."""
    actions = prompt.ref["actions"]
    values: Json = {}
    for call, decision in _decided(prompt, answer):
        if call.id not in actions:
            is_approval = prompt.kind == "approval"
            values[call.id] = response_to(decision, prompt.ref) if is_approval else as_value(decision.text)
            continue
        written = langchain.write_decision(call, decision, actions[call.id]["allowed"])
        if written is None:
            return None
        interrupt_id = actions[call.id]["interrupt"]
        if langchain.is_per_call(prompt.ref["values"][interrupt_id]):
            values[interrupt_id] = written
        else:
            values.setdefault(interrupt_id, {"decisions": []})["decisions"].append(written)
    return values


def _decided(prompt: PromptContent, answer: Answer) -> list[tuple[ToolCall, CallDecision]]:
    if prompt.kind == "approval":
        return decisions(prompt, answer)
    typed = typed_answers(prompt, answer)
    return [(ToolCall(id=each, name=""), CallDecision(approved=True, text=text)) for each, text in typed.items()]
