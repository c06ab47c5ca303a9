"""Google's ADK: tool confirmations and long-running tools, each answered by a function response."""

from dataclasses import asdict, replace

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.dialects.function_calls import (
    CONFIRMATION,
    FunctionCall,
    confirmed_call,
    function_response,
    pending_calls,
)
from threadesk.adapters.a2a.dialects.interrupts import (
    approval_of,
    as_value,
    questions_of,
    typed_answers,
    unanswered,
)
from threadesk.adapters.a2a.forms.arguments import argument_fields, entered_arguments
from threadesk.adapters.a2a.forms.entries import EntryError
from threadesk.adapters.a2a.forms.untrusted import as_list, as_object, as_text
from threadesk.adapters.a2a.prompt import Answer, CallDecision, Field, PromptContent, ToolCall, decisions
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts

_REQUEST_INPUT = "adk_request_input"
_USER_CHOICE = "get_user_choice"


class AdkDialect(Dialect):
    name = "adk"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        pending = pending_calls(task)
        if not pending:
            return None
        calls = [_tool_call(each) for each in pending]
        ref = {"calls": {each.id: asdict(each) for each in pending}, "yes": interrupts.approve, "no": interrupts.reject}
        if all(_is_question(each, interrupts) for each in pending):
            return _with_choices(questions_of(self.name, calls, ref), pending)
        takes_comment = all(each.name not in (CONFIRMATION, _REQUEST_INPUT) for each in pending)
        prompt = approval_of(self.name, calls, ref, takes_comment=takes_comment and interrupts.reject is None)
        fields = tuple(field for each in pending for field in _payload_fields(each))
        return prompt.model_copy(update={"fields": fields})

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        mistakes = unanswered(prompt, answer)
        for call, decision in decisions(prompt, answer):
            if decision.approved and not (call.name or call.takes_answer):
                mistakes[""] = EntryError("unreadable")
            elif decision.approved:
                _, wrong = _payload(_pending(prompt, call.id), answer)
                mistakes |= wrong
        return mistakes

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        if prompt.kind == "approval":
            responses = {call.id: _response(prompt, call.id, each, answer) for call, each in decisions(prompt, answer)}
        else:
            responses = {
                call_id: _as_response(as_value(text)) for call_id, text in typed_answers(prompt, answer).items()
            }
        parts = []
        for call_id, response in responses.items():
            pending = _pending(prompt, call_id)
            parts.append(function_response(call_id, pending.name, response, pending.prefix))
        return replace(envelope, parts=tuple(parts))


def _pending(prompt: PromptContent, call_id: str) -> FunctionCall:
    return FunctionCall(**prompt.ref["calls"][call_id])


def _tool_call(pending: FunctionCall) -> ToolCall:
    if pending.name == CONFIRMATION:
        return confirmed_call(pending.id, pending.args.get("originalFunctionCall"), pending.confirmation.get("hint"))
    if pending.name == _REQUEST_INPUT:
        payload = pending.args.get("payload")
        arguments = {} if payload is None else {"payload": payload}
        note = as_text(pending.args.get("message"))
        return ToolCall(id=pending.id, name="", arguments=arguments, note=note, takes_answer=True)
    return ToolCall(id=pending.id, name=pending.name, arguments=pending.args, takes_answer=True)


def _is_question(pending: FunctionCall, interrupts: Interrupts) -> bool:
    """Only ADK's own tools for asking count. One that brings something to judge, or wants a yes or no, does not."""
    if pending.name == CONFIRMATION:
        return False
    if pending.name == _USER_CHOICE or interrupts.kind == "question":
        return True
    schema = as_object(pending.args.get("response_schema") or pending.args.get("responseSchema"))
    wants_words = as_text(schema.get("type", "string")).lower() == "string"
    return pending.name == _REQUEST_INPUT and wants_words and pending.args.get("payload") is None


def _with_choices(prompt: PromptContent, pending: list[FunctionCall]) -> PromptContent:
    if len(pending) != 1 or pending[0].name != _USER_CHOICE:
        return prompt
    choices = tuple(dict.fromkeys(filter(as_text, as_list(pending[0].args.get("options")))))
    return prompt.model_copy(update={"kind": "choice", "choices": choices, "text": ""}) if choices else prompt


def _payload_fields(pending: FunctionCall) -> list[Field]:
    """A confirmation may bring values for the approver to fill in."""
    return argument_fields(as_object(pending.confirmation.get("payload")), f"{pending.id}:")


def _payload(pending: FunctionCall, answer: Answer) -> tuple[Json, dict[str, EntryError]]:
    template = as_object(pending.confirmation.get("payload"))
    return entered_arguments(template, _payload_fields(pending), f"{pending.id}:", answer.values)


def _response(prompt: PromptContent, call_id: str, decision: CallDecision, answer: Answer) -> Json:
    pending = _pending(prompt, call_id)
    if pending.name == CONFIRMATION:
        # A rejection carries no payload: some tools read only that, and would act on its defaults.
        payload = _payload(pending, answer)[0] if decision.approved else {}
        return {"confirmed": decision.approved} | ({"payload": payload} if payload else {})
    if decision.approved and decision.text:
        return _as_response(as_value(decision.text))
    configured = prompt.ref["yes" if decision.approved else "no"]
    if configured is not None:
        return _as_response(configured)
    if pending.name == _REQUEST_INPUT:
        return _as_response(decision.approved)
    # A long-running tool's response is read by the model.
    response = {"approved": decision.approved, "status": "approved" if decision.approved else "rejected"}
    return response | ({"reason": decision.text} if decision.text else {})


def _as_response(value: object) -> Json:
    """A function response is an object. ADK unwraps any other value from `result`."""
    return value if isinstance(value, dict) else {"result": value}
