"""Puts the bot together: its store, the desk, its consoles and its port."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec

from aiohttp import web

from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.wire.http import open_session
from threadesk.adapters.database import Database
from threadesk.adapters.database.apart import migrate_apart
from threadesk.adapters.runtime.metrics import serving_metrics
from threadesk.adapters.runtime.redaction import hiding, variables
from threadesk.bot.api.routes import CallersApi
from threadesk.bot.core.console import Console
from threadesk.bot.core.desk import Desk
from threadesk.bot.core.engine import Engine
from threadesk.bot.core.erasure import Eraser
from threadesk.bot.core.uploads import StoredFiles
from threadesk.bot.health import Health
from threadesk.bot.local.api import MAX_BODY_BYTES
from threadesk.bot.local.erasure import erasure_routes
from threadesk.bot.local.people import LOCAL, LocalDirectory
from threadesk.bot.local.server import local_console
from threadesk.bot.model.secrets import Secrets
from threadesk.bot.store.erasing import ErasureStore
from threadesk.bot.store.keys import fingerprint_keys
from threadesk.bot.store.store import MIGRATIONS, Store, open_bot_database
from threadesk.config import edges
from threadesk.config.bot import BotConfig, load_bot
from threadesk.config.callers import caller_tokens
from threadesk.config.files import ConfigError
from threadesk.config.slack import SlackConfig, load_slack

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bot:
    database: Database
    engine: Engine
    desk: Desk


@asynccontextmanager
async def open_bot(config: BotConfig) -> AsyncIterator[Bot]:
    """The bot with no console yet, and with no job running."""
    async with open_bot_database() as database, open_session() as session:
        peers = {agent.name: Peer(agent, session) for agent in config.agents}
        secrets = Secrets({name: peer.credentials for name, peer in peers.items()}, fingerprint_keys())
        engine = Engine(Store(database, config, secrets), secrets, peers)
        with hiding(secrets.all_held):
            yield Bot(database, engine, Desk(engine))


@asynccontextmanager
async def serving(host: str | None, *, migrates_apart: bool = False) -> AsyncIterator[Bot]:
    """Runs the bot. Without a host there is no public port, and no Slack.

    With `migrates_apart`, a child process upgrades the database, which is slower but leaves less in memory.
    """
    slack = load_slack() if host else None
    config = await _settings(slack)
    tokens = caller_tokens(config.callers) if host else {}
    async with AsyncExitStack() as stack:
        stack.enter_context(hiding(variables(agent.secret_env for agent in config.agents)))
        stack.enter_context(hiding(variables(map(edges.token_from, tokens))))
        if migrates_apart:
            await migrate_apart("bot", MIGRATIONS)
        bot = await stack.enter_async_context(open_bot(config))
        health = Health(bot.engine)
        public = _public_app(bot.desk, health)
        await stack.enter_async_context(serving_metrics(config.port, health.metrics))
        bot.desk.register(Console(LOCAL, LocalDirectory(), fetch_file=StoredFiles(bot.desk.queries).fetch))
        if slack:
            # Each console is imported only when it is used, so that removing one leaves the others working.
            from threadesk.bot.slack.console import slack_console
            from threadesk.bot.slack.store import CONSOLE, SlackStore

            await stack.enter_async_context(
                slack_console(slack, bot.desk, SlackStore(bot.database), public, health.checks)
            )
            if tokens:
                CallersApi(bot.desk, tokens, CONSOLE).add_to(public)
        await stack.enter_async_context(bot.engine.running())
        eraser = Eraser(bot.engine, ErasureStore(bot.database))
        await stack.enter_async_context(local_console(bot.desk, [*erasure_routes(eraser), *_web_pages()]))
        if slack and host:
            await stack.enter_async_context(_listening(public, host, config.port))
            transport = "Socket Mode" if slack.app_token else "HTTP"
            log.info("ready on %s:%d, with Slack over %s", host, config.port, transport)
        yield bot


async def _settings(slack: SlackConfig | None) -> BotConfig:
    """bot.yaml, with its names looked up before any job or input could meet a rule that does not match yet."""
    config = load_bot()
    for complaint in config.idle_rules():
        log.warning("bot.yaml: %s", complaint)
    if slack is None:
        return config.without_slack()
    from threadesk.bot.slack.client.names import with_names_resolved

    return await with_names_resolved(config, slack)


def _public_app(desk: Desk, health: Health) -> web.Application:
    async def ready(_: web.Request) -> web.Response:
        problems = await health.problems()
        return web.Response(text="; ".join(problems) or "ready", status=503 if problems else 200)

    async def file(request: web.Request) -> web.Response:
        found = await desk.linked_file(request.match_info["token"])
        if found is None:
            raise web.HTTPNotFound
        return web.Response(body=found.content, headers={"Content-Disposition": "attachment"})

    app = web.Application(client_max_size=MAX_BODY_BYTES)
    app.add_routes([web.get("/readyz", ready), web.get("/files/{token}", file)])
    return app


def _web_pages() -> list[web.RouteDef]:
    if not find_spec("threadesk.bot.web"):
        return []
    from threadesk.bot.web import routes

    return routes()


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
