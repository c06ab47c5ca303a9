"""Puts the bot together: the orchestrator, its consoles and its port."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from threadesk.bot.core.orchestrator import Orchestrator, open_orchestrator
from threadesk.bot.slack.console import slack_console
from threadesk.config.bot import load_bot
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


def _public(desk: Orchestrator) -> web.Application:
    async def file(request: web.Request) -> web.Response:
        if not (found := await desk.linked_file(request.match_info["token"])):
            raise web.HTTPNotFound
        return web.Response(body=found.content, headers={"Content-Disposition": "attachment"})

    app = web.Application(client_max_size=4 << 20)
    app.add_routes([web.get("/readyz", _ready), web.get("/files/{token}", file)])
    return app


@asynccontextmanager
async def serving(host: str) -> AsyncIterator[Orchestrator]:
    slack, config = load_slack(), load_bot()
    async with open_orchestrator(config) as desk:
        public = _public(desk)
        async with slack_console(slack, desk, public), desk.running(), _listening(public, host, config.port):
            log.info(
                "ready on %s:%d, with Slack over %s", host, config.port, "Socket Mode" if slack.app_token else "HTTP"
            )
            yield desk
