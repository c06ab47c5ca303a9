"""Puts an agent together and serves it."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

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
from threadesk.agents.host.server.app import build_app
from threadesk.agents.host.server.callers import read_tokens
from threadesk.agents.host.server.card import build_card
from threadesk.agents.host.server.erasure import Eraser
from threadesk.agents.host.server.listener import listening
from threadesk.agents.host.server.tasks import Tasks
from threadesk.agents.host.store.checkpoint_batches import BatchingSaver
from threadesk.agents.host.store.checkpoints import open_checkpoints
from threadesk.agents.host.store.children import ChildStore
from threadesk.agents.host.store.erasing import ErasureStore
from threadesk.agents.host.store.retention import Retention
from threadesk.agents.host.store.spending import Spending
from threadesk.agents.host.store.tasks import TaskStore
from threadesk.config import edges
from threadesk.config.agent import AgentConfig
from threadesk.config.files import ConfigError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parent / "store" / "migrations"
_DRAIN_SECONDS = 3  # for running tasks to end, at a shutdown


def _open_calls(config: AgentConfig, spending: Spending, stack: AsyncExitStack) -> ModelCalls:
    if not wants_model() or not config.model:
        return ModelCalls(spending, None, fell_back=False)
    if not can_reach_model():
        log.warning("%s uses the rule brain: BRAIN=openai needs OPENAI_API_KEY or OPENAI_BASE_URL", config.name)
        return ModelCalls(spending, None, fell_back=True)
    model = Model(config.model)
    stack.push_async_callback(model.close)
    return ModelCalls(spending, model, fell_back=False)


def _runner(config: AgentConfig, agent: Agent | ChatAgent, store: TaskStore, saver: BatchingSaver | None) -> Runner:
    if isinstance(agent, Agent):
        return OutcomeRunner(agent, store, saver)
    # Imported late, because the other agents start faster without it.
    from threadesk.agents.host.runtime.chat.runner import ChatRunner

    assert saver
    return ChatRunner(agent.graph, config.options, store, saver)


def _check_delegate_addresses(config: AgentConfig) -> None:
    for delegate in config.delegates:
        if not delegate.url and not os.getenv(edges.url_of(delegate.name)):
            raise ConfigError(
                f"{config.name}.yaml: delegates: {delegate.name} has no url, so start it with `threadesk up`."
            )


async def _start_retention(retention: Retention, stack: AsyncExitStack) -> None:
    await stack.enter_async_context(repeating("retention", retention.prune, HOUR))
    if retention.saver:
        await stack.enter_async_context(repeating("dropping checkpoints", retention.drop_checkpoints, MINUTE))


@asynccontextmanager
async def serve(config: AgentConfig, listener: socket.socket) -> AsyncIterator[str]:
    """Serves the agent on the socket, and yields its address. Tasks still running at the end resume next time."""
    async with AsyncExitStack() as stack:
        stack.enter_context(listener)
        url = "http://{}:{}".format(*listener.getsockname())
        tokens = read_tokens(config.name, config.accepts_from)
        _check_delegate_addresses(config)

        db = await stack.enter_async_context(open_database(config.name, MIGRATIONS))
        agent = await open_agent(config, stack)
        session = await stack.enter_async_context(open_session())
        saver = None
        if agent.checkpoints:
            saver = await stack.enter_async_context(open_checkpoints(config.name, db))

        store = TaskStore(db)
        spending = Spending(db, config.name, config.budget)
        pool = DelegatePool(config.delegates, session)
        stack.push_async_callback(pool.close)
        delegates = Delegates(ChildStore(db), pool, spending)
        runner = _runner(config, agent, store, saver)
        erasures = ErasureStore(db, saver)
        driver = Driver(config.name, runner, store, delegates, _open_calls(config, spending, stack), erasures)

        jobs = await stack.enter_async_context(db.jobs("task", driver.drive, store.unfinished))
        if config.retention_days:
            await _start_retention(Retention(db, saver, config.retention_days), stack)

        tasks = Tasks(store, jobs)
        app = build_app(
            tasks, Eraser(config.name, tasks, erasures, pool), build_card(config.name, agent, f"{url}/"), tokens
        )
        await stack.enter_async_context(listening(app, listener))
        try:
            yield url
        except asyncio.CancelledError:  # SIGTERM
            await jobs.drain(_DRAIN_SECONDS)
            raise
