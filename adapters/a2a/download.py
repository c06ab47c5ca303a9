"""Fetches a file that an agent gave by URI, without letting the agent aim the bot at a private network.

Only a file on the agent's own origin goes through a proxy, because the check of addresses cannot see through one.
"""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import aiohttp
from yarl import URL

from threadesk.adapters.a2a.wire.proxy import proxy_middlewares
from threadesk.adapters.runtime.http import read_at_most

SECONDS = 120  # for the whole download
MAX_REDIRECTS = 5

_NAT64 = ip_network("64:ff9b::/96")
_IPV6_UNICAST = ip_network("2000::/3")


class Blocked(Exception):
    """The address is not one that an agent may send the bot to."""


class Unavailable(Exception):
    """The file could not be fetched. The text names the cause and never the URL, since a signed URL is a secret."""


def is_public(host: str) -> bool:
    """Whether an IP address is on the open internet. An IPv4 address wrapped in IPv6 is judged as itself."""
    try:
        address = ip_address(host)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        wrapped = _wrapped_ipv4(address)
        if wrapped is not None:
            address = wrapped
        elif address not in _IPV6_UNICAST:
            return False
    return address.is_global and not address.is_multicast


def _wrapped_ipv4(address: IPv6Address) -> IPv4Address | None:
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour


class _PublicSockets:
    """Judges each address as its socket is made: after DNS, so that no second look-up can answer differently."""

    def __init__(self) -> None:
        self.made = False
        self.refused = False

    def __call__(self, info: aiohttp.AddrInfoType) -> socket.socket:
        family, kind, protocol, _, address = info
        if not is_public(str(address[0])):
            self.refused = True
            raise OSError("not a public address")  # so that the name's other addresses are still tried
        self.made = True
        return socket.socket(family, kind, protocol)


def _origin(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.raw_host, url.port


async def _get(url: URL, origin: URL, credentials: dict[str, str], most: int) -> bytes | str:
    """The body, or where it has moved to. Each hop has its own connector, so none inherits another's trust."""
    if url.scheme not in ("http", "https") or not url.raw_host:
        raise Blocked("it is not an http or https address")
    is_agents_origin = _origin(url) == _origin(origin)
    guard = _PublicSockets()
    connector = aiohttp.TCPConnector(socket_factory=None if is_agents_origin else guard)
    timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=30)
    # Through a proxy, the guard would judge the proxy's address and not the file's.
    middlewares = proxy_middlewares() if is_agents_origin else ()
    try:
        async with (
            aiohttp.ClientSession(connector=connector, timeout=timeout, middlewares=middlewares) as session,
            session.get(url, headers=credentials if is_agents_origin else None, allow_redirects=False) as response,
        ):
            if response.status in (301, 302, 303, 307, 308) and "Location" in response.headers:
                return response.headers["Location"]
            if response.status != 200:
                raise Unavailable(f"HTTP {response.status}")
            return await read_at_most(response, most)
    except aiohttp.ClientConnectorError:
        if guard.refused and not guard.made:
            raise Blocked("it is at a private address") from None
        raise Unavailable("no connection") from None


def _parsed(text: str) -> URL:
    # A signature covers the URL as it was written, so one that is already encoded stays untouched.
    as_written = URL(text, encoded=True)
    is_encoded = text.isascii() and text.isprintable() and " " not in text
    return as_written if is_encoded else URL(text)


async def download(url: str, *, origin: URL, credentials: dict[str, str], most: int) -> bytes:
    """Fetches a file of at most `most` bytes. Only `origin` may be private, and only it gets the credentials.

    Raises Blocked, Unavailable or http.TooLarge.
    """
    try:
        async with asyncio.timeout(SECONDS):
            place = _parsed(str(url).strip())
            for _ in range(MAX_REDIRECTS + 1):
                found = await _get(place, origin, credentials, most)
                if isinstance(found, bytes):
                    return found
                place = place.join(_parsed(found))
    # Without their causes, which quote the URL.
    except TimeoutError:
        raise Unavailable("it took too long") from None
    except ValueError:
        raise Blocked("its address is malformed") from None
    except (aiohttp.ClientError, OSError):
        raise Unavailable("the connection broke") from None
    raise Unavailable("too many redirects")
