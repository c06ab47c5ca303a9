"""Builds the request from the command's arguments, and refuses what the bot would refuse for its size."""

import base64
import json
import os
from dataclasses import dataclass
from pathlib import Path

from threadesk.bot.cli.approve.errors import BadInput

# The API's limits.
MOST_BODY_BYTES = 4 * 1024 * 1024
MOST_CHARACTERS = 100_000
MOST_FILES = 20
MOST_KEY_CHARACTERS = 200

_MOST_FILE_BYTES = MOST_BODY_BYTES * 3 // 4  # base64 adds a third
_MOST_TEXT_BYTES = (MOST_CHARACTERS + 1) * 4  # in UTF-8, with a byte order mark
_STANDARD_INPUT = 0


@dataclass(frozen=True)
class Request:
    """An approval to ask for, as the JSON body that is posted."""

    key: str
    body: bytes


def _decode(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("not_utf8", name=name) from None


def _argument(value: str, name: str) -> str:
    """An argument's text. The bytes that the locale could not decode are read as UTF-8."""
    return _decode(value.encode(errors="surrogateescape"), name)


def _read(source: Path | int, name: str, most_bytes: int) -> bytes:
    """Reads one byte past the limit at most, so that an endless source is refused as quickly as a large one."""
    try:
        with open(source, "rb", closefd=isinstance(source, Path)) as stream:
            return stream.read(most_bytes + 1)
    except OSError as error:
        raise BadInput("unreadable", name=name, cause=error.strerror) from None


def read_text(argument: str) -> str:
    """The text to approve: the argument, or standard input for "-"."""
    if argument == "-":
        content = _read(_STANDARD_INPUT, "stdin", _MOST_TEXT_BYTES)
        if len(content) > _MOST_TEXT_BYTES:
            raise BadInput("long_text", most=MOST_CHARACTERS)
        text = _decode(content, "stdin")
    else:
        text = _argument(argument, "TEXT")
    text = text.rstrip()
    if not text:
        raise BadInput("no_text")
    if len(text) > MOST_CHARACTERS:
        raise BadInput("long_text", most=MOST_CHARACTERS)
    return text


def _key(given: str | None) -> str:
    if given is None:
        return os.urandom(16).hex()
    key = _argument(given, "--key")
    if not key.strip() or len(key) > MOST_KEY_CHARACTERS:  # an empty one is usually a variable that was not set
        raise BadInput("bad_key", most=MOST_KEY_CHARACTERS)
    return key


def _files(paths: list[Path]) -> list[dict[str, str]]:
    if len(paths) > MOST_FILES:
        raise BadInput("many_files", most=MOST_FILES)
    files = []
    room = _MOST_FILE_BYTES
    for path in paths:
        name = str(path).encode(errors="surrogateescape").decode(errors="replace")
        content = _read(path, name, room)
        room -= len(content)
        if room < 0:
            raise BadInput("large_file", name=name)
        files.append({"name": Path(name).name, "base64": base64.b64encode(content).decode()})
    return files


def compose(text: str, paths: list[Path], key: str | None) -> Request:
    """The request for this text and these files. Without a key, it gets a random one."""
    key = _key(key)
    fields = {"key": key, "text": text, "files": _files(paths)}
    body = json.dumps(fields, ensure_ascii=False).encode()
    if len(body) > MOST_BODY_BYTES:
        raise BadInput("large_request")
    return Request(key, body)
