"""Files from a console that cannot keep them. They are stored with their run, and reach the agent inline."""

from dataclasses import dataclass

from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.driver.attachments import inline_capacity, megabytes
from threadesk.bot.model.content import File
from threadesk.bot.model.errors import FileLeftOut, Refusal
from threadesk.bot.model.requests import Attachment, Request
from threadesk.bot.store.queries import Queries
from threadesk.config.bot import FileLimits

MAX_FILES = 10
_MAX_BYTES = 3_000_000  # of one message's files. As base64, they fit the largest body that a console takes.


def most_bytes(limits: FileLimits, text: str = "") -> int:
    """How large one message's files may be together. The bot may have no public port at which to offer a link."""
    return min(_MAX_BYTES, limits.uri_bytes, inline_capacity(limits, text, MAX_FILES))


def check_limits(request: Request, limits: FileLimits) -> None:
    most = most_bytes(limits, request.text)
    if len(request.files) > MAX_FILES or sum(file.size for file in request.files) > most:
        raise Refusal("web.files_over_limit", count=MAX_FILES, limit=megabytes(most))


@dataclass(frozen=True)
class StoredFiles:
    """Reads attachments back, for the driver."""

    queries: Queries

    async def fetch(self, attachment: Attachment, most: int) -> File:
        if attachment.size > most:
            raise TooLarge
        content = await self.queries.file(attachment.id)
        if len(content) != attachment.size:
            raise FileLeftOut("web.file_gone", attachment.name)
        return File(attachment.name, attachment.media_type, content)
