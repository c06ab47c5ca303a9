"""Runs untrusted Python in WebAssembly: warm host processes, and a fresh sandbox for every run."""

import asyncio
import json
import logging
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from threadesk.config.files import Section, home

log = logging.getLogger(__name__)

type Stop = Literal["time", "memory", "output", "exit", "crash", "unavailable"]

type Cutoff = tuple[str, float] | None  # after this note, the run has only so many seconds left

_START_SECONDS = 60  # the first start unpacks the runtime
_GRACE_SECONDS = 2  # the host stops a run itself; after this much more it is killed
_LONGEST_REPLY = 16 << 20


class Limits(Section):
    """What one run may use, and how many may run at once."""

    seconds: float = Field(default=5, gt=0)
    memory_mb: int = Field(default=256, ge=64, le=4095)
    output_kb: int = Field(default=1024, ge=16)
    hosts: int = Field(default=2, ge=1)  # runs at one time


@dataclass(frozen=True)
class Execution:
    """One run of the program. It has a `result` unless it was `stopped`. `notes` survive any stop but a crash."""

    result: Any = None
    stopped: Stop | None = None
    notes: tuple[str, ...] = ()


class _Reply(BaseModel):
    notes: str | None = None
    result: Any = None
    stopped: Stop | None = None
    last: bool = False  # the host is ending


class _Host:
    """One child process, which runs one sandbox at a time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.usable = True

    @classmethod
    async def start(cls, program: str, limits: Limits) -> Self:
        spec = find_spec("eryx")
        if not spec or not spec.origin:
            raise OSError("pyeryx is not installed")
        folder = _private_folder()
        command = [sys.executable, "-I", "-S", Path(__file__).with_name("host.py"), Path(spec.origin).parents[1]]
        pipe = asyncio.subprocess.PIPE
        host = cls(
            await asyncio.create_subprocess_exec(
                *map(str, command),
                stdin=pipe,
                stdout=pipe,
                env={"TMPDIR": str(folder)},
                cwd=folder,
                start_new_session=True,
                limit=_LONGEST_REPLY,
            )
        )
        try:
            async with asyncio.timeout(_START_SECONDS):
                host.send({"program": program, "limits": limits.model_dump()})
                await host.receive()
        except BaseException:
            await host.end()
            raise
        return host

    def send(self, message: object) -> None:
        assert self.process.stdin
        if self.process.stdin.is_closing():
            raise OSError("the sandbox host has ended")
        self.process.stdin.write(json.dumps(message).encode() + b"\n")

    async def receive(self) -> _Reply:
        assert self.process.stdout
        line = await self.process.stdout.readline()
        if not line:
            raise OSError("the sandbox host has ended")
        return _Reply.model_validate(json.loads(line))

    async def run(self, argument: object, seconds: float, cutoff: Cutoff) -> Execution:
        notes: list[str] = []
        self.usable = False  # until the run has ended in order
        try:
            async with asyncio.timeout(seconds + _GRACE_SECONDS) as deadline:
                self.send(argument)
                while (reply := await self.receive()).notes is not None:
                    notes.append(reply.notes)
                    if not cutoff:
                        continue
                    signal, seconds_left = cutoff
                    if signal in reply.notes:
                        deadline.reschedule(asyncio.get_running_loop().time() + seconds_left)
                        cutoff = None
            self.usable = not reply.last
        except TimeoutError:
            reply = _Reply(stopped="time")
        except (OSError, ValueError):
            reply = _Reply(stopped="crash" if notes else "unavailable")
        finally:
            if not self.usable:
                await self.end()
        return Execution(reply.result, reply.stopped, tuple("".join(notes).splitlines()))

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class Sandbox:
    """Runs one program on many arguments, as `async with Sandbox(program, limits) as sandbox`.

    The program is source that defines `main(argument, note)`. The argument, what it returns and what it
    passes to `note` are JSON values.
    """

    def __init__(self, program: str, limits: Limits) -> None:
        self.limits = limits
        self._program = program
        self._slots = asyncio.Semaphore(limits.hosts)
        self._starting = asyncio.Lock()  # two first starts would unpack into the same folder
        self._idle: list[_Host] = []
        self._warming: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._warm()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._warming:
            self._warming.cancel()
            await asyncio.wait([self._warming])
        while self._idle:
            await self._idle.pop().end()

    async def run(self, argument: object, cutoff: Cutoff = None) -> Execution:
        """Runs the program on one argument, in a fresh sandbox."""
        async with self._slots:
            for _ in range(self.limits.hosts + 1):
                host = await self._take()
                if not host:
                    return Execution(stopped="unavailable")
                run = await host.run(argument, self.limits.seconds, cutoff)
                if host.usable:
                    self._idle.append(host)
                if run.stopped != "unavailable":
                    break  # otherwise the host had died while idle
        self._warm()
        return run

    async def _take(self) -> _Host | None:
        if self._idle:
            return self._idle.pop()
        async with self._starting:
            if self._idle:
                return self._idle.pop()
            try:
                return await _Host.start(self._program, self.limits)
            except (OSError, ValueError) as error:
                log.error("The sandbox did not start, so no code can pass review: %r", error)
                return None

    def _warm(self) -> None:
        """Has a host ready for the next run, without anybody waiting for it."""

        async def warm() -> None:
            async with self._slots:
                host = await self._take()
                if host:
                    self._idle.append(host)

        if not self._idle and (not self._warming or self._warming.done()):
            self._warming = asyncio.create_task(warm())


def _private_folder() -> Path:
    """The folder where eryx unpacks its runtime. It trusts what it finds, so nobody else may write there."""
    folder = home().absolute() / "sandbox"
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.stat().st_uid != os.getuid():
        raise OSError(f"{folder} belongs to another user")
    folder.chmod(0o700)
    return folder
