"""A person's attachments on their way to an agent: inline when they fit, else by a link to this bot."""

import hashlib
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from threadesk.adapters.a2a.types import File
from threadesk.adapters.database import Database
from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.records import Attachment
from threadesk.config.bot import FileLimits

type Fetch = Callable[[Attachment, int], Awaitable[File]]  # raises TooLarge past that many bytes, or Dropped

ENVELOPE = 4096  # bytes of a request that are neither its text nor its files
LINK_SECONDS = 24 * 3600


class Dropped(Exception):
    """A file cannot be passed on. `why` is a catalogue key."""

    def __init__(self, why: str, name: str, **values: object) -> None:
        super().__init__(why)
        self.why, self.values = why, {"name": name, **values}


def megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass
class Packer:
    database: Database
    limits: FileLimits
    console: str
    fetch: Fetch
    links_at: str | None  # where the agent can reach this bot
    room: int  # bytes as sent

    async def pack(self, attachment: Attachment) -> File:
        try:
            file = await self.fetch(attachment, max(self.room - ENVELOPE, 0) * 3 // 4)  # base64 makes four of three
        except TooLarge:
            return await self._link(attachment)
        self.room -= len(file.content or b"") * 4 // 3 + 512
        return file

    async def _link(self, attachment: Attachment) -> File:
        if not self.links_at or attachment.size > self.limits.uri_bytes:
            limit = self.limits.uri_bytes if self.links_at else self.limits.inline_bytes
            raise Dropped("file_too_large", attachment.name, limit=megabytes(limit))
        token = secrets.token_urlsafe()
        async with self.database.transaction() as transaction:
            await transaction.run(
                "INSERT INTO links (digest, console, attachment, expires) VALUES (?, ?, ?, ?)",
                *(_digest(token), self.console, attachment.model_dump_json(), time.time() + LINK_SECONDS),
            )
        return File(attachment.name, attachment.media_type, url=f"{self.links_at.rstrip('/')}/files/{token}")


async def linked(database: Database, token: str) -> tuple[str, Attachment] | None:
    """The console and the attachment behind a link."""
    row = await database.one("SELECT * FROM links WHERE digest = ? AND expires > ?", _digest(token), time.time())
    return (row["console"], Attachment.model_validate_json(row["attachment"])) if row else None
