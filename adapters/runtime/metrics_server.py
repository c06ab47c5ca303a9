"""Serves GET /metrics on a port of its own."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from threadesk.config.files import ConfigError
from threadesk.config.metrics import METRICS_HOST, METRICS_PORT


@asynccontextmanager
async def serving(host: str, port: int, scrape: Callable[[], Awaitable[bytes]]) -> AsyncIterator[None]:
    """Answers each request with what `scrape` returns, in Prometheus's text format."""

    async def respond(_: web.Request) -> web.Response:
        return web.Response(body=await scrape(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application()
    app.router.add_get("/metrics", respond)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            fix = f"Set another {METRICS_PORT} or {METRICS_HOST}."
            raise ConfigError(f"Cannot serve metrics on {host}:{port}: {error.strerror}. {fix}") from None
        yield
    finally:
        await runner.cleanup()
