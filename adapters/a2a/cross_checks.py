"""Checks a stream against the stored task, since a stream can fall silent or lose an event."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

from threadesk.adapters.a2a.errors import FellSilent, PeerError, Refused
from threadesk.adapters.a2a.retry import delays
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.jsontext import Json

type Snapshot = Callable[[Task], Awaitable[Json]]  # asks how a task stands now
type Event = tuple[str, Json]


class SilenceWatch:
    """Reads a stream, and polls the task whenever the stream is silent. `answering` is the pause just answered."""

    def __init__(self, turn: Turn, snapshot: Snapshot, patience_seconds: float, answering: str) -> None:
        self._turn = turn
        self._snapshot = snapshot
        self._quiet_seconds = patience_seconds / 2
        self._answering = answering
        self._polling: asyncio.Task[None] | None = None

    async def next_event(self, events: AsyncGenerator[Event]) -> Event | None:
        """None at the stream's end. Raises FellSilent when the task has settled and the stream does not say so."""
        if not self._turn.task.id:
            return await anext(events, None)
        cut_off = asyncio.timeout(None)
        timer = asyncio.get_running_loop().call_later(self._quiet_seconds, self._start_polling, cut_off)
        try:
            async with cut_off:
                return await anext(events, None)
        except TimeoutError:
            raise FellSilent("its stream fell silent") from None
        finally:
            timer.cancel()
            if self._polling:
                self._polling.cancel()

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
            await asyncio.sleep(delay)


async def mend_lost_event(turn: Turn, snapshot: Snapshot) -> None:
    """Reads the stored task if an event of this settled turn could not be read."""
    if not turn.has_lost_event:
        return
    stored = turn.probe(turn.task.id, "")
    with suppress(PeerError):
        stored.apply("", await snapshot(stored.task))
    turn.mend(stored.task)
