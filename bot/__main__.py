"""The bot's process: `python -m threadesk.bot [HOST]`."""

import asyncio
import logging
import sys

from aiohttp import web

from threadesk.adapters import process
from threadesk.bot.core.orchestrator import open_orchestrator
from threadesk.bot.slack.console import slack_console
from threadesk.config.bot import load_bot, positive
from threadesk.config.files import ConfigError
from threadesk.config.slack import load_slack

log = logging.getLogger("threadesk.bot")


async def _ready(_: web.Request) -> web.Response:
    return web.Response(text="ready")


async def serve(host: str = "127.0.0.1") -> None:
    slack, port, public = load_slack(), int(positive("PORT", 3000)), web.Application(client_max_size=4 << 20)
    public.router.add_get("/readyz", _ready)
    async with open_orchestrator(load_bot()) as desk, slack_console(slack, desk, public):
        runner = web.AppRunner(public, access_log=None, shutdown_timeout=3)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except OSError as error:
            raise ConfigError(f"Cannot listen on {host}:{port}: {error.strerror}. Set another PORT.") from None
        log.info("ready on %s:%d, connected to Slack by %s", host, port, "Socket Mode" if slack.app_token else "HTTP")
        try:
            await asyncio.Event().wait()
        finally:
            await runner.cleanup()


if __name__ == "__main__":
    process.run(serve(*sys.argv[1:]))
