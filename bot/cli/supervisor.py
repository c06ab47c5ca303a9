"""Starts the bot and the agents behind it, hands each only its own edges, and keeps them running.

Calls to an agent that is starting wait, because the supervisor holds its socket. A child that exits restarts after 0.1
s, doubling to 30 s while it keeps crashing, but exit code 2, a mistake in the configuration, stops everything. On
SIGTERM or SIGINT the bot is stopped first and then the agents, each with 5 s before SIGKILL. If the supervisor is
killed, the children exit at once.
"""

import asyncio
import fcntl
import logging
import os
import socket
import time
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TextIO

from threadesk.adapters.runtime.forking import Fork, Order, fork_all
from threadesk.adapters.runtime.private_files import prepare_home, private_file
from threadesk.adapters.runtime.process import LIFELINE_FD, MISCONFIGURED, SOCKET_FD, bind
from threadesk.bot.cli.modules import module
from threadesk.bot.cli.topology import BOT, environments, own_agents
from threadesk.config.agent import AgentConfig
from threadesk.config.files import ConfigError, home
from threadesk.config.metrics import metrics_port
from threadesk.config.peers import PeerConfig

log = logging.getLogger(__name__)

FIRST_RESTART = 0.1  # seconds before a restart; they double with each crash of a series
LAST_RESTART = 30.0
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
    """Takes the data folder's lock, and yields whether it got it. It keeps terminals from starting a second bot."""
    try:
        prepare_home()
        lock = private_file(home() / "supervisor.flock").open("w")
    except OSError as error:
        raise ConfigError(f"Cannot use {home()}: {error.strerror}. Set another THREADESK_HOME.") from None
    with lock:
        ours = False
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            ours = True
        yield ours


def _listen(port: int) -> socket.socket:
    """A socket on the port, or on a free one if that is taken."""
    try:
        return bind(port)
    except OSError:
        return bind(0)


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{host}:{port}"


def _descriptors(child: _Child, lifeline: int) -> dict[str, int]:
    """What the child inherits, by the variable that tells it the number."""
    descriptors = {LIFELINE_FD: lifeline}
    if child.listener:
        descriptors[SOCKET_FD] = child.listener.fileno()
    return descriptors


def _environment(child: _Child, lifeline: int) -> dict[str, str]:
    return child.env | {variable: str(number) for variable, number in _descriptors(child, lifeline).items()}


async def _fork_agents(children: list[_Child], lifeline: int) -> dict[str, Fork | None]:
    """Starts the agents from one template, if there are several to share it."""
    orders = {
        child.name: Order(child.command, _environment(child, lifeline), child.listener.fileno())
        for child in children
        if child.listener
    }
    if len(orders) < 2:
        return {}
    forks = await fork_all(module("agents.template"), list(orders.values()), lifeline, children[-1].output)
    return dict(zip(orders, forks, strict=True))


async def _start_alone(child: _Child, lifeline: int) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *child.command,
        env=_environment(child, lifeline),
        pass_fds=tuple(_descriptors(child, lifeline).values()),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=child.output,
        stderr=child.output,
        start_new_session=True,  # Ctrl-C reaches the supervisor alone, which then stops its children
    )


async def _run_to_end(process: asyncio.subprocess.Process | Fork) -> int:
    """Waits until the process exits, and returns its code. A cancellation stops it."""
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


async def _wait_to_restart(seconds: float, listener: socket.socket | None) -> None:
    """Waits, and hangs up on callers meanwhile. Left in the queue, they would never learn that the agent crashes."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        if listener:
            _hang_up_on_callers(listener)
        await asyncio.sleep(0.05)


def _hang_up_on_callers(listener: socket.socket) -> None:
    listener.setblocking(False)
    with suppress(OSError):  # the queue is empty
        while True:
            connection, _ = listener.accept()
            connection.close()


async def _keep_running(child: _Child, lifeline: int, forks: Awaitable[dict[str, Fork | None]]) -> None:
    """Restarts the child whenever it exits. Returns only when it is misconfigured, which no restart helps."""
    fork = (await forks).get(child.name) if child.listener else None
    delay = FIRST_RESTART
    while True:
        started = time.monotonic()
        code = await _run_to_end(fork or await _start_alone(child, lifeline))
        fork = None  # the template is gone
        if code == MISCONFIGURED:
            return
        if time.monotonic() - started > STEADY:
            delay = FIRST_RESTART
        message = f"{child.name} exited with code {code}; it restarts in {delay:g} s"
        if child.output:
            print(message, file=child.output, flush=True)
        else:
            log.warning(message)
        await _wait_to_restart(delay, child.listener)
        delay = min(delay * 2, LAST_RESTART)


async def _run_children(children: list[_Child], *, stop_in_order: bool) -> None:
    """Runs them until one is misconfigured. With `stop_in_order`, a cancellation stops the first before the rest."""
    # The children see this pipe close however this process ends, kill -9 included.
    lifeline, held = os.pipe()
    try:
        async with asyncio.TaskGroup() as group:
            forks = group.create_task(_fork_agents(children, lifeline))
            running = [group.create_task(_keep_running(child, lifeline, forks)) for child in children]
            try:
                await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            except asyncio.CancelledError:
                if stop_in_order:
                    running[0].cancel()
                    await asyncio.wait(running[:1])
                raise
            for task in running:
                task.cancel()
    finally:
        os.close(held)
        os.close(lifeline)


def _describe(agent: AgentConfig, address: str, env: Mapping[str, str]) -> str:
    """The line that is printed for an agent at the start."""
    callers = ", ".join(agent.accepts_from)
    delegates = ", ".join(peer.name for peer in agent.delegates) or "none"
    line = f"{agent.name:<10} {address}  accepts from: {callers}  delegates: {delegates}"
    port = metrics_port(env)
    if port:
        line += f"  metrics port: {port}"
    return line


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

    Run it under `adapters.runtime.process.run`, which turns SIGTERM and SIGINT into a cancellation.
    """
    agents = own_agents(bot_delegates)
    with ExitStack() as stack:
        # The sockets stay open here, so that calls queue while an agent starts, and its address outlives a crash.
        listeners = {name: stack.enter_context(_listen(agent.port)) for name, agent in agents.items()}
        addresses = {name: _address(listener) for name, listener in listeners.items()}
        calls = {BOT: bot_delegates} | {name: agent.delegates for name, agent in agents.items()}
        envs = environments(calls, agents, addresses, env)
        children = []
        if bot_command:
            children.append(_Child(BOT, bot_command, envs[BOT], None, output))
        for name, agent in agents.items():
            if not idle:
                children.append(_Child(name, module("agents", name), envs[name], listeners[name], output))
            if not output:
                print(_describe(agent, addresses[name], envs[name]), flush=True)
        if not children:
            return 0
        # The bot stops first, because what it drains needs the agents.
        await _run_children(children, stop_in_order=bool(bot_command) and not output)
    return MISCONFIGURED
