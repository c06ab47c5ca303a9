"""The local API, called so that a bot which restarts or changes hands is only a delay."""

import json
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import quote

import aiohttp

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.stack import Stack
from threadesk.config.catalogue import Language, say
from threadesk.config.console import Address

_BROKEN = (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError)
_SILENCE = 45  # seconds; the bot pings its streams three times as often


class Refused(Exception):
    """The bot said no. `problems` are by field name."""

    def __init__(self, text: str, problems: dict[str, str] | None = None) -> None:
        super().__init__(text)
        self.problems = problems or {}


class Client:
    def __init__(self, session: aiohttp.ClientSession, stack: Stack) -> None:
        self._session, self._stack = session, stack
        self._address: Address | None = None
        self.language: Language = "en"

    @asynccontextmanager
    async def _request(self, path: str, body: Json | None, after: int = 0) -> AsyncIterator[aiohttp.ClientResponse]:
        address = self._address = self._address or await self._stack.address()
        try:
            async with self._session.request(
                "GET" if body is None else "POST",
                f"{address.url}/api/{path}",
                params={"language": self.language},
                json=body,
                headers={"Authorization": f"Bearer {address.token}", "Last-Event-ID": str(after)},
            ) as response:
                if not response.ok:
                    said = await response.json() if response.content_type == "application/json" else {}
                    raise Refused(
                        said.get("error") or f"HTTP {response.status} {response.reason}", said.get("problems")
                    )
                yield response
        except _BROKEN:
            self._address = None
            raise

    async def read(self, path: str, body: Json | None = None) -> bytes:
        """Repeating is safe: a message has its key, and a prompt is decided only once."""
        while True:
            with suppress(*_BROKEN):
                async with self._request(path, body) as response:
                    return await response.read()

    async def call(self, path: str, body: Json | None = None) -> Any:
        return json.loads(await self.read(path, body))

    async def send(self, text: str, thread: str | None) -> Json:
        return dict(await self.call("messages", {"key": secrets.token_hex(12), "text": text, "thread": thread}))

    async def run(self, start: str) -> Json:
        """The run whose id begins so, and its rows."""
        if not (start := start.strip().lower()) or start.strip("0123456789abcdef"):
            raise Refused(say("terminal.not_an_id", self.language))
        return dict(await self.call(f"runs/{start}"))

    async def rows(self, thread: str, after: int) -> AsyncGenerator[Json]:
        while True:
            with suppress(*_BROKEN):
                async with self._request(f"threads/{quote(thread, safe='')}/events", None, after) as response:
                    while line := await response.content.readline(max_line_length=64 << 20):
                        if line.startswith(b"data:") and line.endswith(b"\n"):
                            row = json.loads(line.removeprefix(b"data:"))
                            after = row["seq"]
                            yield row


@asynccontextmanager
async def connected(*, agents: bool = True) -> AsyncIterator[Client]:
    timeout = aiohttp.ClientTimeout(sock_read=_SILENCE)
    async with aiohttp.ClientSession(timeout=timeout) as session, Stack(session, agents=agents) as stack:
        yield Client(session, stack)
