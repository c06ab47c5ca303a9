"""The local API, called so that a bot which restarts or changes hands is only a delay."""

import json
import re
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import quote

import aiohttp

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.terminal.errors import Refused
from threadesk.bot.cli.terminal.stack import Stack
from threadesk.config.catalogue import Language, say
from threadesk.config.console import Address

_CONNECTION_ERRORS = (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError)
_READ_TIMEOUT = 45  # seconds; the bot pings its streams three times as often
_MAX_ROW_BYTES = 64 << 20


async def _refusal(response: aiohttp.ClientResponse) -> Refused:
    body = await response.json() if response.content_type == "application/json" else {}
    text = body.get("error") or f"HTTP {response.status} {response.reason}"
    return Refused(text, body.get("problems"))


async def _event_data(response: aiohttp.ClientResponse) -> AsyncIterator[Json]:
    """The JSON of each server-sent event. A line that the connection cut short is left out."""
    while line := await response.content.readline(max_line_length=_MAX_ROW_BYTES):
        if line.startswith(b"data:") and line.endswith(b"\n"):
            yield json.loads(line.removeprefix(b"data:"))


class Client:
    """Calls the local API. When the connection breaks, it finds the bot again and repeats the call."""

    def __init__(self, session: aiohttp.ClientSession, stack: Stack) -> None:
        self._session = session
        self._stack = stack
        self._address: Address | None = None
        self.language: Language = "en"

    @asynccontextmanager
    async def _request(self, path: str, body: Json | None, after: int = 0) -> AsyncIterator[aiohttp.ClientResponse]:
        address = self._address or await self._stack.address()
        self._address = address
        try:
            async with self._session.request(
                "GET" if body is None else "POST",
                f"{address.url}/api/{path}",
                params={"language": self.language},
                json=body,
                headers={"Authorization": f"Bearer {address.token}", "Last-Event-ID": str(after)},
            ) as response:
                if not response.ok:
                    raise await _refusal(response)
                yield response
        except _CONNECTION_ERRORS:
            self._address = None
            raise

    async def read(self, path: str, body: Json | None = None) -> bytes:
        """The body of a GET or a POST. Repeating is safe: a message has its key, and a prompt is decided once."""
        while True:
            with suppress(*_CONNECTION_ERRORS):
                async with self._request(path, body) as response:
                    return await response.read()

    async def call(self, path: str, body: Json | None = None) -> Any:
        return json.loads(await self.read(path, body))

    async def send(self, text: str, thread: str | None) -> Json:
        """Sends a message, and returns the run that took it, or the bot's own `reply` to a word such as "help"."""
        return dict(await self.call("messages", {"key": secrets.token_hex(12), "text": text, "thread": thread}))

    async def run(self, start: str) -> Json:
        """The run whose id begins so, and its rows."""
        start = start.strip().lower()
        if not re.fullmatch("[0-9a-f]+", start):
            raise Refused(say("terminal.not_an_id", self.language))
        return dict(await self.call(f"runs/{start}"))

    async def rows(self, thread: str, after: int) -> AsyncGenerator[Json]:
        """The thread's rows after the sequence number `after`, as they come, without end."""
        path = f"threads/{quote(thread, safe='')}/events"
        while True:
            with suppress(*_CONNECTION_ERRORS):
                async with self._request(path, None, after) as response:
                    async for row in _event_data(response):
                        after = row["seq"]
                        yield row


@asynccontextmanager
async def connected(*, agents: bool = True) -> AsyncIterator[Client]:
    """A client of the running bot, or of one that is started for it. `agents` starts the agents too."""
    timeout = aiohttp.ClientTimeout(sock_read=_READ_TIMEOUT)
    async with aiohttp.ClientSession(timeout=timeout) as session, Stack(session, agents=agents) as stack:
        yield Client(session, stack)
