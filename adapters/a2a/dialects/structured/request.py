"""Reads a request for structured input as an approval, a question, a choice or a form."""

from threadesk.adapters.a2a.dialects.structured.layout import APPROVES, Layout, layout_of
from threadesk.adapters.a2a.dialects.structured.offers import with_offers
from threadesk.adapters.a2a.forms.fields import FieldSpec
from threadesk.adapters.a2a.forms.schema import unescape_pointer
from threadesk.adapters.a2a.forms.secret_fields import without_secret_defaults
from threadesk.adapters.a2a.forms.showing import exactly, explained, paragraphs
from threadesk.adapters.a2a.forms.untrusted import as_list, as_object, as_text
from threadesk.adapters.a2a.prompt import PromptContent
from threadesk.adapters.a2a.reading import produced
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json

NAME = "structured"
URI = "https://github.com/a2aproject/experimental-ext-structured-input/tree/main/v1"


def find_marked_part(message: Message, kind: str) -> Part | None:
    """The part whose marker has this type: input_schema, structured_input or validation_error."""
    return next((part for part in message.parts if as_object(part.metadata.get(URI)).get("type") == kind), None)


def read_request(task: Task) -> PromptContent | None:
    message = task.message
    if message is None:
        return None
    request = find_marked_part(message, "input_schema")
    if request is None:
        return None
    marker = request.metadata[URI]
    complaint = find_marked_part(message, "validation_error")
    schema = without_secret_defaults(request.data)
    ref = {"id": marker.get("id"), "schema": schema, "by_person": marker.get("answer_from") == "person"}
    layout = layout_of(ref)
    texts = explained(part for part in message.parts if part is not request and part is not complaint)
    if not any(texts):
        texts = _described(layout.schema)
    prompt = _approval(layout, layout.decision, texts) if layout.decision else _question_or_form(layout, texts)
    text = prompt.text
    if not text and not produced(task):
        text = exactly(schema)
    details = {
        "text": text,
        "complaints": _complaints(complaint, {field.name for field in prompt.fields}),
        "asked_by": as_text(marker.get("asked_by")),
        "ref": ref,
    }
    return with_offers(prompt.model_copy(update=details), message)


def _approval(layout: Layout, decision: FieldSpec, texts: list[str]) -> PromptContent:
    fields = tuple(spec.field for spec in layout.asked.values())
    text = paragraphs(*texts, *_terms(layout, decision))
    takes_comment = layout.comment is not None
    return PromptContent(dialect=NAME, kind="approval", text=text, fields=fields, takes_comment=takes_comment)


def _question_or_form(layout: Layout, texts: list[str]) -> PromptContent:
    constants = exactly(layout.fixed) if layout.fixed else ""
    only = layout.only
    if only is None or only.field.secret:  # a secret is never typed as a reply
        fields = tuple(spec.field for spec in layout.asked.values())
        return PromptContent(dialect=NAME, kind="form", text=paragraphs(*texts, constants), fields=fields)
    about_field = [only.field.hint] if any(texts) else _described(only.schema)
    return PromptContent(
        dialect=NAME,
        kind="choice" if only.options else "question",
        text=paragraphs(*texts, *about_field, constants),
        choices=only.field.choices,
    )


def _described(schema: Json) -> list[str]:
    return [as_text(schema.get("title")), as_text(schema.get("description"))]


def _terms(layout: Layout, decision: FieldSpec) -> list[str]:
    """What the schema itself adds to a decision: what yes means, and the constants that go with it."""
    terms = layout.fixed
    if layout.keyed and not APPROVES.fullmatch(decision.field.name):
        terms = {decision.field.name: True} | terms
    return [*_described(layout.schema), *_described(decision.schema), exactly(terms) if terms else ""]


def _complaints(part: Part | None, field_names: set[str]) -> dict[str, str]:
    """What the agent found wrong with the last answer: by field name, or "" for the whole."""
    if part is None:
        return {}
    reasons: dict[str, list[str]] = {}
    for error in map(as_object, as_list(as_object(part.data).get("errors"))):
        reason = as_text(error.get("error"))
        if not reason:
            continue
        pointer = as_text(error.get("instanceLocation")).removeprefix("#").removeprefix("/")
        name = unescape_pointer(pointer.partition("/")[0])
        reasons.setdefault(name if name in field_names else "", []).append(reason)
    if not reasons:
        return {"": exactly(part.data)}
    return {name: "\n".join(dict.fromkeys(texts)) for name, texts in reasons.items()}
