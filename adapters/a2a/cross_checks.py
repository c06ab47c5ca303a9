"""Checks a stream against the stored task, since a stream can fall silent or lose an event."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import ClassVar

from threadesk.adapters.a2a.errors import FellSilent, PeerError, Refused
from threadesk.adapters.a2a.retry import delays
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.adapters.runtime.turnstile import background_turn

type Snapshot = Callable[[Task], Awaitable[Json]]  # asks how a task stands now
type Event = tuple[str, Json]

POLLS_PER_SECOND = 50  # beside silent streams, in the whole process
FRESH_SECONDS = 1.0  # for which a stream is the reply to what a person has just done, and goes before the others


class SilenceWatch:
    """Reads a stream, and polls the task whenever the stream is silent. `answering` is the pause just answered."""

    _listening: ClassVar[int] = 0  # how many watches in this process wait for an event

    def __init__(self, turn: Turn, snapshot: Snapshot, patience_seconds: float, answering: str) -> None:
        self._turn = turn
        self._snapshot = snapshot
        self._quiet_seconds = patience_seconds / 2
        self._answering = answering
        self._polling: asyncio.Task[None] | None = None
        self._fresh_until = time.monotonic() + FRESH_SECONDS

    async def next_event(self, events: AsyncGenerator[Event]) -> Event | None:
        """None at the stream's end. Raises FellSilent when the task has settled and the stream does not say so."""
        if not self._turn.task.id:
            return await anext(events, None)
        event = await self._listen(events)
        if time.monotonic() > self._fresh_until:
            await background_turn()
        return event

    async def _listen(self, events: AsyncGenerator[Event]) -> Event | None:
        cut_off = asyncio.timeout(None)
        timer = asyncio.get_running_loop().call_later(self._spaced(self._quiet_seconds), self._start_polling, cut_off)
        SilenceWatch._listening += 1
        try:
            async with cut_off:
                return await anext(events, None)
        except TimeoutError:
            raise FellSilent("its stream fell silent") from None
        finally:
            SilenceWatch._listening -= 1
            timer.cancel()
            if self._polling:
                self._polling.cancel()

    def _spaced(self, seconds: float) -> float:
        """A wait before a poll, made longer when so many streams are open that their polls would be a load."""
        return max(seconds, self._listening / POLLS_PER_SECOND)

    def _start_polling(self, cut_off: asyncio.Timeout) -> None:
        self._polling = asyncio.create_task(self._poll(cut_off))

    async def _poll(self, cut_off: asyncio.Timeout) -> None:
        for delay in delays(self._quiet_seconds, longest=10 * self._quiet_seconds):
            probe = self._turn.probe(self._turn.task.id, self._answering)
            try:
                probe.apply("", await self._snapshot(probe.task))
            except PeerError as error:
                if isinstance(error, Refused) and error.unsupported:
                    return
            if probe.task.settled and probe.is_current:
                # Its last events may be on their way, and they can hold more than the stored task does.
                cut_off.reschedule(asyncio.get_running_loop().time() + self._quiet_seconds / 3)
                return
            await asyncio.sleep(self._spaced(delay))


async def mend_lost_event(turn: Turn, snapshot: Snapshot) -> None:
    """Reads the stored task if an event of this settled turn could not be read."""
    if not turn.has_lost_event:
        return
    stored = turn.probe(turn.task.id, "")
    with suppress(PeerError):
        stored.apply("", await snapshot(stored.task))
    turn.mend(stored.task)
