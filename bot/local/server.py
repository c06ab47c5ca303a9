"""Serves the API, and the web page if it is installed, on a port of their own that only this machine reaches."""

import hmac
import secrets
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from threadesk.adapters.runtime.process import bind
from threadesk.bot.core.desk import Desk
from threadesk.bot.local.api import MAX_BODY_BYTES, Api, refusals
from threadesk.bot.local.people import local_user
from threadesk.config.console import Address, read_address, write_address


def _guard(token: str) -> Middleware:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site's page can reach loopback, under its own name if it rebinds that.
        foreign = request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}"
        if foreign or request.host.rpartition(":")[0] not in ("127.0.0.1", "localhost"):
            return web.json_response({"error": "Only this machine's own page may call."}, status=403)
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if request.path.startswith("/api/") and not hmac.compare_digest(given, f"Bearer {token}".encode()):
            return web.json_response({"error": "Open the address that `threadesk web` prints."}, status=401)
        return await handler(request)

    return guard


async def _private(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})


def _listener(port: int, earlier: Address | None) -> socket.socket:
    """A socket on the configured port, else on the one of the last start, else on any."""
    ports = [port]
    if earlier:
        ports.append(int(earlier.url.rpartition(":")[2]))
    for candidate in ports:
        with suppress(OSError):
            return bind(candidate)
    return bind(0)


@asynccontextmanager
async def local_console(desk: Desk, pages: Iterable[web.RouteDef]) -> AsyncIterator[None]:
    earlier = read_address()
    token = earlier.token if earlier else secrets.token_urlsafe()
    app = web.Application(middlewares=[_guard(token), refusals(desk)], client_max_size=MAX_BODY_BYTES)
    app.on_response_prepare.append(_private)
    app.add_routes([*Api(desk, local_user()).routes(), *pages])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
    await runner.setup()
    try:
        listener = _listener(desk.config.web_port, earlier)
        await web.SockSite(runner, listener).start()
        write_address(Address(f"http://127.0.0.1:{listener.getsockname()[1]}", token))
        yield
    finally:
        await runner.cleanup()
