"""Downloads what people attach. The bot's token goes to Slack's file hosts and nowhere else."""

import asyncio
import html
import re

import aiohttp
from yarl import URL

from threadesk.adapters.runtime.http import TooLarge, read_at_most
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import File
from threadesk.bot.model.errors import FileLeftOut
from threadesk.bot.model.requests import Attachment
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear

MOST_REDIRECTS = 3
TRANSCRIPT_WAITS = (1.0, 2.0, 3.0, 4.0)  # seconds between looks at a clip that Slack is still transcribing
_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=30, sock_read=30)
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_SLACKS_DOMAINS = ("slack.com", "slack-gov.com")
_FILE_HOSTS = ("files", "files-origin")  # Enterprise Grid redirects from the first to the second
_CANVAS = "application/vnd.slack-docs"
_CANVAS_ROOT = "quip-canvas-content"
_CUE_TEXT = re.compile(r"-->.*\n((?:.+\n?)+)")  # in WebVTT, the lines under a cue's times


def attachment(file: Json) -> Attachment:
    """Reads a file object of Slack's."""
    is_canvas = file.get("mimetype") == _CANVAS or file.get("filetype") in ("quip", "canvas")
    return Attachment(
        id=file["id"],
        name=file.get("name") or file.get("title") or file["id"],
        media_type=file.get("mimetype") or "application/octet-stream",
        size=file.get("size") or 0,
        url=file.get("url_private_download") or file.get("url_private") or "",
        form="canvas" if is_canvas else "",
    )


def file_origins(api_url: URL) -> frozenset[URL]:
    """Where the token may go, for the API at this address."""
    origin = api_url.origin()
    if origin.host not in _SLACKS_DOMAINS:
        return frozenset({origin})
    return frozenset(origin.with_host(f"{name}.{origin.host}") for name in _FILE_HOSTS)


class Files:
    """Downloads from the file hosts that belong to the API's address."""

    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self._origins = file_origins(api.url)

    async def fetch(self, given: Attachment, most: int) -> File:
        """Downloads an attachment of at most `most` bytes. Raises TooLarge, or FileLeftOut when it cannot be had."""
        try:
            if given.form == "transcript":
                return File(given.name, "text/plain", await self._transcript(given, most))
            if not given.url:  # Slack Connect sends only a stub
                given = attachment(await self._info(given))
            if not self._is_slacks(URL(given.url)):
                raise FileLeftOut("file_elsewhere", given.name)
            if given.size > most:
                raise TooLarge
            if given.form == "canvas":
                return File(f"{given.name}.md", "text/markdown", await self._canvas(given, most))
            is_page = given.name.endswith((".html", ".htm"))
            return File(given.name, given.media_type, await self._download(given.url, most, may_be_html=is_page))
        except (SlackRefused, SlackUnclear, KeyError, ValueError, aiohttp.ClientError, TimeoutError) as error:
            reason = error.code if isinstance(error, SlackRefused) else type(error).__name__
            raise FileLeftOut("file_unreadable", given.name, reason=reason) from None

    def _is_slacks(self, url: URL) -> bool:
        return url.absolute and url.origin() in self._origins

    async def _info(self, given: Attachment) -> Json:
        file: Json = (await self._api.call("files.info", file=given.id))["file"]
        return file

    async def _canvas(self, given: Attachment, most: int) -> bytes:
        page = await self._download(given.url, most, may_be_html=True)
        return await asyncio.to_thread(_canvas_as_markdown, page.decode(errors="replace"))

    async def _transcript(self, given: Attachment, most: int) -> bytes:
        file = await self._info(given)
        for seconds in TRANSCRIPT_WAITS:
            if file["transcription"].get("status") != "processing":
                break
            await asyncio.sleep(seconds)
            file = await self._info(given)
        if file.get("vtt"):
            captions = (await self._download(file["vtt"], most)).decode(errors="replace")
            cues = _CUE_TEXT.findall(captions.replace("\r\n", "\n"))
            return html.unescape("\n".join(cue.strip().removeprefix("- ") for cue in cues)).encode()
        preview = file["transcription"].get("preview") or {}
        if not preview.get("content") or preview.get("has_more"):
            raise FileLeftOut("reading.no_transcript", given.name)
        return str(preview["content"]).encode()

    async def _download(self, address: str, most: int, *, may_be_html: bool = False) -> bytes:
        api = self._api
        url = URL(address)
        for _ in range(MOST_REDIRECTS + 1):
            if not self._is_slacks(url):
                # Slack sends a token that may not read the file to the workspace's sign-in page.
                raise SlackRefused(f"redirected to {url.host}")
            request = api.session.get(
                url, headers=api.credentials, allow_redirects=False, proxy=api.proxy, timeout=_TIMEOUT
            )
            async with request as response:
                if response.status in _REDIRECTS and "Location" in response.headers:
                    url = url.join(URL(response.headers["Location"]))
                    continue
                if response.status != 200:
                    raise SlackRefused(f"HTTP {response.status}")
                # Without files:read, Slack answers 200 with its sign-in page.
                if response.content_type == "text/html" and not may_be_html:
                    raise SlackRefused("files:read")
                return await read_at_most(response, most)
        raise SlackRefused("too many redirects")


def _canvas_as_markdown(page: str) -> bytes:
    """A canvas downloads as a fragment of HTML. A whole page without the canvas's root is the sign-in page."""
    from markdownify import markdownify  # slow to import, and rarely needed

    if _CANVAS_ROOT not in page and re.search(r"<(script|form)\b", page, re.IGNORECASE):
        raise SlackRefused("files:read")
    page = re.sub(r"<(/?)lnk\b", r"<\1a", page)  # a canvas's own tag for a link
    text = markdownify(page, heading_style="ATX", bullets="-", escape_underscores=False, escape_asterisks=False)
    return text.strip().encode()
