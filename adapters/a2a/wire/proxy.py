"""Sends requests to agents through the proxy that the environment names.

aiohttp's `trust_env` would do so too, but it reads the environment in a thread for every request, and adds the
passwords in ~/.netrc.
"""

from contextlib import suppress
from functools import cache
from ipaddress import ip_address, ip_network
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from yarl import URL

from threadesk.adapters.a2a.wire.origin import is_loopback


def _is_exempt(host: str, port: int | None, settings: dict[str, str]) -> bool:
    if is_loopback(host) or proxy_bypass_environment(f"{host}:{port}", settings):
        return True
    for entry in settings.get("no", "").split(","):
        with suppress(ValueError):
            if ip_address(host) in ip_network(entry.strip(), strict=False):
                return True
    return False


def _proxy_of(scheme: str, host: str, port: int | None, settings: dict[str, str]) -> str | None:
    address = settings.get(scheme)
    if not address or _is_exempt(host, port, settings):
        return None
    return address if "://" in address else f"http://{address}"


def proxy_address(url: URL) -> str | None:
    """The proxy for one address, for a client other than aiohttp."""
    return _proxy_of(url.scheme, url.host or "", url.port, getproxies_environment())


def proxy_middlewares() -> tuple[aiohttp.ClientMiddlewareType, ...]:
    """For a new session. Empty when no proxy is set, so that requests then pay nothing."""
    settings = getproxies_environment()
    if not settings.keys() & {"http", "https"}:
        return ()

    @cache
    def proxy_for(scheme: str, host: str, port: int | None) -> URL | None:
        address = _proxy_of(scheme, host, port, settings)
        try:
            return URL(address) if address else None
        except ValueError:
            raise aiohttp.InvalidURL(f"{scheme.upper()}_PROXY") from None  # its value may hold a password

    async def route(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        proxy = proxy_for(request.url.scheme, request.url.host or "", request.url.port)
        if proxy and not request.proxy:
            request.update_proxy(proxy, None, None)
        return await send(request)

    return (route,)
