"""Downloads what people attach. The bot's token goes to Slack's file host and nowhere else."""

import aiohttp
from yarl import URL

from threadesk.adapters.runtime.http import TooLarge, read_at_most
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import File
from threadesk.bot.model.errors import FileLeftOut
from threadesk.bot.model.requests import Attachment
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear

_CANVAS = "application/vnd.slack-docs"


def attachment(file: Json) -> Attachment:
    """Reads a file object of Slack's."""
    is_canvas = file.get("mimetype") == _CANVAS or file.get("filetype") in ("quip", "canvas")
    return Attachment(
        form="canvas" if is_canvas else "",
        id=file["id"],
        name=file.get("name") or file["id"],
        media_type=file.get("mimetype") or "application/octet-stream",
        size=file.get("size") or 0,
        url=file.get("url_private_download") or file.get("url_private") or "",
    )


class Files:
    """Downloads from the file host that belongs to the API's address."""

    def __init__(self, api: SlackApi) -> None:
        self._api = api
        origin = api.url.origin()
        self._origin = origin.with_host("files.slack.com") if origin.host == "slack.com" else origin

    async def fetch(self, given: Attachment, most: int) -> File:
        """Downloads an attachment of at most `most` bytes. Raises TooLarge, or Dropped when it cannot be had."""
        try:
            if not given.url:  # Slack Connect sends only a stub
                info = await self._api.call("files.info", file=given.id)
                given = attachment(info["file"])
            url = URL(given.url)
            if not url.absolute or url.origin() != self._origin:
                raise FileLeftOut("file_elsewhere", given.name)
            if given.size > most:
                raise TooLarge
            return File(given.name, given.media_type, await self._download(given, most))
        except (SlackRefused, SlackUnclear, KeyError, ValueError, aiohttp.ClientError, TimeoutError) as error:
            reason = error.code if isinstance(error, SlackRefused) else type(error).__name__
            raise FileLeftOut("file_unreadable", given.name, reason=reason) from None

    async def _download(self, given: Attachment, most: int) -> bytes:
        api = self._api
        request = api.session.get(given.url, headers=api.credentials, allow_redirects=False, proxy=api.proxy)
        async with request as response:
            if response.status != 200:
                raise SlackRefused(f"HTTP {response.status}")
            # Without files:read, Slack answers 200 with its sign-in page.
            if response.content_type == "text/html" and not given.name.endswith((".html", ".htm")):
                raise SlackRefused("files:read")
            return await read_at_most(response, most)
