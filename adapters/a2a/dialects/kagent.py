"""kagent's human-in-the-loop extension: tool approvals and questions, carried in a message's metadata."""

from dataclasses import replace
from typing import Any

from threadesk.adapters.a2a.dialects.entries import Mistake, blank
from threadesk.adapters.a2a.dialects.schema import listed
from threadesk.adapters.a2a.dialects.showing import exactly, explained, paragraphs, words
from threadesk.adapters.a2a.prompt import Answer, Field, Prompt
from threadesk.adapters.a2a.types import Json, Message, Part, Task

URI = "https://kagent.dev/extensions/hitl/v1"


def _get(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _tools(request: Any) -> list[Any]:
    """When a sub-agent asked, its tools are the ones decided on, and the ones whose ids go back."""
    nested = _get(request, "nested")
    return listed(_get(request if nested is None else nested, "tools"))


def _ids(request: Any) -> list[str]:
    return list(dict.fromkeys(tool["id"] for tool in _tools(request) if words(_get(tool, "id"))))


def _approvable(request: Any) -> bool:
    tools = _tools(request)
    whole = len(_ids(request)) == len(tools) > 0 and all(words(_get(tool, "name")) for tool in tools)
    return whole and _get(request, "type") == "tool_approval_request"


def _field(place: int, question: Any) -> Field:
    choices = tuple(dict.fromkeys(filter(words, listed(_get(question, "choices")))))
    kind: Any = ("choices" if _get(question, "multiple") is True else "choice") if choices else "text"
    label = words(_get(question, "question")) or words(question) or str(place)
    return Field(name=f"q{place}", label=label, kind=kind, choices=choices)


def _questions(request: Any) -> tuple[Field, ...]:
    return tuple(_field(place, each) for place, each in enumerate(listed(_get(request, "questions")) or [None], 1))


def _shape(request: Any, said: list[str]) -> Json:
    if _get(request, "type") != "ask_user_request":
        # Whatever cannot be read is shown whole and can only be rejected, never answered in words.
        calls = [{"tool": _get(tool, "name"), "args": _get(tool, "args")} for tool in _tools(request)]
        blocks = [exactly(call) for call in calls] if _approvable(request) else [exactly(request)]
        # The calls come first, where no unclosed markup of the agent's can swallow them, and twins both show.
        text = "\n\n".join(filter(None, [*blocks, paragraphs(words(_get(request, "hint")), *said)]))
        return {"kind": "approval", "text": text, "takes_comment": True}
    fields = _questions(request)
    labels = [field.label for field in fields if _get(request, "questions")]
    text = paragraphs(*said, *(label for label in labels if not any(label in each for each in said)))
    if len(fields) > 1 or fields[0].kind == "choices":
        return {"kind": "form", "text": text, "fields": fields}
    choices = fields[0].choices
    return {"kind": "choice" if choices else "question", "text": text or exactly(request), "choices": choices}


def read(task: Task) -> Prompt | None:
    # The payload alone is enough: were a missing `extensions` entry to hide it, an approval would read as a question.
    if task.message is None or URI not in task.message.metadata:
        return None
    request = task.message.metadata[URI]
    asked_by = words(_get(_get(request, "nested"), "subagent_name"))
    shape = _shape(request, explained(task.message.parts))
    return Prompt(dialect="kagent", asked_by=asked_by, ref={"request": request}, **shape)


def mistakes(prompt: Prompt, answer: Answer) -> dict[str, Mistake]:
    """Choices are only suggestions: kagent takes any words."""
    if prompt.kind == "approval":
        return {"": Mistake("unreadable")} if answer.approved and not _approvable(prompt.ref["request"]) else {}
    return {field.name: Mistake("required") for field in prompt.fields if blank(answer.values.get(field.name))}


def write(prompt: Prompt, answer: Answer, envelope: Message) -> Message:
    request = prompt.ref["request"]
    payload: Json
    if prompt.kind == "approval":
        approved = answer.approved is True and _approvable(request)
        reason = {"rejection_reason": answer.text} if answer.text and not approved else {}
        approvals = [{"id": each, "approved": approved, **reason} for each in _ids(request)]
        payload = {"type": "tool_approval_response", "approvals": approvals}
        text = "Approved" if approved else "Rejected"  # for the agent's log; it reads only the payload
    else:
        entries = [answer.values.get(field.name, []) for field in prompt.fields] or [answer.text]
        answers = [entry if isinstance(entry, list) else [str(entry)] for entry in entries]
        asker = next(iter(_ids(request)), request.get("id")) if request.get("nested") else request.get("id")
        payload = {"type": "ask_user_response", "id": asker, "answers": [{"answer": each} for each in answers]}
        text = "\n".join(", ".join(each) for each in answers)
    return replace(envelope, parts=(Part(text=text),), metadata=envelope.metadata | {URI: payload}, extensions=(URI,))
