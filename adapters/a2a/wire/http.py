"""HTTP to an agent: one request, its JSON or its event stream, and its failures translated."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp
from aiohttp.http_exceptions import LineTooLong
from yarl import URL

from threadesk.adapters.a2a import errors
from threadesk.adapters.a2a.errors import Refused, Unclear, Unreachable
from threadesk.adapters.a2a.wire.origin import at_home, named, named_with_path
from threadesk.adapters.a2a.wire.proxy import proxy_middlewares
from threadesk.adapters.runtime import jsontext
from threadesk.adapters.runtime.http import TooLarge, read_at_most
from threadesk.adapters.runtime.jsontext import Json

MAX_EVENT_BYTES = 64 << 20
EVENT_NAME = "sse:event"  # the key under which a stream's event holds its name, if it has one
_LINGER_SECONDS = 1
_MOST_REDIRECTS = 3
_REDIRECTS = (301, 302, 303, 307, 308)
_WRONG_ADDRESS = (404, 405, 410)
# HTTP+JSON names an error where JSON-RPC numbers it.
_REASONS = {
    "TASK_NOT_FOUND": errors.TASK_NOT_FOUND,
    "TASK_NOT_CANCELABLE": errors.NOT_CANCELABLE,
    "UNSUPPORTED_OPERATION": errors.UNSUPPORTED,
    "VERSION_NOT_SUPPORTED": errors.WRONG_VERSION,
}


def open_session() -> aiohttp.ClientSession:
    # No cap on connections: each running task holds one, and a slow agent must not starve another.
    # The read time-out is long because some agents block on a send however they are asked.
    timeout = aiohttp.ClientTimeout(sock_connect=5, sock_read=300)
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=4)  # below uvicorn's and Node's 5 s
    return aiohttp.ClientSession(
        connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar(), middlewares=proxy_middlewares()
    )


def oversized() -> Refused:
    return Refused(f"its answer is larger than {MAX_EVENT_BYTES >> 20} MiB")


def _code(error: Json) -> int | None:
    if isinstance(code := error.get("code"), int) and code < 0:
        return code
    details = error.get("details")
    reasons = (str(each.get("reason")) for each in details if isinstance(each, dict)) if type(details) is list else ()
    return next((_REASONS[reason] for reason in reasons if reason in _REASONS), None)


def _retry_after(header: str) -> float | None:
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None


def _checked(payload: bytes, response: aiohttp.ClientResponse, hidden: tuple[str, ...]) -> Json:
    """Empty for a success that is not a JSON object."""
    try:
        body = jsontext.loads(payload)
    except jsontext.TooDeep as deep:
        raise Refused(f"its answer is nested more than {deep.limit} levels deep") from None
    except ValueError:
        body = None
    body, status = body if isinstance(body, dict) else {}, response.status
    error = body.get("error")
    if status < 300 and not isinstance(error, dict):
        return body
    error = error if isinstance(error, dict) else {"message": error}
    reason, code = (
        str(error.get("message") or (f"HTTP {status}" if status >= 300 else "it gave no reason")),
        _code(error),
    )
    if status in _WRONG_ADDRESS and code is None:
        reason = f"{reason[:300]} at {named_with_path(response.url)}"
    for secret in hidden:
        reason = reason.replace(secret, "[hidden]")
    if status >= 500 and code is None:
        raise Unclear(f"HTTP {status}")
    refusal = Refused(reason[:500], code=code, status=status)
    refusal.retry_after = _retry_after(response.headers.get("Retry-After", ""))
    raise refusal


def _let_go(response: aiohttp.ClientResponse) -> None:
    """A stream's end follows its last event closely. Once it is in, aiohttp pools the connection by itself."""
    if response.content.is_eof():
        response.release()
    else:
        response.content.on_eof(asyncio.get_running_loop().call_later(_LINGER_SECONDS, response.close).cancel)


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
    session: aiohttp.ClientSession, method: str, url: str | URL, headers: dict[str, str], body: Json | None
) -> aiohttp.ClientResponse:
    for _ in range(_MOST_REDIRECTS + 1):
        response = await session.request(method, url, headers=headers, json=body, allow_redirects=False)
        if response.status not in _REDIRECTS:
            return response
        _let_go(response)
        url = _redirect_target(method, response)
    raise Refused(f"{named_with_path(response.url)} redirects too many times", status=response.status)


async def exchange(
    session: aiohttp.ClientSession,
    method: str,
    url: str | URL,
    headers: dict[str, str],
    body: Json | None = None,
    hidden: tuple[str, ...] = (),
) -> AsyncGenerator[tuple[str, Json]]:
    """Yields the answer, or each event of a stream after its id. No error repeats a `hidden` text."""
    try:
        response = await _request(session, method, url, headers, body)
        try:
            if response.content_type != "text/event-stream" or response.status >= 300:
                yield "", _checked(await read_at_most(response, MAX_EVENT_BYTES), response, hidden)
                return
            event_id = name = ""
            data = bytearray()
            while line := await response.content.readline(max_line_length=MAX_EVENT_BYTES):
                if line.startswith(b"data:"):
                    data += line[5:]
                    if len(data) > MAX_EVENT_BYTES:
                        raise TooLarge
                elif line.startswith(b"id:"):
                    event_id = line[3:].strip().decode(errors="replace")
                elif line.startswith(b"event:"):
                    name = line[6:].strip().decode(errors="replace")
                elif data and not line.strip():
                    if event := _checked(bytes(data), response, hidden):  # not a ping or a "[DONE]"
                        if name:
                            event[EVENT_NAME] = name
                        yield event_id if event_id.isprintable() else "", event
                    event_id = name = ""
                    data = bytearray()
        finally:
            _let_go(response)
    except (TooLarge, LineTooLong):
        raise oversized() from None
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError):
        # Without its cause, which holds the proxy's password.
        raise Unreachable(f"no connection to {named(URL(url))} through the proxy") from None
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL) as error:
        raise Unreachable(f"no connection to {named(URL(url))}") from error
    except (aiohttp.ClientError, TimeoutError):
        raise Unclear("the connection broke") from None  # aiohttp's own error holds the request's headers
