"""Joins a message's words into one text, for servers that lose or garble all but plain text."""

from contextlib import suppress
from dataclasses import replace

from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.a2a.types import QUOTED, File, Message, Part


def file_as_text(file: File) -> str | None:
    """The file under its name, or None if it is not text. Its declared type is too often missing to go by."""
    if file.content is None or b"\0" in file.content or file.media_type == "application/pdf":
        return None
    with suppress(UnicodeDecodeError):
        return f"Attached file {file.name}:\n{fenced(file.content.decode('utf-8-sig'))}"
    return None


def flatten(message: Message) -> Message:
    """Makes one text part of the quoted thread, the text files and, last, the request. Other parts follow it."""
    context: list[str] = []
    request: list[str] = []
    others: list[Part] = []
    for part in message.parts:
        file_text = file_as_text(part.file) if part.file else None
        if file_text:
            context.append(file_text)
        elif part.text is None:
            others.append(part)
        elif part.metadata == QUOTED:
            context.append(part.text)
        else:
            request.append(part.text)
    if not context and len(request) < 2:
        return message
    return replace(message, parts=(Part(text="\n\n".join(context + request)), *others))
