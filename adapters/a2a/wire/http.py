"""HTTP to an agent: one request, its JSON or its event stream, and its failures translated."""

import asyncio
import socket
from collections.abc import AsyncGenerator
from contextlib import aclosing

import aiohttp
from aiohttp.http_exceptions import LineTooLong
from yarl import URL

from threadesk.adapters.a2a.errors import Refused, Unclear, Unreachable
from threadesk.adapters.a2a.wire.failures import checked_body
from threadesk.adapters.a2a.wire.origin import at_home, named, named_with_path
from threadesk.adapters.a2a.wire.proxy import proxy_middlewares
from threadesk.adapters.runtime.http import TooLarge, read_at_most
from threadesk.adapters.runtime.jsontext import Json

MAX_EVENT_BYTES = 64 << 20
EVENT_NAME = "sse:event"  # the key under which a stream's event holds its name, if it has one
LOST_EVENT: Json = {"sse:lost": True}  # stands in for an event that could not be read
_CONNECT_SECONDS = 5
_READ_SECONDS = 300
# Some agents block on a send however they are asked, for as long as the work takes.
_WITHOUT_READ_LIMIT = aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS)
_LINGER_SECONDS = 1
_MOST_REDIRECTS = 3
_REDIRECTS = (301, 302, 303, 307, 308)


def open_session() -> aiohttp.ClientSession:
    """Opens the HTTP session that all peers of a process share."""
    # No cap on connections: each running task holds one, and a slow agent must not starve another.
    timeout = aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS, sock_read=_READ_SECONDS)
    idle_seconds = 4  # below uvicorn's and Node's 5
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=idle_seconds, socket_factory=_probed_socket)
    return aiohttp.ClientSession(
        connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar(), middlewares=proxy_middlewares()
    )


def _probed_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """A socket that notices within two minutes that its other end has vanished, and that NATs keep open."""
    family, kind, protocol, _, _ = address
    probed = socket.socket(family, kind, protocol)
    probed.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if hasattr(socket, "TCP_KEEPIDLE"):  # macOS has none
        probed.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 30)
        probed.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 10)
    return probed


def oversized() -> Refused:
    return Refused(f"its answer is larger than {MAX_EVENT_BYTES >> 20} MiB")


def _release(response: aiohttp.ClientResponse) -> None:
    """Gives up a response, but waits briefly for a stream's end, so that aiohttp can pool the connection."""
    if response.content.is_eof():
        response.release()
    else:
        closing = asyncio.get_running_loop().call_later(_LINGER_SECONDS, response.close)
        response.content.on_eof(closing.cancel)


def _redirect_target(method: str, response: aiohttp.ClientResponse) -> URL:
    """Where to repeat a request. Never another origin, since the credential goes with it."""
    source = response.url
    try:
        stated = source.join(URL(response.headers["Location"]))
        target = at_home(stated, source)
    except (KeyError, ValueError):
        raise Refused(f"{named_with_path(source)} redirects to no valid address", status=response.status) from None
    if target is not None and target != source:
        # The older codes may also mean "done, now see this page", as a gateway's sign-in does.
        differs_by_slash = target.path.rstrip("/") == source.path.rstrip("/")
        if method == "GET" or response.status in (307, 308) or (differs_by_slash and response.status != 303):
            return target
    reason = f"{named_with_path(source)} redirects to {named_with_path(stated)}, which is not followed"
    raise Refused(reason, status=response.status)


async def _request(
    session: aiohttp.ClientSession,
    method: str,
    url: str | URL,
    headers: dict[str, str],
    body: Json | None,
    timeout_rules: aiohttp.ClientTimeout,
) -> aiohttp.ClientResponse:
    for _ in range(_MOST_REDIRECTS + 1):
        response = await session.request(
            method, url, headers=headers, json=body, allow_redirects=False, timeout=timeout_rules
        )
        if response.status not in _REDIRECTS:
            return response
        _release(response)
        url = _redirect_target(method, response)
    raise Refused(f"{named_with_path(response.url)} redirects too many times", status=response.status)


async def _events(response: aiohttp.ClientResponse, secrets: tuple[str, ...]) -> AsyncGenerator[tuple[str, Json]]:
    """Parses server-sent events, and yields the id and the JSON of each."""
    event_id = ""
    name = ""
    data = bytearray()
    while line := await response.content.readline(max_line_length=MAX_EVENT_BYTES):
        if line.startswith(b"data:"):
            data += line[5:]
            if len(data) > MAX_EVENT_BYTES:
                raise TooLarge
        elif line.startswith(b"id:"):
            given = line[3:].strip().decode(errors="replace")
            event_id = given if given.isprintable() else ""
        elif line.startswith(b"event:"):
            name = line[6:].strip().decode(errors="replace")
        elif data and not line.strip():
            event = checked_body(bytes(data), response, secrets)
            if event:  # not a ping or a "[DONE]"
                if name:
                    event[EVENT_NAME] = name
                yield event_id, event
            elif data.lstrip().startswith(b"{") and data.strip() != b"{}":
                yield "", LOST_EVENT
            event_id = ""
            name = ""
            data = bytearray()


async def exchange(
    session: aiohttp.ClientSession,
    method: str,
    url: str | URL,
    headers: dict[str, str],
    body: Json | None = None,
    secrets: tuple[str, ...] = (),
    *,
    may_block: bool = False,
) -> AsyncGenerator[tuple[str, Json]]:
    """Yields the answer, or each event of a stream after its id. No error repeats one of `secrets`."""
    try:
        timeout_rules = _WITHOUT_READ_LIMIT if may_block else session.timeout
        response = await _request(session, method, url, headers, body, timeout_rules)
        try:
            if response.content_type != "text/event-stream" or response.status >= 300:
                payload = await read_at_most(response, MAX_EVENT_BYTES)
                yield "", checked_body(payload, response, secrets)
                return
            async with aclosing(_events(response, secrets)) as events:
                async for event in events:
                    yield event
        finally:
            _release(response)
    except (TooLarge, LineTooLong):
        raise oversized() from None
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError):
        # Without its cause, which holds the proxy's password.
        raise Unreachable(f"no connection to {named(URL(url))} through the proxy") from None
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL) as error:
        raise Unreachable(f"no connection to {named(URL(url))}") from error
    except (aiohttp.ClientError, TimeoutError):
        raise Unclear("the connection broke") from None  # aiohttp's own error holds the request's headers
