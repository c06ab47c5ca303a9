"""Writes A2A JSON, as 1.0 unless `legacy` asks for 0.3."""

from base64 import b64encode

from threadesk.adapters.a2a.types import File, Message, Part
from threadesk.adapters.runtime.jsontext import Json


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def part(given: Part, *, legacy: bool = False) -> Json:
    body: Json
    if given.text is not None:
        kind = "text"
        body = {"text": given.text}
    elif given.file:
        kind = "file"
        body = _legacy_file(given.file) if legacy else _file(given.file)
    else:
        kind = "data"
        body = {"data": given.data}
    return body | _present(kind=kind if legacy else None, metadata=given.metadata)


def _file(file: File) -> Json:
    source = {"url": file.url} if file.content is None else {"raw": b64encode(file.content).decode()}
    return {"filename": file.name, "mediaType": file.media_type, **source}


def _legacy_file(file: File) -> Json:
    source = {"uri": file.url} if file.content is None else {"bytes": b64encode(file.content).decode()}
    return {"file": {"name": file.name, "mimeType": file.media_type, **source}}


def message(given: Message, *, legacy: bool = False, legacy_parts: bool = False) -> Json:
    return _present(
        kind="message" if legacy else None,
        messageId=given.id,
        role=given.role if legacy else f"ROLE_{given.role.upper()}",
        parts=[part(each, legacy=legacy or legacy_parts) for each in given.parts],
        taskId=given.task_id,
        contextId=given.context_id,
        metadata=given.metadata,
        extensions=list(given.extensions),
    )
