"""Pauses that carry a value and do not say what they want back, such as LangGraph's and Strands' interrupts.

Agents often test the reply only for truth, and there any text is true, "no" included. So such a pause is an approval,
unless the agent's settings say that it is a question.
"""

from contextlib import suppress
from typing import Any

from threadesk.adapters.a2a.forms.calls import call_markdown
from threadesk.adapters.a2a.forms.entries import EntryError, blank, typed_json
from threadesk.adapters.a2a.prompt import Answer, CallDecision, Field, PromptContent, ToolCall, decisions
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts


def interrupt_call(call_id: str, name: str, value: Any) -> ToolCall:
    """An interrupt's value as a call: text is its note, and anything else its arguments."""
    if value is None or isinstance(value, str):
        return ToolCall(id=call_id, name=name, note=value or "", takes_answer=True)
    arguments = value if isinstance(value, dict) else {"value": value}
    return ToolCall(id=call_id, name=name, arguments=arguments, takes_answer=True)


def approval_of(dialect: str, calls: list[ToolCall], ref: Json, *, takes_comment: bool = False) -> PromptContent:
    """Asks for a decision on calls whose framework keeps the conversation locked until it has one."""
    return PromptContent(
        dialect=dialect,
        kind="approval",
        text="",
        calls=tuple(calls),
        takes_comment=takes_comment,
        blocks_context=True,
        ref=ref,
    )


def questions_of(dialect: str, calls: list[ToolCall], ref: Json) -> PromptContent:
    """Asks calls that are known to be questions: one by a reply, and several by a form."""
    texts = [call_markdown(call) for call in calls]
    ref = ref | {"ids": [call.id for call in calls]}
    if len(calls) == 1:
        return PromptContent(dialect=dialect, kind="question", text=texts[0], blocks_context=True, ref=ref)
    fields = tuple(Field(name=call.id, label=text or call.id) for call, text in zip(calls, texts, strict=True))
    return PromptContent(
        dialect=dialect, kind="form", text="\n\n".join(texts), fields=fields, blocks_context=True, ref=ref
    )


def interrupt_prompt(dialect: str, calls: list[ToolCall], interrupts: Interrupts, *, yes: Any) -> PromptContent:
    """Reads bare interrupts as the agent's settings say. `yes` is what the framework takes for consent."""
    if interrupts.kind == "question":
        return questions_of(dialect, calls, {"asked": [call.model_dump() for call in calls]})
    return approval_of(dialect, calls, meanings(interrupts, yes) | {"asked": [call.model_dump() for call in calls]})


def meanings(interrupts: Interrupts, yes: Any) -> Json:
    """What Approve and Reject send. False is the one refusal that no way of reading takes for consent."""
    return {
        "yes": yes if interrupts.approve is None else interrupts.approve,
        "no": False if interrupts.reject is None else interrupts.reject,
    }


def unanswered(prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
    """The fields of a form of questions that were left blank."""
    if prompt.kind != "form":
        return {}
    return {field.name: EntryError("required") for field in prompt.fields if blank(answer.values.get(field.name))}


def typed_answers(prompt: PromptContent, answer: Answer) -> dict[str, str]:
    """What was typed for each call of a prompt made by `questions_of`."""
    if prompt.kind == "form":
        return {call_id: str(answer.values[call_id]) for call_id in prompt.ref["ids"]}
    return {prompt.ref["ids"][0]: answer.text}


def as_value(text: str) -> Any:
    """Words stay words. A JSON object or list is sent as one, since no agent could get one otherwise."""
    if text.lstrip().startswith(("{", "[")):
        with suppress(EntryError):
            return typed_json(text)
    return text


def response_to(decision: CallDecision, ref: Json) -> Any:
    """The value that a bare interrupt returns. A rejection's reason is never sent, because text would be true."""
    if not decision.approved:
        return ref["no"]
    return as_value(decision.text) if decision.text else ref["yes"]


def responses(prompt: PromptContent, answer: Answer) -> Json:
    """The value for each interrupt of a prompt made by `interrupt_prompt`, by id."""
    if prompt.kind == "approval":
        return {call.id: response_to(decision, prompt.ref) for call, decision in decisions(prompt, answer)}
    return {call_id: as_value(text) for call_id, text in typed_answers(prompt, answer).items()}
