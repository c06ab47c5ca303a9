"""Reads a message's attached files as a part of its text.

Python and text/* files with inline bytes follow the words as fenced blocks, read as UTF-8 or as a Python file's coding
line says. A note names any other file, with the reason.
"""

import io
from importlib.util import decode_source
from pathlib import PurePosixPath

from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.a2a.types import File, Message

_SOURCE_TYPES = ("application/javascript", "application/sql", "application/x-sh")


class _Unusable(Exception):
    """A file cannot be read as text. Its argument is the catalogue entry that says why."""


def _code_block(file: File) -> str:
    if file.content is None:
        raise _Unusable("host.file_not_sent")
    is_python = file.name.lower().endswith(".py") or "python" in file.media_type
    media_type = file.media_type.lower()
    if not (is_python or media_type.startswith("text/") or media_type in _SOURCE_TYPES):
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
    return fenced(text, "python" if is_python else _language_tag(file.name))


def _language_tag(name: str) -> str:
    """The name's suffix, by which a reader can tell another language from broken Python."""
    suffix = PurePosixPath(name).suffix.removeprefix(".").lower()
    return suffix if suffix.isascii() and suffix.isalnum() and suffix != "txt" else ""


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
