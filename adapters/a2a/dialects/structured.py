"""A2A's structured-input extension: a JSON Schema goes up, and a value that names its request comes back."""

import re
from dataclasses import dataclass, replace
from typing import Any

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.forms.entries import Mistake, blank, check, least, parsed
from threadesk.adapters.a2a.forms.schema import WHOLE, Slot, listed, simplified, slots
from threadesk.adapters.a2a.forms.showing import exactly, explained, paragraphs, words
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import produced
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts

URI = "https://github.com/a2aproject/experimental-ext-structured-input/tree/main/v1"

_APPROVES = re.compile(r"(is_?)?approv(e|ed|al)", re.IGNORECASE)
_AGREES = re.compile(r"(is_?)?(confirm(ed)?|accept(ed)?|allow(ed)?|authori[sz]ed?|proceed|ok)", re.IGNORECASE)
_REFUSES = re.compile(r"reject|deny|denied|decline|refuse|abort|cancel|veto", re.IGNORECASE)  # true would mean no
_COMMENTS = re.compile(r"comment|reason|feedback|note|remark", re.IGNORECASE)


def marked(message: Message, kind: str) -> Part | None:
    """The part whose marker has this type: input_schema, structured_input or validation_error."""
    markers = ((part, part.metadata.get(URI)) for part in message.parts)
    return next((part for part, marker in markers if isinstance(marker, dict) and marker.get("type") == kind), None)


@dataclass(frozen=True)
class _Layout:
    """The part that each property plays."""

    schema: Json
    keyed: bool  # the value is an object of the fields, not the only field
    asked: dict[str, Slot]
    fixed: Json  # constants, which nobody need type
    decision: Slot | None = None
    comment: Slot | None = None

    @property
    def only(self) -> Slot | None:
        """The field, when a reply or a button can answer the whole request."""
        if self.decision or len(self.asked) != 1:
            return None
        [slot] = self.asked.values()
        return slot if slot.field.kind in ("text", "choice") else None


def _decision(fields: dict[str, Slot], by_person: bool) -> str | None:
    """The boolean that decides the whole request, as opposed to a checkbox among other fields."""
    booleans = [name for name, slot in fields.items() if slot.needed and slot.field.kind == "boolean"]
    named = [name for name in fields if _APPROVES.fullmatch(name) and fields[name].field.kind in ("boolean", "json")]
    # An `approved` that is asked of a person counts even where the schema forgets to type it.
    named = [name for name in named if name in booleans or (by_person and "type" not in fields[name].schema)]
    named = named or [name for name in booleans if by_person and _AGREES.fullmatch(name)]
    if named:
        return named[0] if len(named) == 1 else None
    if len(booleans) != 1 or _REFUSES.search(booleans[0]):
        return None
    others = [slot for name, slot in fields.items() if name != booleans[0]]
    return booleans[0] if all(_comments(slot) and not slot.needed for slot in others) else None


def _comments(slot: Slot) -> bool:
    return slot.field.kind == "text" and bool(_COMMENTS.search(slot.field.name))


def _layout(ref: Json) -> _Layout:
    schema = simplified(ref["schema"])
    fields, keyed = slots(schema)
    fixed = {name: slot.schema["const"] for name, slot in fields.items() if slot.needed and "const" in slot.schema}
    fixed = fixed if len(fixed) < len(fields) else {}
    asked = {name: slot for name, slot in fields.items() if name not in fixed}
    if (name := _decision(asked, ref["by_person"])) is None:
        return _Layout(schema, keyed, asked, fixed)
    decision = asked.pop(name)
    comment = min(filter(_comments, asked.values()), key=lambda slot: slot.field.name, default=None)
    if comment and not comment.needed:
        del asked[comment.field.name]
    return _Layout(schema, keyed, asked, fixed, decision, comment)


def _complaints(part: Part | None, names: set[str]) -> dict[str, str]:
    if part is None:
        return {}
    found: dict[str, list[str]] = {}
    for error in listed(part.data.get("errors")) if isinstance(part.data, dict) else ():
        if isinstance(error, dict) and (reason := words(error.get("error"))):
            step = words(error.get("instanceLocation")).removeprefix("#").removeprefix("/").partition("/")[0]
            name = step.replace("~1", "/").replace("~0", "~")
            found.setdefault(name if name in names else "", []).append(reason)
    return {name: "\n".join(dict.fromkeys(reasons)) for name, reasons in found.items()} or {"": exactly(part.data)}


def _described(schema: Json) -> list[str]:
    return [words(schema.get("title")), words(schema.get("description"))]


def _terms(layout: _Layout, decision: Slot) -> list[str]:
    """What the schema itself adds to a decision: what yes means, and the values that go with it."""
    defaults = {name: slot.schema["default"] for name, slot in layout.asked.items() if slot.field.default is not None}
    name, terms = decision.field.name, layout.fixed | defaults
    if layout.keyed and not _APPROVES.fullmatch(name):
        terms = {name: True} | terms
    return [*_described(layout.schema), *_described(decision.schema), exactly(terms) if terms else ""]


def _read(task: Task) -> PromptContent | None:
    message = task.message
    if message is None or (request := marked(message, "input_schema")) is None:
        return None
    marker, complaint = request.metadata[URI], marked(message, "validation_error")
    ref = {"id": marker.get("id"), "schema": request.data, "by_person": marker.get("answer_from") == "person"}
    layout = _layout(ref)
    said = explained(part for part in message.parts if part is not request and part is not complaint)
    if not any(said):
        said = _described(layout.schema)
    fields = tuple(slot.field for slot in layout.asked.values())
    shape: Json
    if layout.decision:
        said += _terms(layout, layout.decision)
        fields = fields if any(field.required for field in fields) else ()
        shape = {"kind": "approval", "takes_comment": layout.comment is not None}
    elif only := layout.only:
        said += [only.field.hint] if any(said) else _described(only.schema)
        fields, shape = (), {"kind": "choice" if only.options else "question", "choices": only.field.choices}
    else:
        shape = {"kind": "form"}
    if layout.fixed and not layout.decision:
        said.append(exactly(layout.fixed))
    return PromptContent(
        dialect="structured",
        text=paragraphs(*said) or ("" if produced(task) else exactly(request.data)),
        fields=fields,
        complaints=_complaints(complaint, {field.name for field in fields}),
        asked_by=words(marker.get("asked_by")),
        ref=ref,
        **shape,
    )


def _filled(layout: _Layout, answer: Answer) -> tuple[Json, dict[str, Mistake]]:
    entered: Json = {layout.only.field.name: answer.text} if layout.only else dict(answer.values)
    asked, values = dict(layout.asked), dict(layout.fixed)
    if layout.decision:
        values[layout.decision.field.name] = answer.approved is True
        if layout.comment and not blank(answer.text):
            asked[layout.comment.field.name], entered[layout.comment.field.name] = layout.comment, answer.text
    rejected = layout.decision is not None and not answer.approved
    mistakes = {}
    for name, slot in asked.items():
        entry = entered.get(name)
        if blank(entry) and not slot.needed and not layout.only:
            continue
        if blank(entry) and rejected:  # the agent checks a no against the same schema
            values[name] = least(slot.schema, slot.options)
            continue
        try:
            values[name] = parsed(slot, entry)
            if not blank(entry):
                check(slot.schema, values[name])
        except Mistake as mistake:
            mistakes[name] = mistake
    return values, mistakes


class StructuredDialect(Dialect):
    name = "structured"
    extensions = frozenset({URI})

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        return _read(task)

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, Mistake]:
        _, mistakes = _filled(_layout(prompt.ref), answer)
        return mistakes

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        layout = _layout(prompt.ref)
        values, _ = _filled(layout, answer)
        value: Any = values if layout.keyed else values.get(WHOLE)
        marker = {"type": "structured_input", "id": prompt.ref["id"], "answered_by": "person"}
        return replace(envelope, parts=(Part(data=value, metadata={URI: marker}),), extensions=(URI,))
