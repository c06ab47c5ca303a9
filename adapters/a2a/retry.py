"""How long to wait between tries, and when to stop."""

import asyncio
import time
from collections.abc import Iterator

from threadesk.adapters.a2a.errors import PeerError, Refused

_BUSY_TRIES = 8


def delays(first: float = 0.02, longest: float = 2.0) -> Iterator[float]:
    while True:
        yield first
        first = min(first * 1.5, longest)


class Retry:
    """Waits between failed connections, and gives up after they have gone on for too long."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._delays = seconds, delays()
        self._deadline: float | None = None

    async def wait(self, error: PeerError) -> None:
        self._deadline = self._deadline or time.monotonic() + self._seconds
        if time.monotonic() >= self._deadline:
            raise error
        await asyncio.sleep(min(next(self._delays), 0.5))


class Backoff:
    """Waits for an agent that said "not now", and raises any other refusal."""

    def __init__(self, seconds: float) -> None:
        self._left, self._tries = seconds, 0

    async def wait(self, error: Refused) -> None:
        wait = 0.25 * 2**self._tries if error.retry_after is None else error.retry_after
        self._left -= wait
        self._tries += 1
        if error.advice not in ("rate_limited", "waking") or self._left < 0 or self._tries >= _BUSY_TRIES:
            raise error
        await asyncio.sleep(wait)
