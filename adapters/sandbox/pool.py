"""Runs untrusted Python: warm host processes, and a fresh sandbox for every run."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import Field, field_validator

from threadesk.adapters.sandbox import bubblewrap, wasm
from threadesk.adapters.sandbox.clock import MOST_WAITING_SECONDS
from threadesk.adapters.sandbox.launch import Launch, Unavailable
from threadesk.adapters.sandbox.packages import ALWAYS_LENT, lent_paths
from threadesk.adapters.sandbox.process import Cutoff, Execution, Host, NotStarted, Stop
from threadesk.config.files import Section

__all__ = ["Cutoff", "Execution", "Limits", "Sandbox", "Stop"]

log = logging.getLogger(__name__)

_BACKSTOP_SECONDS = 2 * MOST_WAITING_SECONDS  # past its limit, when a WebAssembly host stops a run unasked
_PATIENCE_SECONDS = 0.1  # most runs end sooner than another host could start
_SPARE_SECONDS = 30  # spare hosts end when no two runs have overlapped for this long


class Limits(Section):
    """What one run may use, and how many may run at once."""

    seconds: float = Field(default=5, gt=0)
    """The time for all the examples and tests of one review, imports included. Past it, the review fails."""
    memory_mb: int = Field(default=256, ge=64, le=4095)
    """The memory of one review, without its `/data` folder, from 64 to 4095."""
    output_kb: int = Field(default=1024, ge=16)
    """The text that one review may print. Raw writes to descriptors 1 and 2 are discarded."""
    hosts: int = Field(default=2, ge=1)
    """How many reviews execute at one time."""
    packages: tuple[str, ...] = ()
    """Pure-Python packages, installed beside Threadesk, that reviewed code may import. It always has pytest and
    tzdata."""
    environment: Path | None = None
    """A virtual environment, for compiled packages such as pandas. It runs under bubblewrap in place of WebAssembly, on
    Linux only."""

    @field_validator("packages")
    @classmethod
    def _can_be_lent(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        lent_paths(names)
        return names


class Sandbox:
    """Runs one program on many arguments, as `async with Sandbox(program, limits) as sandbox`.

    The program is source that defines `main(argument, note)`. The argument, what it returns and what it
    passes to `note` are JSON values. It can write in `/data`, and import pytest and the listed packages.
    """

    def __init__(self, program: str, limits: Limits) -> None:
        self.limits = limits
        self.problem: Unavailable | None = None  # why the latest host did not start
        self._program = program
        self._is_native = limits.environment is not None
        self._lent: dict[str, Path] = {}
        self._slots = asyncio.Semaphore(limits.hosts)
        self._starting = asyncio.Lock()  # two first starts would unpack into the same folder
        self._running = 0
        self._last_overlap = 0.0
        self._host_returned = asyncio.Event()
        self._idle: list[Host] = []
        self._warming: asyncio.Task[None] | None = None
        self._retiring: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._warm()
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in (self._warming, self._retiring):
            if task:
                task.cancel()
                await asyncio.wait([task])
        while self._idle:
            await self._idle.pop().end()

    async def run(self, argument: object, cutoff: Cutoff = None) -> Execution:
        """Runs the program on one argument, in a fresh sandbox."""
        async with self._slots:
            self._running += 1
            try:
                run = await self._run_on_a_live_host(argument, cutoff)
            except Unavailable as problem:
                return Execution(stopped="unavailable", cause=problem.cause)
            finally:
                self._running -= 1
        self._warm()
        return run

    async def _run_on_a_live_host(self, argument: object, cutoff: Cutoff) -> Execution:
        for _ in range(self.limits.hosts + 1):
            host = await self._take()
            run = await host.run(argument, self.limits.seconds, self.limits.output_kb << 10, cutoff)
            if host.usable:
                self._put_back(host)
            if run.stopped != "unavailable" or run.cause == "overloaded":
                break  # otherwise the host had died while idle
        return run

    async def _take(self) -> Host:
        if self._running > 1:
            self._last_overlap = time.monotonic()
            if not self._is_native:
                await self._wait_briefly_for_a_host()
        if self._idle:
            return self._idle.pop()
        async with self._starting:
            if self._idle:
                return self._idle.pop()
            try:
                host = await self._start()
            except Unavailable as problem:
                log.error("The sandbox did not start, so no code can pass review: %s", problem)
                self.problem = problem
                raise
            self.problem = None
            return host

    async def _wait_briefly_for_a_host(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while not self._idle:
                    self._host_returned.clear()
                    await self._host_returned.wait()

    async def _start(self) -> Host:
        setup = {
            "program": self._program,
            "limits": self.limits.model_dump(exclude={"environment"}),
            "longest_seconds": self.limits.seconds + _BACKSTOP_SECONDS,
        }
        try:
            if not self._lent:
                self._lent = await asyncio.to_thread(lent_paths, (*ALWAYS_LENT, *self.limits.packages))
            return await Host.start(self._launch(), setup, self._is_native)
        except (OSError, ValueError) as error:
            if self._is_native and isinstance(error, NotStarted):
                raise bubblewrap.explain(str(error)) from error
            raise Unavailable("runtime", str(error)) from error

    def _launch(self) -> Launch:
        if self.limits.environment is None:
            return wasm.launch(self._lent)
        return bubblewrap.launch(self.limits.environment, self._lent)

    def _put_back(self, host: Host) -> None:
        self._idle.append(host)
        self._host_returned.set()
        if len(self._idle) > 1 and (not self._retiring or self._retiring.done()):
            self._retiring = asyncio.create_task(self._retire_spares())

    async def _retire_spares(self) -> None:
        """Ends the hosts that a busy moment started, since each holds memory."""
        while (remaining := self._last_overlap + _SPARE_SECONDS - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(remaining)
        while len(self._idle) > 1:
            await self._idle.pop(0).end()

    def _warm(self) -> None:
        """Has a host ready for the next run, without anybody waiting for it."""

        async def warm() -> None:
            if self._running:  # that run will leave its host, or ask again
                return
            async with self._slots:
                with suppress(Unavailable):  # it is logged, and the next run tries again
                    self._put_back(await self._take())

        if not self._idle and (not self._warming or self._warming.done()):
            self._warming = asyncio.create_task(warm())
