"""HTTP to an agent: one request, its JSON or its event stream, and its failures translated."""

import json
from collections.abc import AsyncGenerator, AsyncIterator

import aiohttp
from aiohttp.http_exceptions import LineTooLong

from threadesk.adapters.a2a.errors import Refused, Unclear, Unreachable
from threadesk.adapters.a2a.types import Json

MAX_EVENT_BYTES = 64 << 20


def open_session() -> aiohttp.ClientSession:
    # No cap on connections: each running task holds one, and a slow agent must not starve another.
    # The read time-out is long because some agents block on a send however they are asked.
    timeout = aiohttp.ClientTimeout(sock_connect=5, sock_read=300)
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=4)  # below uvicorn's and Node's 5 s
    return aiohttp.ClientSession(connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar())


class TooLarge(Exception):
    pass


async def read_at_most(response: aiohttp.ClientResponse, most: int) -> bytes:
    if (response.content_length or 0) > most:
        raise TooLarge
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > most:
            raise TooLarge
    return bytes(body)


def _checked(payload: bytes, status: int) -> Json:
    try:
        body = json.loads(payload)
    except (ValueError, RecursionError):
        body = None
    error = body.get("error") if isinstance(body, dict) else None
    if isinstance(error, dict):
        raise Refused(str(error.get("message") or "it gave no reason")[:500], code=error.get("code"), status=status)
    if status >= 500:
        raise Unclear(f"HTTP {status}")
    if status >= 300:
        raise Refused(f"HTTP {status}", status=status)
    if not isinstance(body, dict):
        raise Refused("its answer is not a JSON object")
    return body


async def _event_data(response: aiohttp.ClientResponse) -> AsyncIterator[bytes]:
    data: list[bytes] = []
    while line := await response.content.readline(max_line_length=MAX_EVENT_BYTES):
        if line.startswith(b"data:"):
            data.append(line[5:])
        elif data and not line.strip():
            yield b"".join(data)
            data = []


async def exchange(
    session: aiohttp.ClientSession, method: str, url: str, headers: dict[str, str], body: Json | None = None
) -> AsyncGenerator[Json]:
    """Yields the answer, or each event when the answer is a stream."""
    try:
        # A redirect could carry the credential to another host.
        async with session.request(method, url, headers=headers, json=body, allow_redirects=False) as response:
            if response.content_type != "text/event-stream":
                yield _checked(await read_at_most(response, MAX_EVENT_BYTES), response.status)
                return
            async for data in _event_data(response):
                yield _checked(data, response.status)
    except (TooLarge, LineTooLong) as error:
        raise Refused(f"its answer is larger than {MAX_EVENT_BYTES >> 20} MiB") from error
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL) as error:
        raise Unreachable("no connection") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unclear("the connection broke") from error
