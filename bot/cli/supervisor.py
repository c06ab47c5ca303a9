"""Starts the bot and the agents behind it, hands each only its own edges, and keeps them running."""

import asyncio
import fcntl
import logging
import os
import socket
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TextIO

from threadesk.adapters.runtime.process import LIFELINE_FD, MISCONFIGURED, SOCKET_FD, bind
from threadesk.bot.cli.modules import module
from threadesk.bot.cli.topology import BOT, environments, own_agents
from threadesk.config.files import ConfigError, home
from threadesk.config.metrics import metrics_port
from threadesk.config.peers import PeerConfig

log = logging.getLogger(__name__)

FIRST_RESTART, LAST_RESTART = 0.1, 30.0
STEADY = 10.0  # seconds of running after which a crash no longer counts as one of a series
GRACE = 5.0  # seconds between SIGTERM and SIGKILL


@dataclass(frozen=True)
class _Child:
    name: str
    command: Sequence[str]
    env: dict[str, str]
    listener: socket.socket | None
    output: TextIO | None


@contextmanager
def sole_supervisor() -> Iterator[bool]:
    """Whether the data folder is ours. While it is held, no terminal takes a restarting bot for a missing one."""
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (home() / "supervisor.flock").open("w")
    except OSError as error:
        raise ConfigError(f"Cannot use {home()}: {error.strerror}. Set another THREADESK_HOME.") from None
    with lock:
        ours = False
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            ours = True
        yield ours


def _listen(port: int) -> socket.socket:
    try:
        return bind(port)
    except OSError:
        return bind(0)


def _address(listener: socket.socket) -> str:
    return "http://{}:{}".format(*listener.getsockname())


async def _run_once(child: _Child, lifeline: int) -> int:
    handed = {LIFELINE_FD: lifeline} | ({SOCKET_FD: child.listener.fileno()} if child.listener else {})
    process = await asyncio.create_subprocess_exec(
        *child.command,
        env=child.env | {variable: str(descriptor) for variable, descriptor in handed.items()},
        pass_fds=tuple(handed.values()),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=child.output,
        stderr=child.output,
        start_new_session=True,  # Ctrl-C reaches the supervisor alone, which then stops its children
    )
    try:
        return await process.wait()
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), GRACE)
            except TimeoutError:
                process.kill()
                await process.wait()


async def _wait_out(seconds: float, listener: socket.socket | None) -> None:
    """Hangs up on callers meanwhile. Left in the queue, they would never learn that an agent keeps crashing."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        if listener:
            listener.setblocking(False)
            with suppress(OSError):
                while True:
                    listener.accept()[0].close()
        await asyncio.sleep(0.05)


async def _keep_running(child: _Child, lifeline: int) -> None:
    """Returns only when a restart would not help."""
    delay = FIRST_RESTART
    while True:
        started = time.monotonic()
        if (code := await _run_once(child, lifeline)) == MISCONFIGURED:
            return
        delay = FIRST_RESTART if time.monotonic() - started > STEADY else delay
        news = f"{child.name} exited with code {code}; it restarts in {delay:g} s"
        if child.output:
            print(news, file=child.output, flush=True)
        else:
            log.warning(news)
        await _wait_out(delay, child.listener)
        delay = min(delay * 2, LAST_RESTART)


async def supervise(
    bot_delegates: Sequence[PeerConfig],
    *,
    bot_command: Sequence[str] | None,
    env: Mapping[str, str],
    output: TextIO | None = None,
    idle: bool = False,
) -> int:
    """Runs until it is cancelled or a child is misconfigured. `env` is the whole environment to share out.

    With `output`, nothing is printed but what the children write, and that goes there. With `idle` the agents are
    not started; calls to them wait in their sockets, so no run fails for it.

    Run it under `adapters.process.run`, which turns SIGTERM and SIGINT into a cancellation.
    """
    agents = own_agents(bot_delegates)
    with ExitStack() as stack:
        # The sockets stay open here, so that calls queue while an agent starts, and its address outlives a crash.
        listeners = {name: stack.enter_context(_listen(agent.port)) for name, agent in agents.items()}
        addresses = {name: _address(listener) for name, listener in listeners.items()}
        calls = {BOT: bot_delegates} | {name: agent.delegates for name, agent in agents.items()}
        own = environments(calls, agents, addresses, env)
        children = [_Child(BOT, bot_command, own[BOT], None, output)] if bot_command else []
        for name, agent in agents.items():
            if not idle:
                children.append(_Child(name, module("agents", name), own[name], listeners[name], output))
            if output:
                continue
            callers, callees = ", ".join(agent.accepts_from), ", ".join(peer.name for peer in agent.delegates)
            line = f"{name:<10} {addresses[name]}  accepts from: {callers}  delegates: {callees or 'none'}"
            print(f"{line}  metrics port: {port}" if (port := metrics_port(own[name])) else line, flush=True)
        if not children:
            return 0
        # The children see this pipe close however this process ends, kill -9 included.
        lifeline, held = os.pipe()
        stack.callback(os.close, lifeline)
        stack.callback(os.close, held)
        async with asyncio.TaskGroup() as group:
            running = [group.create_task(_keep_running(child, lifeline)) for child in children]
            try:
                await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            except asyncio.CancelledError:
                if bot_command and not output:  # the bot goes first, because what it drains needs the agents
                    running[0].cancel()
                    await asyncio.wait(running[:1])
                raise
            for each in running:
                each.cancel()
    return MISCONFIGURED
