"""What every Threadesk process does on its way in and out."""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Coroutine
from typing import Any, NoReturn

import uvloop

from threadesk.adapters.runtime import logs, open_files
from threadesk.adapters.runtime.redaction import redact
from threadesk.config.files import ConfigError

LOOPBACK = "127.0.0.1"
MISCONFIGURED = 2  # the exit code that a restart cannot cure

# Descriptors that the supervisor hands to a child.
LIFELINE_FD = "THREADESK_LIFELINE_FD"
SOCKET_FD = "THREADESK_SOCKET_FD"


def _inherited(variable: str) -> int | None:
    """Takes the descriptor for this process alone: its own children must not get it."""
    number = os.environ.pop(variable, "")
    if not number:
        return None
    descriptor = int(number)
    os.set_inheritable(descriptor, False)
    return descriptor


def bind(port: int, host: str = LOOPBACK) -> socket.socket:
    """Opens a listening socket."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)


def listener(port: int, host: str = LOOPBACK) -> socket.socket:
    """The socket that the supervisor holds open for this process, or else a new one."""
    descriptor = _inherited(SOCKET_FD)
    if descriptor is not None:
        return socket.socket(fileno=descriptor)
    try:
        return bind(port, host)
    except OSError as error:
        raise ConfigError(f"Cannot listen on port {port} of {host}: {error.strerror}") from error


def _end_with_supervisor(lifeline: int) -> None:
    os.read(lifeline, 1)  # nothing is ever written, so this returns when the supervisor is gone
    os._exit(1)  # at once, because the next start needs the database; any moment is safe to die in


async def _until_signalled(main: Coroutine[Any, Any, int | None]) -> int:
    """Runs `main` until it ends or a signal cancels it. Returns the exit code."""
    task = asyncio.create_task(main)

    def cancel_once() -> None:
        if not task.cancelling():  # a second signal must not cut the clean-up short
            task.cancel()

    loop = asyncio.get_running_loop()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(signal_number, cancel_once)
    watching_files = asyncio.create_task(open_files.report_shortage())
    await asyncio.wait([task])
    watching_files.cancel()
    if task.cancelled():
        return 0
    return task.result() or 0


def finish_startup() -> None:
    """Ends a service's start-up. What it made stays, so the collector need not walk it again."""
    gc.freeze()
    gc.set_threshold(20_000)  # requests leave almost no cycles
    gc.enable()


def run(main: Coroutine[Any, Any, int | None], name: str = "threadesk") -> NoReturn:
    """Runs `main` and exits with what it returns. SIGTERM and SIGINT cancel it. `name` is the process's in the log."""
    logs.configure(name)
    open_files.raise_limit()
    lifeline = _inherited(LIFELINE_FD)
    if lifeline is not None:
        threading.Thread(target=_end_with_supervisor, args=(lifeline,), daemon=True).start()
    try:
        sys.exit(uvloop.run(_until_signalled(main)))
    except ConfigError as error:
        print(redact(str(error)), file=sys.stderr)
        sys.exit(MISCONFIGURED)
