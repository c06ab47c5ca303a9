"""Background work: idempotent jobs, at most one running per key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Self

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 0.25, 30.0


class Jobs:
    """Runs one kind of job. The job reads what to do from the database, so starting it twice is harmless."""

    def __init__(self, name: str, job: Callable[[str], Awaitable[None]]) -> None:
        self._name, self._job = name, job
        self._running: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()

    async def start(self, key: str) -> None:
        """Runs the job now, or once more after the run under way."""
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: str) -> None:
        delay = FIRST_RETRY
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                try:
                    await self._job(key)
                except Exception:
                    log.exception("%s %s failed; next try in %g s", self._name, key, delay)
                    self._wanted.add(key)
                    await asyncio.sleep(delay)
                    delay = min(delay * 2, LAST_RETRY)
        finally:
            del self._running[key]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
