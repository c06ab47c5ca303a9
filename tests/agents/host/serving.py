"""Serves agents for a test, in this process or as processes, and talks to them as a caller would."""

import asyncio
import os
import sys
import uuid
from contextlib import asynccontextmanager
from unittest.mock import patch

import yaml

from tests.support.databases import database_env
from tests.support.paths import ROOT
from threadesk.adapters.a2a.dialects import read_prompt, write_answer
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.types import INTERRUPT, Message, Part
from threadesk.adapters.a2a.wire.http import open_session
from threadesk.adapters.runtime.process import SOCKET_FD, bind
from threadesk.agents.host.wiring import serve
from threadesk.config import edges
from threadesk.config.agent import AgentConfig
from threadesk.config.peers import PeerConfig


def agent_config(name, graph, *, accepts_from=("bot",), delegates=None, options=None, patience=6, **sections):
    """`delegates` maps names to addresses."""
    peers = [PeerConfig(name=each, url=url, patience_seconds=patience) for each, url in (delegates or {}).items()]
    return AgentConfig(
        name=name, port=0, graph=graph, accepts_from=accepts_from, delegates=peers, options=options or {}, **sections
    )


def write_config(config, folder):
    (folder / f"{config.name}.yaml").write_text(yaml.safe_dump(config.model_dump(mode="json")))


def _environment(config, home):
    return {
        "THREADESK_HOME": str(home),
        **database_env(home),
        **{edges.token_from(caller): f"{caller}>{config.name}" for caller in config.accepts_from},
        **{edges.token_to(peer.name): f"{config.name}>{peer.name}" for peer in config.delegates},
    }


@asynccontextmanager
async def in_process(config, home):
    """Yields the agent's address."""
    serving = serve(config, bind(config.port))
    with patch.dict(os.environ, _environment(config, home)):
        url = await serving.__aenter__()
    try:
        yield url
    finally:
        await serving.__aexit__(None, None, None)


class AgentProcess:
    """An agent as a real process, whose address outlives a kill."""

    def __init__(self, config, home):
        self._config, self._home, self._listener = config, home, bind(0)
        self.url = "http://{}:{}".format(*self._listener.getsockname())

    async def start(self):
        write_config(self._config, self._home)
        own = {"THREADESK_CONFIG": str(self._home), "PYTHONPATH": str(ROOT), SOCKET_FD: str(self._listener.fileno())}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "threadesk.agents", self._config.name),
            env=os.environ | _environment(self._config, self._home) | own,
            pass_fds=[self._listener.fileno()],
        )

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()
        self._listener.close()


@asynccontextmanager
async def calling(name, url, *, caller="bot", token=None, **settings):
    """Yields a Peer that holds the caller's token for the agent."""
    async with open_session() as session:
        with patch.dict(os.environ, {edges.token_to(name): token or f"{caller}>{name}"}):
            peer = Peer(PeerConfig(name=name, url=url, **settings), session)
        yield peer


def request(text, data=None, **fields):
    return Message(str(uuid.uuid4()), (Part(text=text), *([] if data is None else [Part(data=data)])), **fields)


def answer(task, text="", approved=None):
    """A person's answer to the task's open request."""
    envelope = request("", task_id=task.id, context_id=task.context_id)
    return write_answer(read_prompt(task), Answer(text=text, approved=approved), envelope)


def resume(task, *values):
    """The answer that gives these values to the task's pending interrupts."""
    ids = [part.data["id"] for part in task.message.parts if part.metadata == INTERRUPT]
    data = {"resume": dict(zip(ids, values, strict=True))}
    return Message(str(uuid.uuid4()), (Part(data=data),), task_id=task.id, context_id=task.context_id)


async def settled(news):
    """The task once it has paused or ended."""
    async with asyncio.timeout(60):
        return [task async for task in news][-1]


async def until(condition):
    async with asyncio.timeout(60):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value
