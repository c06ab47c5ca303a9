"""Puts an agent together and serves it."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import uvicorn
from a2a.server.routes import create_agent_card_routes
from langgraph.checkpoint.base import BaseCheckpointSaver
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from threadesk.adapters.a2a.wire.http import open_session
from threadesk.adapters.database import open_database
from threadesk.adapters.jobs.periodic import HOUR, MINUTE, repeating
from threadesk.adapters.model import Model, can_reach_model, wants_model
from threadesk.agents.host.agent import Agent, ChatAgent
from threadesk.agents.host.loading import open_agent
from threadesk.agents.host.runtime.delegate_pool import DelegatePool
from threadesk.agents.host.runtime.delegates import Delegates
from threadesk.agents.host.runtime.driver import Driver, Runner
from threadesk.agents.host.runtime.model_calls import ModelCalls
from threadesk.agents.host.runtime.outcomes import OutcomeRunner
from threadesk.agents.host.server import rpc
from threadesk.agents.host.server.callers import KnownCallers, read_tokens
from threadesk.agents.host.server.card import build_card
from threadesk.agents.host.server.tasks import Tasks
from threadesk.agents.host.store.checkpoints import open_checkpoints
from threadesk.agents.host.store.retention import Retention
from threadesk.agents.host.store.spending import Spending
from threadesk.agents.host.store.tasks import TaskStore
from threadesk.config import edges
from threadesk.config.agent import AgentConfig
from threadesk.config.files import ConfigError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parent / "store" / "migrations"


def _open_calls(config: AgentConfig, ledger: Spending, stack: AsyncExitStack) -> ModelCalls:
    if not wants_model() or not config.model:
        return ModelCalls(ledger, None, fell_back=False)
    if not can_reach_model():
        log.warning("%s uses the rule brain: BRAIN=openai needs OPENAI_API_KEY or OPENAI_BASE_URL", config.name)
        return ModelCalls(ledger, None, fell_back=True)
    model = Model(config.model)
    stack.push_async_callback(model.close)
    return ModelCalls(ledger, model, fell_back=False)


def _runner(
    config: AgentConfig, agent: Agent | ChatAgent, store: TaskStore, saver: BaseCheckpointSaver[Any] | None
) -> Runner:
    if isinstance(agent, Agent):
        return OutcomeRunner(agent, store, saver)
    from threadesk.agents.host.runtime.chat.runner import ChatRunner  # late: the other agents start faster without it

    assert saver
    return ChatRunner(agent.graph, config.options, store, saver)


@asynccontextmanager
async def _listening(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    """uvicorn without its signal handlers, its ten ticks a second and its fixed wait at shutdown."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
    )
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup([listener])
    try:
        yield
    finally:
        for each in server.servers:
            each.close()
        for connection in list(server.server_state.connections):
            connection.transport.close()  # a stream could last for hours, and its caller will reattach
        if requests := set(server.server_state.tasks):
            for request in (await asyncio.wait(requests, timeout=1))[1]:
                request.cancel()


@asynccontextmanager
async def serve(config: AgentConfig, listener: socket.socket) -> AsyncIterator[str]:
    """Serves the agent on the socket, and yields its address. Tasks still running at the end resume next time."""
    async with AsyncExitStack() as stack:
        url = "http://{}:{}".format(*stack.enter_context(listener).getsockname())
        tokens = read_tokens(config.name, config.accepts_from)
        if lost := [each.name for each in config.delegates if not (each.url or os.getenv(edges.url_of(each.name)))]:
            raise ConfigError(f"{config.name}.yaml: delegates: {lost[0]} has no url, so start it with `threadesk up`.")
        db = await stack.enter_async_context(open_database(config.name, MIGRATIONS))
        agent = await open_agent(config, stack)
        session = await stack.enter_async_context(open_session())
        saver = await stack.enter_async_context(open_checkpoints(config.name, db)) if agent.checkpoints else None
        ledger = Spending(db, config.name, config.budget)
        roster = DelegatePool(config.delegates, session)
        stack.push_async_callback(roster.close)
        store, delegates = TaskStore(db), Delegates(db, roster, ledger)
        runner = _runner(config, agent, store, saver)
        driver = Driver(config.name, runner, store, delegates, _open_calls(config, ledger, stack))
        jobs = await stack.enter_async_context(db.jobs("task", driver.drive, store.unfinished))
        if config.retention_days:
            retention = Retention(db, saver, config.retention_days)
            await stack.enter_async_context(repeating("retention", retention.prune, HOUR))
            if saver:
                await stack.enter_async_context(repeating("dropping checkpoints", retention.drop_checkpoints, MINUTE))

        async def ready(_: Request) -> PlainTextResponse:
            try:
                await db.one("SELECT 1")
            except db.outages:
                return PlainTextResponse("the database does not answer", 503)
            return PlainTextResponse("draining", 503) if jobs.closed else PlainTextResponse("ready")

        endpoint = rpc.endpoint(Tasks(store, jobs))
        routes = [
            Route("/", endpoint, methods=["POST"], middleware=[Middleware(KnownCallers, tokens)]),
            Route("/readyz", ready),
            *create_agent_card_routes(build_card(config.name, agent, f"{url}/"), cache_control="max-age=60"),
        ]
        await stack.enter_async_context(_listening(Router(routes), listener))
        try:
            yield url
        except asyncio.CancelledError:  # SIGTERM
            await jobs.drain(3)
            raise
