"""Puts the bot together: the orchestrator, its consoles and its port."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from threadesk.bot.core.orchestrator import Orchestrator, open_orchestrator
from threadesk.bot.slack.console import slack_console
from threadesk.config.bot import load_bot, positive
from threadesk.config.files import ConfigError
from threadesk.config.slack import load_slack

log = logging.getLogger(__name__)


async def _ready(_: web.Request) -> web.Response:
    return web.Response(text="ready")


@asynccontextmanager
async def _listening(app: web.Application, host: str, port: int) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except OSError as error:
            raise ConfigError(f"Cannot listen on {host}:{port}: {error.strerror}. Set another PORT.") from None
        yield
    finally:
        await runner.cleanup()


@asynccontextmanager
async def serving(host: str) -> AsyncIterator[Orchestrator]:
    slack, port, public = load_slack(), int(positive("PORT", 3000)), web.Application(client_max_size=4 << 20)
    public.router.add_get("/readyz", _ready)
    async with (
        open_orchestrator(load_bot()) as desk,
        slack_console(slack, desk, public),
        desk.running(),
        _listening(public, host, port),
    ):
        log.info("ready on %s:%d, connected to Slack by %s", host, port, "Socket Mode" if slack.app_token else "HTTP")
        yield desk
