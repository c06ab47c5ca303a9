"""Reads a message's attached files as a part of its text."""

import io
from importlib.util import decode_source

from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.a2a.types import File, Message


class _Unusable(Exception):
    """A file cannot be read as text. Its argument is the catalogue entry that says why."""


def _code_block(file: File) -> str:
    if file.content is None:
        raise _Unusable("host.file_not_sent")
    is_python = file.name.lower().endswith(".py") or "python" in file.media_type
    if not (is_python or file.media_type.lower().startswith("text/")):
        raise _Unusable("host.file_not_text")
    try:
        if is_python:
            text = decode_source(file.content)
        else:
            text = io.TextIOWrapper(io.BytesIO(file.content), "utf-8-sig").read()
    except (SyntaxError, ValueError, LookupError):
        raise _Unusable("host.file_not_utf8") from None
    if not text.strip():
        raise _Unusable("host.file_empty")
    return fenced(text, "python" if is_python else "")


def with_files(words: str, message: Message) -> tuple[str, list[tuple[str, str]]]:
    """The words followed by the files, and for each file left out, its name and the catalogue entry of the reason."""
    blocks = [words] if words else []
    left_out = []
    for part in message.parts:
        if not part.file:
            continue
        try:
            blocks.append(_code_block(part.file))
        except _Unusable as reason:
            left_out.append((part.file.name, str(reason)))
    return "\n\n".join(blocks), left_out
