"""A person's attachments on their way to an agent: inline when they fit, else by a link to this bot."""

import hashlib
import json
import secrets
import time

from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import QUOTED, File, Part
from threadesk.adapters.jobs.periodic import DAY
from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.model.errors import FileLeftOut
from threadesk.bot.model.records import Run
from threadesk.bot.model.requests import Attachment, Request
from threadesk.config.bot import FileLimits

LINK_SECONDS = DAY
_REQUEST_OVERHEAD = 4096  # bytes of a request that are neither its text nor its files
_FILE_OVERHEAD = 512


def megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"


def base64_size(size: int) -> int:
    return size * 4 // 3


def inline_capacity(limits: FileLimits, text: str, count: int) -> int:
    """How many bytes, in at most `count` files, go inline beside this text."""
    return max(_room_beside(limits, text) - count * _FILE_OVERHEAD, 0) * 3 // 4


def _room_beside(limits: FileLimits, text: str) -> int:
    return limits.inline_bytes - len(json.dumps(text)) - _REQUEST_OVERHEAD


def link_digest(token: str) -> str:
    """What is stored of a link's token."""
    return hashlib.sha256(token.encode()).hexdigest()


async def read_all(dispatcher: Dispatcher, run: Run) -> list[File | FileLeftOut]:
    """The contents of a request's files, in their order."""
    fetch_file = dispatcher.consoles[run.console].fetch_file
    most = dispatcher.config.files.uri_bytes
    files: list[File | FileLeftOut] = []
    for attachment in run.request.files:
        if fetch_file is None:
            files.append(FileLeftOut("file_elsewhere", attachment.name))
            continue
        try:
            files.append(await fetch_file(attachment, most))
        except TooLarge:
            files.append(FileLeftOut("file_too_large", attachment.name, limit=megabytes(most)))
        except FileLeftOut as error:
            files.append(error)
    return files


def with_digests(request: Request, files: list[File | FileLeftOut]) -> Request:
    """The request, bound to these contents. A file that could not be read, and so not be shown, is taken out."""
    bound = tuple(
        attachment.model_copy(update={"sha256": file.sha256})
        for attachment, file in zip(request.files, files, strict=True)
        if isinstance(file, File)
    )
    return request.model_copy(update={"files": bound})


async def file_parts(dispatcher: Dispatcher, peer: Peer, run: Run, request: Request) -> list[Part]:
    """The request's files as parts. The thread is told of each that is left out."""
    room = _room_beside(dispatcher.config.files, request.text + request.quoted)
    parts = []
    for attachment in request.files:
        try:
            file = await _inline_or_linked(dispatcher, peer, run, attachment, room)
        except FileLeftOut as error:
            async with dispatcher.unit_of_work() as unit:
                unit.tell_refusal(run, error, once=f"dropped:{attachment.id}{attachment.form}")
            continue
        if file.content is not None:
            room -= base64_size(len(file.content)) + _FILE_OVERHEAD
        parts.append(Part(file=file, metadata=QUOTED if attachment.is_quoted else {}))
    return parts


async def _inline_or_linked(dispatcher: Dispatcher, peer: Peer, run: Run, attachment: Attachment, room: int) -> File:
    fetch_file = dispatcher.consoles[run.console].fetch_file
    if fetch_file is None:
        raise FileLeftOut("file_elsewhere", attachment.name)
    try:
        file = await fetch_file(attachment, max(room, 0) * 3 // 4)
    except TooLarge:
        return await _linked(dispatcher, peer, run, attachment)
    if attachment.sha256 and attachment.sha256 != file.sha256:
        raise FileLeftOut("delivery.file_changed", attachment.name)
    return file


async def _linked(dispatcher: Dispatcher, peer: Peer, run: Run, attachment: Attachment) -> File:
    limits = dispatcher.config.files
    address = _own_address(dispatcher, peer)
    if address is None:
        raise FileLeftOut("file_too_large", attachment.name, limit=megabytes(limits.inline_bytes))
    if attachment.size > limits.uri_bytes:
        raise FileLeftOut("file_too_large", attachment.name, limit=megabytes(limits.uri_bytes))
    token = secrets.token_urlsafe()
    await dispatcher.store.save_link(link_digest(token), run.console, attachment, time.time() + LINK_SECONDS)
    return File(attachment.name, attachment.media_type, url=f"{address.rstrip('/')}/files/{token}")


def _own_address(dispatcher: Dispatcher, peer: Peer) -> str | None:
    """Where the agent can reach this bot."""
    config = dispatcher.config
    if config.files.public_url:
        return config.files.public_url
    if peer.origin.host in ("127.0.0.1", "localhost"):
        return f"http://127.0.0.1:{config.port}"
    return None
