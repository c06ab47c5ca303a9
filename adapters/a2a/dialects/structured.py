"""A2A's structured-input extension: a JSON Schema goes up, and a value that names its request comes back."""

from dataclasses import replace

from threadesk.adapters.a2a.prompt import Answer, Prompt
from threadesk.adapters.a2a.reading import shown
from threadesk.adapters.a2a.types import Json, Message, Part

URI = "https://github.com/a2aproject/experimental-ext-structured-input/tree/main/v1"


def marked(message: Message, kind: str) -> Part | None:
    """The part whose marker has this type: input_schema, structured_input or validation_error."""
    markers = ((part, part.metadata.get(URI)) for part in message.parts)
    return next((part for part, marker in markers if isinstance(marker, dict) and marker.get("type") == kind), None)


def read(message: Message) -> Prompt | None:
    request = marked(message, "input_schema")
    if request is None or not isinstance(request.data, dict):
        return None
    schema, marker = request.data, request.metadata[URI]
    properties: Json = schema.get("properties") or {}
    required = [name for name in schema.get("required") or () if name in properties]
    text = shown(tuple(part for part in message.parts if URI not in part.metadata))
    field = required[0] if required else next(iter(properties), None)
    prompt = Prompt(
        dialect="structured",
        kind="question",
        text=text or schema.get("description") or schema.get("title") or "",
        asked_by=str(marker.get("asked_by") or ""),
        ref={"id": marker.get("id"), "field": field},
    )
    wanted = properties[field] if field else schema
    if field and wanted.get("type") == "boolean":
        comment = next((name for name, each in properties.items() if each.get("type") == "string"), None)
        ref = {**prompt.ref, "comment": comment}
        return prompt.model_copy(update={"kind": "approval", "takes_comment": bool(comment), "ref": ref})
    if choices := tuple(map(str, wanted.get("enum") or ())):
        return prompt.model_copy(update={"kind": "choice", "choices": choices})
    return prompt


def write(prompt: Prompt, answer: Answer, envelope: Message) -> Message:
    field = prompt.ref["field"]
    value: object = {field: answer.text} if field else answer.text
    if prompt.kind == "approval":
        value = {field: answer.approved, **({prompt.ref["comment"]: answer.text} if answer.text else {})}
    marker = {"type": "structured_input", "id": prompt.ref["id"], "answered_by": "person"}
    return replace(envelope, parts=(Part(data=value, metadata={URI: marker}),), extensions=(URI,))
