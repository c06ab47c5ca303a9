"""Files that are attached to a local message. They are stored with its run, and always reach the agent inline."""

import secrets
from dataclasses import dataclass

from pydantic import Base64Bytes, BaseModel, Field

from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.driver.attachments import inline_capacity, megabytes
from threadesk.bot.model.content import File
from threadesk.bot.model.errors import FileLeftOut, Refusal
from threadesk.bot.model.requests import Attachment, StorableText
from threadesk.bot.store.queries import Queries
from threadesk.config.bot import FileLimits

MAX_FILES = 10
_MAX_BYTES = 3_000_000  # of one message's files. As base64, they fit the largest body that the API takes.


class Upload(BaseModel, extra="forbid"):
    name: StorableText = Field(min_length=1, max_length=255)
    media_type: str = Field(default="", pattern=r"^[ -~]{0,255}$")
    content: Base64Bytes = Field(repr=False)

    def as_attachment(self) -> Attachment:
        media_type = self.media_type or "application/octet-stream"
        return Attachment(
            id=secrets.token_hex(16), name=self.name, media_type=media_type, size=len(self.content), url=""
        )


def most_bytes(limits: FileLimits, text: str = "") -> int:
    """How large one message's files may be together. A bot without Slack has no port at which to offer a link."""
    return min(_MAX_BYTES, limits.uri_bytes, inline_capacity(limits, text, MAX_FILES))


def check_limits(uploads: list[Upload], limits: FileLimits, text: str) -> None:
    most = most_bytes(limits, text)
    if len(uploads) > MAX_FILES or sum(len(upload.content) for upload in uploads) > most:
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
