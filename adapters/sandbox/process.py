"""A host process as its parent sees it: starts it, sends it runs, and holds it to the limits."""

import asyncio
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel

from threadesk.adapters.sandbox.clock import RunClock
from threadesk.adapters.sandbox.launch import Cause, Launch

type Stop = Literal["time", "memory", "output", "exit", "crash", "unavailable"]

type Cutoff = tuple[str, float] | None  # after this note, the run has only so many seconds left

_PREPARING_SECONDS = 60  # to unpack the runtime, or to compile a package
_LONGEST_REPLY = 16 << 20
_FIRST_SIGNAL_STATUS = 128  # bubblewrap adds this to the number of a fatal signal


@dataclass(frozen=True)
class Execution:
    """One run of the program. It has a `result` unless it was `stopped`. `notes` survive any stop but a crash."""

    result: Any = None
    stopped: Stop | None = None
    notes: tuple[str, ...] = ()
    cause: Cause = "runtime"  # why it was "unavailable"


class NotStarted(OSError):
    """The host ended before it was ready. The message is the last line of its standard error."""


class _Reply(BaseModel):
    phase: Literal["running", "compiling"] | None = None
    notes: str | None = None
    result: Any = None
    stopped: Stop | None = None
    last: bool = False  # the host is ending


class Host:
    """One child process, which runs one sandbox at a time.

    A native host shares its process with the code, so it is trusted with nothing: it runs once, and has no say
    in how long that takes.
    """

    def __init__(self, process: asyncio.subprocess.Process, is_native: bool) -> None:
        self.usable = True
        self._process = process
        self._is_native = is_native

    @classmethod
    async def start(cls, launch: Launch, setup: dict[str, Any], is_native: bool) -> Self:
        try:
            process = await asyncio.create_subprocess_exec(
                *launch.command,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env=launch.variables,
                cwd=launch.folder,
                pass_fds=launch.descriptors,
                start_new_session=True,
                limit=_LONGEST_REPLY,
            )
        finally:
            for descriptor in launch.descriptors:
                os.close(descriptor)
        host = cls(process, is_native)
        try:
            async with asyncio.timeout(_PREPARING_SECONDS):
                host._send(launch.setup | setup)
                await host._receive()
        except (OSError, ValueError) as error:
            complaints = (await host.end()).splitlines()
            raise NotStarted(complaints[-1] if complaints else repr(error)) from error
        except BaseException:
            await host.end()
            raise
        return host

    async def run(self, argument: object, seconds: float, output_bytes: int, cutoff: Cutoff) -> Execution:
        """Runs the program, and kills the host if no ending comes within `seconds` of its own time."""
        notes: list[str] = []
        has_begun = False
        room = output_bytes
        awaited_cutoff = cutoff
        now = asyncio.get_running_loop().time
        deadline = asyncio.timeout(_PREPARING_SECONDS)
        clock = RunClock(self._process.pid, on_expiry=lambda: deadline.reschedule(now()))
        self.usable = False  # until the run has ended in order
        try:
            async with deadline:
                self._send(argument)
                while True:
                    reply = await self._receive()
                    if reply.phase:
                        if has_begun and self._is_native:
                            raise ValueError("the code wrote a reply")
                        has_begun = True
                        notes.clear()  # the run begins again after compiling
                        room = output_bytes
                        awaited_cutoff = cutoff
                        if reply.phase == "running":
                            deadline.reschedule(None)
                            clock.start(seconds)
                        else:
                            deadline.reschedule(now() + _PREPARING_SECONDS)
                            clock.stop()
                        continue
                    text = reply.notes
                    if text is None:
                        break
                    room -= len(text) or 1
                    if room < 0:
                        reply = _Reply(stopped="output", last=True)
                        break
                    notes.append(text)
                    if awaited_cutoff and awaited_cutoff[0] in text:
                        clock.allow(min(awaited_cutoff[1], seconds))
                        awaited_cutoff = None
            self.usable = not (reply.last or self._is_native)
        except TimeoutError:
            if clock.is_starved:
                return Execution(stopped="unavailable", cause="overloaded")
            reply = _Reply(stopped="time" if has_begun else "unavailable")
        except OSError:
            reply = _Reply(stopped=self._manner_of_death() if has_begun else "unavailable")
        except (ValueError, RecursionError):
            reply = _Reply(stopped="crash")
        finally:
            clock.stop()
            if not self.usable:
                await self.end()
        if has_begun and reply.stopped == "unavailable":  # only the code can have written that
            reply = _Reply(stopped="crash")
        return Execution(reply.result, reply.stopped, tuple("".join(notes).splitlines()))

    async def end(self) -> str:
        """Ends the process, and returns what it wrote to standard error while it started."""
        with suppress(ProcessLookupError):
            self._process.kill()
        _, complaints = await self._process.communicate()
        return complaints.decode(errors="replace")

    def _send(self, message: object) -> None:
        assert self._process.stdin
        if self._process.stdin.is_closing():
            raise OSError("the sandbox host has ended")
        self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def _receive(self) -> _Reply:
        assert self._process.stdout
        line = await self._process.stdout.readline()
        if not line:
            await self._process.wait()
            raise OSError("the sandbox host has ended")
        return _Reply.model_validate(json.loads(line))

    def _manner_of_death(self) -> Stop:
        status = self._process.returncode
        has_exited = status is not None and 0 <= status < _FIRST_SIGNAL_STATUS
        return "exit" if self._is_native and has_exited else "crash"
