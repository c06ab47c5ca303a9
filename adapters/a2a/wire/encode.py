"""Writes A2A JSON, as 1.0 unless `legacy` asks for 0.3."""

from base64 import b64encode

from threadesk.adapters.a2a.types import Message, Part
from threadesk.adapters.runtime.jsontext import Json


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def part(given: Part, *, legacy: bool = False) -> Json:
    body: Json
    if given.text is not None:
        kind, body = "text", {"text": given.text}
    elif file := given.file:
        inline, link = ("bytes", "uri") if legacy else ("raw", "url")
        source = {link: file.url} if file.content is None else {inline: b64encode(file.content).decode()}
        kind, body = "file", {"filename": file.name, "mediaType": file.media_type, **source}
        if legacy:
            body = {"file": {"name": file.name, "mimeType": file.media_type, **source}}
    else:
        kind, body = "data", {"data": given.data}
    return body | _present(kind=legacy and kind, metadata=given.metadata)


def message(given: Message, *, legacy: bool = False, legacy_parts: bool = False) -> Json:
    return _present(
        kind=legacy and "message",
        messageId=given.id,
        role=given.role if legacy else f"ROLE_{given.role.upper()}",
        parts=[part(each, legacy=legacy or legacy_parts) for each in given.parts],
        taskId=given.task_id,
        contextId=given.context_id,
        metadata=given.metadata,
        extensions=list(given.extensions),
    )
