"""Threads that wait for room in one of Slack's rates.

They are woken one at a time, and only while there is room. So waiting costs nothing, however many wait.
"""

import asyncio
from collections.abc import Callable

from threadesk.bot.slack.client.features import PER_MINUTE
from threadesk.bot.slack.client.pacing import Pacer

SPACING = 0.02  # seconds for a woken thread to take the room, before the next is woken


class _Line:
    """The latest to join goes first, since its person is the likeliest to be looking."""

    def __init__(self, seconds_to_room: Callable[[], float], wake: Callable[[str], None]) -> None:
        self.threads: dict[str, None] = {}
        self._seconds_to_room = seconds_to_room
        self._wake = wake
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = 0.0

    def join(self, thread_id: str, seconds: float) -> None:
        self.threads[thread_id] = None
        self._ring_within(seconds)

    def _ring_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            if self._rings_at <= loop.time() + seconds + SPACING:
                return
            self._timer.cancel()
        self._rings_at = loop.time() + seconds
        self._timer = loop.call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._timer = None
        if not self.threads:
            return
        seconds = self._seconds_to_room()
        if not seconds:
            thread_id, _ = self.threads.popitem()
            self._wake(thread_id)
        self._ring_within(max(seconds, SPACING))


class WaitingThreads:
    def __init__(self, pacer: Pacer, wake: Callable[[str], None]) -> None:
        self._pacer = pacer
        self._wake = wake
        self._lines: dict[tuple[str, int | None], _Line] = {}  # by method and ration

    def admit(self, thread_id: str, method: str) -> bool:
        """Whether the ration of an optional method has room now. If not, the thread waits for it."""
        seconds = self._pacer.wait(method, PER_MINUTE)
        if seconds:
            self._line(method, PER_MINUTE).join(thread_id, seconds)
        return not seconds

    def add(self, thread_id: str, method: str, seconds: float) -> None:
        """Has a thread wait whose call found no room."""
        self._line(method, None).join(thread_id, seconds)

    def remove(self, thread_id: str) -> None:
        for line in self._lines.values():
            line.threads.pop(thread_id, None)

    def _line(self, method: str, per_minute: int | None) -> _Line:
        if (method, per_minute) not in self._lines:
            self._lines[method, per_minute] = _Line(lambda: self._pacer.wait(method, per_minute), self._wake)
        return self._lines[method, per_minute]
