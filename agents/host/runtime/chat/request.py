"""Turns a task's opening message into the one human message that the graph gets.

It holds the quoted thread, the request, and each UTF-8 attachment under its name. PNG, JPEG, GIF, WebP and PDF files
follow as content blocks, and a note names any other file.
"""

from base64 import b64encode
from typing import Any

from langchain_core.messages import HumanMessage

from threadesk.adapters.a2a.reading import fenced, shown
from threadesk.adapters.a2a.types import QUOTED, File
from threadesk.agents.host.runtime.assignment import Assignment

_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_PDF = "application/pdf"


def _media_block(file: File, content: bytes) -> dict[str, Any]:
    block = {"base64": b64encode(content).decode(), "mime_type": file.media_type}
    if file.media_type == _PDF:
        return {"type": "file", **block, "extras": {"filename": file.name}}
    return {"type": "image", **block}


async def human_message(job: Assignment) -> HumanMessage:
    """The quoted thread, the request and its files. Its id is the task's, which marks where the turn begins."""
    own_parts = tuple(part for part in job.message.parts if part.metadata != QUOTED)
    request = shown(own_parts)
    texts = [job.quoted, request]
    media = []
    left_out = []
    files = [part.file for part in job.message.parts if part.file]
    for file in files:
        if file.content is None:
            left_out.append((file.name, "host.file_not_sent"))
        elif file.media_type in (*_IMAGES, _PDF):
            media.append(_media_block(file, file.content))
        else:
            try:
                content = file.content.decode("utf-8-sig")
                texts.append(f"Attached file {file.name}:\n{fenced(content)}")
            except UnicodeDecodeError:
                left_out.append((file.name, "host.file_not_readable"))
    await job.tell_unread(job.message, left_out)
    text = "\n\n".join(filter(None, texts))
    if not media:
        return HumanMessage(text, id=job.task.id)  # hand-written graphs commonly take `content` for a string
    return HumanMessage([{"type": "text", "text": text}, *media], id=job.task.id)
