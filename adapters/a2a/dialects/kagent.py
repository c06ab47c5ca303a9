"""kagent's tool approvals and questions: as ADK confirmations up to 0.10, and as an A2A extension from 1.0."""

from dataclasses import replace
from typing import Any

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.dialects.function_calls import CONFIRMATION, FunctionCall, confirmed_call, pending_calls
from threadesk.adapters.a2a.dialects.interrupts import approval_of, unanswered
from threadesk.adapters.a2a.forms.entries import EntryError
from threadesk.adapters.a2a.forms.showing import exactly, explained, paragraphs
from threadesk.adapters.a2a.forms.untrusted import as_list, as_object, as_text
from threadesk.adapters.a2a.prompt import Answer, CallDecision, Field, FieldKind, PromptContent, ToolCall, decisions
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts

URI = "https://kagent.dev/extensions/hitl/v1"
_ASK_USER = "ask_user"
_AGENT_MARK = "__NS__"  # in the name of a tool that is another agent


class KagentDialect(Dialect):
    """Stable kagent. One data part decides all that is pending."""

    name = "kagent_stable"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        confirmations = [each for each in pending_calls(task) if each.name == CONFIRMATION]
        if not confirmations or not _is_from_kagent(task):
            return None
        calls = [call for confirmation in confirmations for call in _confirmed_calls(confirmation)]
        ref = {"confirmations": [each.id for each in confirmations]}
        # kagent takes answers as a yes to every pending call, so only a question that stands alone is asked as one.
        if [call.name for call in calls] == [_ASK_USER]:
            prompt = _question_prompt(self.name, as_list(calls[0].arguments.get("questions")), [], ref)
        else:
            prompt = approval_of(self.name, calls, ref, takes_comment=True)
        sub_agent = as_text(as_object(confirmations[0].confirmation.get("payload")).get("subagent_name"))
        return prompt.model_copy(update={"asked_by": sub_agent, "blocks_context": True})

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        if answer.approved and not all(call.name for call in prompt.calls):
            return {"": EntryError("unreadable")}
        if _is_mixed(answer) and not _can_split(prompt):
            return {"": EntryError("all_or_none")}
        return unanswered(prompt, answer)

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        data: Json
        if prompt.kind != "approval":
            data = {"decision_type": "approve", "ask_user_answers": _answers(prompt, answer)}
        elif answer.calls and _can_split(prompt):
            data = _batch(decisions(prompt, answer))
        elif answer.approved:
            data = {"decision_type": "approve"}
        else:
            reasons = (decision.text for _, decision in decisions(prompt, answer))
            data = {"decision_type": "reject", "rejection_reason": paragraphs(*reasons)}
        return replace(envelope, parts=(Part(data=data),))


def _is_from_kagent(task: Task) -> bool:
    if task.message is None:
        return False
    keys = [*task.message.metadata, *(key for part in task.message.parts for key in part.metadata)]
    return any(key.startswith("kagent") for key in keys)


def _confirmed_calls(confirmation: FunctionCall) -> list[ToolCall]:
    """When a sub-agent asked, its calls are the ones decided on, and the ones whose ids go back."""
    nested = as_list(as_object(confirmation.confirmation.get("payload")).get("hitl_parts"))
    originals = [as_object(as_object(each).get("originalFunctionCall")) for each in nested or [confirmation.args]]
    hint = "" if nested else confirmation.confirmation.get("hint")
    return [confirmed_call(as_text(original.get("id")), original, hint) for original in originals]


def _is_mixed(answer: Answer) -> bool:
    return len({decision.approved for decision in answer.calls}) > 1


def _can_split(prompt: PromptContent) -> bool:
    """kagent approves every call that a batch does not name, so each must have an id that it will look up."""
    ids = {call.id for call in prompt.calls if call.id}
    return len(ids) == len(prompt.calls) and not any(_AGENT_MARK in call.name for call in prompt.calls)


def _batch(decided: list[tuple[ToolCall, CallDecision]]) -> Json:
    return {
        "decision_type": "batch",
        "decisions": {call.id: "approve" if decision.approved else "reject" for call, decision in decided},
        "rejection_reasons": {call.id: decision.text for call, decision in decided if decision.text},
    }


class KagentExtensionDialect(Dialect):
    """kagent 1.0. The request and its answer travel in the message's metadata."""

    name = "kagent"
    extensions = frozenset({URI})

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        # The payload is enough: were a missing `extensions` entry to hide it, an approval would read as a question.
        if task.message is None or URI not in task.message.metadata:
            return None
        given = task.message.metadata[URI]
        request = as_object(given)
        ref = {"request": given}
        texts = explained(task.message.parts)
        if request.get("type") == "ask_user_request":
            prompt = _question_prompt(self.name, as_list(request.get("questions")), texts, ref)
        elif _is_approvable(request):
            calls = [confirmed_call(tool["id"], tool) for tool in _tools(request)]
            prompt = approval_of(self.name, calls, ref, takes_comment=True)
            prompt = prompt.model_copy(update={"text": paragraphs(as_text(request.get("hint")), *texts)})
        else:  # it is shown whole, and can only be rejected
            text = paragraphs(exactly(given), *texts)
            prompt = PromptContent(dialect=self.name, kind="approval", text=text, takes_comment=True, ref=ref)
        return prompt.model_copy(update={"asked_by": as_text(as_object(request.get("nested")).get("subagent_name"))})

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        if answer.approved and not _is_approvable(as_object(prompt.ref["request"])):
            return {"": EntryError("unreadable")}
        return unanswered(prompt, answer)

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        request = as_object(prompt.ref["request"])
        payload: Json
        if prompt.kind == "approval":
            payload = {"type": "tool_approval_response", "approvals": _approvals(request, answer)}
            text = "Approved" if answer.approved else "Rejected"  # for the agent's log; it reads only the payload
        else:
            nested_ids = _tool_ids(request) if request.get("nested") else []
            asker = nested_ids[0] if nested_ids else request.get("id")
            payload = {"type": "ask_user_response", "id": asker, "answers": _answers(prompt, answer)}
            text = "\n".join(", ".join(each["answer"]) for each in payload["answers"])
        metadata = envelope.metadata | {URI: payload}
        return replace(envelope, parts=(Part(text=text),), metadata=metadata, extensions=(URI,))


def _tools(request: Json) -> list[Json]:
    """When a sub-agent asked, its tools are the ones decided on, and the ones whose ids go back."""
    asker = request if request.get("nested") is None else as_object(request["nested"])
    return [as_object(tool) for tool in as_list(asker.get("tools"))]


def _tool_ids(request: Json) -> list[str]:
    return list(dict.fromkeys(tool["id"] for tool in _tools(request) if as_text(tool.get("id"))))


def _is_approvable(request: Json) -> bool:
    tools = _tools(request)
    if request.get("type") != "tool_approval_request" or not 0 < len(tools) == len(_tool_ids(request)):
        return False
    return all(as_text(tool.get("name")) and isinstance(tool.get("args") or {}, dict) for tool in tools)


def _approvals(request: Json, answer: Answer) -> list[Json]:
    ids = _tool_ids(request)
    for_all = CallDecision(approved=answer.approved is True and _is_approvable(request), text=answer.text)
    approvals = []
    for tool_id, decision in zip(ids, answer.calls or [for_all] * len(ids), strict=True):
        reason = {"rejection_reason": decision.text} if decision.text and not decision.approved else {}
        approvals.append({"id": tool_id, "approved": decision.approved} | reason)
    return approvals


def _question_prompt(dialect: str, questions: list[Any], texts: list[str], ref: Json) -> PromptContent:
    """Choices are only suggestions: kagent takes any words."""
    fields = tuple(_question_field(number, each) for number, each in enumerate(questions or [None], 1))
    unmentioned = [field.label for field in fields if questions and not any(field.label in each for each in texts)]
    text = paragraphs(*texts, *unmentioned)
    if len(fields) > 1 or fields[0].kind == "choices":
        return PromptContent(dialect=dialect, kind="form", text=text, fields=fields, ref=ref)
    if fields[0].choices:
        return PromptContent(dialect=dialect, kind="choice", text=text, choices=fields[0].choices, ref=ref)
    return PromptContent(dialect=dialect, kind="question", text=text or exactly(ref), ref=ref)


def _question_field(number: int, given: Any) -> Field:
    question = as_object(given)
    choices = tuple(dict.fromkeys(filter(as_text, as_list(question.get("choices")))))
    kind: FieldKind = "text"
    if choices:
        kind = "choices" if question.get("multiple") is True else "choice"
    label = as_text(question.get("question")) or as_text(given) or str(number)
    return Field(name=f"q{number}", label=label, kind=kind, choices=choices)


def _answers(prompt: PromptContent, answer: Answer) -> list[Json]:
    entries = [answer.values.get(field.name, []) for field in prompt.fields] or [answer.text]
    return [{"answer": entry if isinstance(entry, list) else [str(entry)]} for entry in entries]
