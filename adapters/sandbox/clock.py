"""Times a run, leaving out what a busy machine made it wait for a processor."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

MOST_WAITING_SECONDS = 60  # that one run is excused; then the machine is too busy to judge it
_TICK_SECONDS = 0.05  # most runs end within the first, and so never pay for reading /proc


class _ThreadTime(NamedTuple):
    """Seconds since a thread began."""

    running: float = 0
    waiting: float = 0  # ready to run, with no processor free


def _thread_times(pid: str) -> dict[str, _ThreadTime]:
    """The threads of a process and of its descendants, by their id. Only Linux tells; elsewhere it is empty."""
    times = {}
    with suppress(OSError):
        for thread in Path("/proc", pid, "task").iterdir():
            with suppress(OSError):  # it has just ended
                running_ns, waiting_ns, *_ = (thread / "schedstat").read_text().split()
                times[thread.name] = _ThreadTime(int(running_ns) / 1e9, int(waiting_ns) / 1e9)
                for child in (thread / "children").read_text().split():
                    times |= _thread_times(child)
    return times


class RunClock:
    """Calls `on_expiry` when a process has computed or slept for its time, or has been kept waiting too long."""

    def __init__(self, pid: int, on_expiry: Callable[[], object]) -> None:
        self.is_starved = False  # it expired before the process had had its time
        self._pid = str(pid)
        self._on_expiry = on_expiry
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._give_up_at = 0.0

    def start(self, seconds: float) -> None:
        """Begins a run that may take `seconds`."""
        self._give_up_at = self._loop.time() + seconds + MOST_WAITING_SECONDS
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Leaves the run `seconds` from now."""
        self.stop()
        first_tick = min(seconds, _TICK_SECONDS)
        self._timer = self._loop.call_later(first_tick, self._begin_measuring, seconds - first_tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _begin_measuring(self, seconds: float) -> None:
        before = _thread_times(self._pid)
        self._timer = self._loop.call_later(seconds, self._check, seconds, self._loop.time(), before)

    def _check(self, seconds: float, since: float, before: dict[str, _ThreadTime]) -> None:
        now = self._loop.time()
        remaining = seconds - self._used(now - since, before)
        if remaining <= 0 or now >= self._give_up_at:
            self.is_starved = remaining > 0
            self._on_expiry()
        else:
            self._timer = self._loop.call_later(max(remaining, _TICK_SECONDS), self._check, seconds, since, before)

    def _used(self, elapsed: float, before: dict[str, _ThreadTime]) -> float:
        """The part of the elapsed time that was the process's own."""
        running = 0.0
        longest_wait = 0.0
        for thread, latest in _thread_times(self._pid).items():
            earlier = before.get(thread, _ThreadTime())
            running += latest.running - earlier.running
            longest_wait = max(longest_wait, latest.waiting - earlier.waiting)
        # Threads that keep each other waiting are not excused, as one of them is running all the while.
        return max(elapsed - longest_wait, min(running, elapsed))
