"""The dialect itself, which checks a person's answer and writes it as the value that the schema wants."""

from dataclasses import replace
from typing import Any

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.dialects.structured.layout import Layout, layout_of
from threadesk.adapters.a2a.dialects.structured.request import NAME, URI, read_request
from threadesk.adapters.a2a.forms.entries import EntryError, blank, check, parsed, placeholder
from threadesk.adapters.a2a.forms.fields import WHOLE
from threadesk.adapters.a2a.forms.secret_fields import is_withheld, with_secrets
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts


class StructuredDialect(Dialect):
    name = NAME
    extensions = frozenset({URI})

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        return read_request(task)

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        _, mistakes = _entered_values(layout_of(prompt.ref), answer)
        return mistakes

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        answer = with_secrets(answer, secret)
        layout = layout_of(prompt.ref)
        values, _ = _entered_values(layout, answer)
        value: Any = values if layout.keyed else values.get(WHOLE)
        marker = {"type": "structured_input", "id": prompt.ref["id"], "answered_by": "person"}
        return replace(envelope, parts=(Part(data=value, metadata={URI: marker}),), extensions=(URI,))


def _entered_values(layout: Layout, answer: Answer) -> tuple[Json, dict[str, EntryError]]:
    """The value of each property, and what is wrong by field name."""
    entered: Json = {layout.only.field.name: answer.text} if layout.only and answer.text else dict(answer.values)
    asked = dict(layout.asked)
    values = dict(layout.fixed)
    if layout.decision:
        values[layout.decision.field.name] = answer.approved is True
        if layout.comment and not blank(answer.text):
            asked[layout.comment.field.name] = layout.comment
            entered[layout.comment.field.name] = answer.text
    rejected = layout.decision is not None and not answer.approved
    mistakes = {}
    for name, spec in asked.items():
        entry = entered.get(name)
        if is_withheld(spec.field, entry):
            continue  # checked when it was given
        is_emptied = entry is not None and spec.field.kind == "choices" and bool(spec.field.default)
        if blank(entry) and not spec.needed and not layout.only and not is_emptied:
            continue
        if blank(entry) and rejected:  # the agent checks a no against the same schema
            values[name] = placeholder(spec.schema, spec.options)
            continue
        try:
            values[name] = parsed(spec, entry)
            if not blank(entry):
                check(spec.schema, values[name])
        except EntryError as mistake:
            mistakes[name] = mistake
    return values, mistakes
