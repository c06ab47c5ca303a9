"""Turns a caller's request into a prompt's content, and a person's answer into the value that it asked for."""

from typing import Any

from threadesk.adapters.a2a.dialects import write_answer
from threadesk.adapters.a2a.dialects.structured import URI, StructuredDialect
from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.bot.model.callers import CallerError, CallerRequest
from threadesk.bot.model.content import Answer, PromptContent, ToolCall
from threadesk.bot.model.records import CALLER
from threadesk.bot.model.secrets import asks_for_secret
from threadesk.config.peers import Interrupts


def content_of(request: CallerRequest) -> PromptContent:
    if request.kind == "form":
        return _form(request)
    if request.choices:
        return PromptContent(dialect=CALLER, kind="choice", text=request.text, choices=tuple(request.choices))
    if request.kind == "question":
        return PromptContent(dialect=CALLER, kind="question", text=request.text)
    text = request.text
    calls: tuple[ToolCall, ...] = ()
    if request.tool:
        calls = (ToolCall(id=request.key, **request.tool.model_dump()),)
        text = fenced(text) if text.strip() else ""  # beside a call, a card is Markdown
    return PromptContent(dialect=CALLER, kind="approval", text=text, calls=calls, takes_comment=True)


def value_of(content: PromptContent, answer: Answer) -> Any:
    """A question's text, a form's value, or None for a plain approval."""
    if content.dialect == CALLER:
        return None if content.kind == "approval" else answer.text
    reply = write_answer(content, answer, Message(id="", parts=()))
    return reply.parts[0].data if isinstance(reply, Message) else None


def _form(request: CallerRequest) -> PromptContent:
    """Reads the schema just as it would be read from an agent."""
    schema = Part(data=request.form_schema, metadata={URI: {"type": "input_schema", "id": request.key}})
    message = Message(id=request.key, parts=(Part(text=fenced(request.text)), schema), role="agent")
    content = StructuredDialect().read(Task(state="input-required", message=message), Interrupts())
    if content is None:
        raise CallerError("invalid", "schema: it cannot be shown as a form")
    if asks_for_secret(content):
        raise CallerError("invalid", "schema: a form cannot ask for a secret, since its answer is stored")
    return content
