"""How long to wait between tries, and when to stop."""

import asyncio
import time
from collections.abc import Iterator

from threadesk.adapters.a2a.errors import PeerError, Refused

_BUSY_TRIES = 8


def delays(first: float = 0.02, longest: float = 2.0) -> Iterator[float]:
    """Seconds to wait, without end, growing by half each time up to `longest`."""
    delay = first
    while True:
        yield delay
        delay = min(delay * 1.5, longest)


class Retry:
    """Waits between failed connections, and gives up after they have gone on for too long."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._delays = delays()
        self._deadline: float | None = None

    async def wait(self, error: PeerError) -> None:
        """Sleeps before the next try, or raises `error` when the time is up."""
        if self._deadline is None:
            self._deadline = time.monotonic() + self._seconds
        if time.monotonic() >= self._deadline:
            raise error
        await asyncio.sleep(min(next(self._delays), 0.5))


class Backoff:
    """Waits for an agent that said "not now", and raises any other refusal."""

    def __init__(self, seconds: float) -> None:
        self._seconds_left = seconds
        self._tries = 0

    async def wait(self, error: Refused) -> None:
        wait = 0.25 * 2**self._tries if error.retry_after is None else error.retry_after
        self._seconds_left -= wait
        self._tries += 1
        if not error.is_temporary or self._seconds_left < 0 or self._tries >= _BUSY_TRIES:
            raise error
        await asyncio.sleep(wait)
