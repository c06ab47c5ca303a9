"""Puts the bot together: the orchestrator, its consoles and its port."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.util import find_spec

from aiohttp import web

from threadesk.adapters.runtime.metrics import serving_metrics
from threadesk.adapters.runtime.redaction import hiding, variables
from threadesk.bot.core.orchestrator import Orchestrator, open_orchestrator
from threadesk.bot.health import Health
from threadesk.bot.local.server import local_console
from threadesk.config.bot import load_bot
from threadesk.config.files import ConfigError
from threadesk.config.slack import load_slack

log = logging.getLogger(__name__)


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


def _public(desk: Orchestrator, health: Health) -> web.Application:
    async def ready(_: web.Request) -> web.Response:
        problems = await health.problems()
        return web.Response(text="; ".join(problems) or "ready", status=503 if problems else 200)

    async def file(request: web.Request) -> web.Response:
        if not (found := await desk.linked_file(request.match_info["token"])):
            raise web.HTTPNotFound
        return web.Response(body=found.content, headers={"Content-Disposition": "attachment"})

    app = web.Application(client_max_size=4 << 20)
    app.add_routes([web.get("/readyz", ready), web.get("/files/{token}", file)])
    return app


def _pages() -> list[web.RouteDef]:
    """Each console is imported only when it is used, so that removing one leaves the others working."""
    if not find_spec("threadesk.bot.web"):
        return []
    from threadesk.bot.web import routes

    return routes()


@asynccontextmanager
async def serving(host: str | None) -> AsyncIterator[Orchestrator]:
    """Without a host there is no public port, and no Slack."""
    slack, config = load_slack() if host else None, load_bot()
    async with AsyncExitStack() as stack:
        stack.enter_context(hiding(variables(agent.token_env for agent in config.agents)))
        desk = await stack.enter_async_context(open_orchestrator(config))
        stack.enter_context(hiding(lambda: [each for run in list(desk.secrets.held.values()) for each in run.values()]))
        health = Health(desk)
        public = _public(desk, health)
        await stack.enter_async_context(serving_metrics(config.port, health.metrics))
        if slack:
            from threadesk.bot.slack.console import slack_console

            await stack.enter_async_context(slack_console(slack, desk, public, health))
        await stack.enter_async_context(desk.running())
        await stack.enter_async_context(local_console(desk, _pages()))
        if slack and host:
            await stack.enter_async_context(_listening(public, host, config.port))
            log.info(
                "ready on %s:%d, with Slack over %s", host, config.port, "Socket Mode" if slack.app_token else "HTTP"
            )
        yield desk
