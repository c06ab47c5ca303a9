"""Serves aiohttp routes on a free loopback port."""

from contextlib import asynccontextmanager

from aiohttp import web

from threadesk.adapters.runtime.process import bind


@asynccontextmanager
async def served(routes):
    """Yields the base address."""
    app = web.Application(client_max_size=16 << 20)
    app.add_routes(routes)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    listener = bind(0)
    await web.SockSite(runner, listener).start()
    try:
        yield "http://{}:{}".format(*listener.getsockname())
    finally:
        await runner.cleanup()


def stand_in(handle):
    """Serves every method and path with one handler."""
    return served([web.route("*", "/{path:.*}", handle)])
