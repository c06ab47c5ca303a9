"""Starts several processes from one template, so that they share the memory and the time of its imports.

The template is a new interpreter that has only the variables common to all of them. It imports, forks, and exits.
Each fork then becomes a child of the supervisor, and gets its own variables over a socket that no other has. So no
secret of one is ever in the memory of another. Linux only.
"""

import asyncio
import ctypes
import json
import os
import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TextIO

from setproctitle import getproctitle, setproctitle

_PR_SET_CHILD_SUBREAPER = 36
_PID_BYTES = 4


@dataclass(frozen=True)
class Order:
    """One process to fork. `command` would start the same process alone, and is what `ps` shows."""

    command: Sequence[str]
    env: dict[str, str]
    descriptor: int  # which it alone keeps


class Fork:
    """A forked child, with those methods of asyncio's Process that a supervisor needs."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        waiter = ThreadPoolExecutor(1)
        self._ended = asyncio.wrap_future(waiter.submit(os.waitpid, pid, 0))
        waiter.shutdown(wait=False)

    async def wait(self) -> int:
        _, status = await asyncio.shield(self._ended)
        return os.waitstatus_to_exitcode(status)

    def terminate(self) -> None:
        self._send(signal.SIGTERM)

    def kill(self) -> None:
        self._send(signal.SIGKILL)

    def _send(self, number: int) -> None:
        if self._ended.done():  # its id may be another's by now
            raise ProcessLookupError
        os.kill(self._pid, number)


def _set_adopting(is_on: bool) -> bool:
    """Whether the kernel agreed to make this process the parent of its orphaned descendants, or to stop that."""
    if sys.platform != "linux":
        return False
    arguments = map(ctypes.c_ulong, (is_on, 0, 0, 0))
    return bool(ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *arguments) == 0)


@contextmanager
def _adopting_orphans() -> Iterator[bool]:
    """Only for a while, since nobody would wait for the orphans of a later crash."""
    try:
        yield _set_adopting(True)
    finally:
        _set_adopting(False)


def _common_variables(orders: Sequence[Order]) -> dict[str, str]:
    first, *others = orders
    return {name: value for name, value in first.env.items() if all(each.env.get(name) == value for each in others)}


async def _run_template(
    command: Sequence[str], env: dict[str, str], descriptors: Sequence[int], output: TextIO | None
) -> None:
    template = await asyncio.create_subprocess_exec(
        *command,
        env=env,
        pass_fds=descriptors,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )
    try:
        await template.wait()
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            template.kill()
        await template.wait()
        raise


async def _hand_over(channel: socket.socket, order: Order) -> int | None:
    """Sends a fork its order. Returns its process id, or None if the template did not get as far as that fork."""
    loop = asyncio.get_running_loop()
    channel.setblocking(False)
    pid = await loop.sock_recv(channel, _PID_BYTES)
    if not pid:
        return None
    with suppress(ConnectionError):  # it has died, which waiting for it will show
        await loop.sock_sendall(channel, json.dumps([order.command, order.env]).encode() + b"\n")
    return int.from_bytes(pid)


async def fork_all(
    template: Sequence[str], orders: Sequence[Order], shared_descriptor: int, output: TextIO | None
) -> list[Fork | None]:
    """Runs the template, whose program calls `become_fork`. None stands for a process that must be started alone."""
    with ExitStack() as our_ends:
        channels = []
        with _adopting_orphans() as can_adopt, ExitStack() as their_ends:
            if not can_adopt:
                return [None] * len(orders)
            arguments = []
            descriptors = [shared_descriptor]
            for order in orders:
                ours, theirs = socket.socketpair()
                channels.append(our_ends.enter_context(ours))
                their_ends.enter_context(theirs)
                arguments.append(f"{theirs.fileno()},{order.descriptor}")
                descriptors += [theirs.fileno(), order.descriptor]
            await _run_template([*template, *arguments], _common_variables(orders), descriptors, output)
        pids = [await _hand_over(channel, order) for channel, order in zip(channels, orders, strict=True)]
    return [Fork(pid) if pid else None for pid in pids]


def become_fork(arguments: Sequence[str]) -> list[str]:
    """Ends the template, and returns in each fork with that fork's command. No thread or event loop may exist yet."""
    waiting = [tuple(map(int, argument.split(","))) for argument in arguments]
    while waiting:
        channel, descriptor = waiting.pop()
        if os.fork() == 0:
            for others in waiting:
                for each in others:
                    os.close(each)
            return _take_order(channel)
        os.close(channel)
        os.close(descriptor)
    os._exit(0)  # there is nothing to clean up, and the forks wait for this


def _take_order(descriptor: int) -> list[str]:
    os.setsid()
    line = b""
    with suppress(ConnectionError), socket.socket(fileno=descriptor) as channel, channel.makefile("rb") as lines:
        channel.sendall(os.getpid().to_bytes(_PID_BYTES))
        line = lines.readline()
    if not line.endswith(b"\n"):  # the supervisor has stopped meanwhile
        os._exit(1)
    command, env = json.loads(line)
    getproctitle()  # finds the command line by way of the environment, so before that changes
    os.environ.update(env)
    setproctitle(" ".join(command))
    return list(command)
