"""Background work: idempotent jobs, at most one running per key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context, ContextVar
from typing import Any, Self

from threadesk.adapters.runtime import logs, metrics

log = logging.getLogger(__name__)

type Job = Callable[[str], Awaitable[None]]
type Pending = Callable[[], Awaitable[list[str]]]  # the keys that the records say are unfinished

FIRST_RETRY, LAST_RETRY = 0.25, 15.0

# What a job's key is called in the log, by the job's name up to any dash.
_KEYS = {"drive": "run", "hand over": "run", "task": "task", "flush": "thread", "live": "thread"}
_RUNNING = metrics.kept("jobs_running", "Jobs under way in this process.", "kind")
_FAILED = metrics.kept("job_failures_total", "Tries of a job that raised an error.", "kind")

lease: ContextVar[int | None] = ContextVar("tenure", default=None)  # the shared job that this code runs in


class Superseded(Exception):
    """Another replica has taken this job over."""


class Jobs:
    """Runs one kind of job in this process. A job reads its work from the database, so an extra start is harmless."""

    def __init__(self, name: str, job: Job, pending: Pending | None = None) -> None:
        self._name, self._job, self._unfinished = name, job, pending
        self._running: dict[str, asyncio.Task[Any]] = {}
        self._wanted: set[str] = set()
        self.closed, self._key_name = False, _KEYS.get(name.partition("-")[0], "key")
        _RUNNING.values[name] += 0  # a rise shows only in a series that was there before
        _FAILED.values[name] += 0

    async def start(self, key: str) -> None:
        """Runs the job now, or once more after the run under way."""
        if self.closed:
            return
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key), context=Context())  # free of its starter's tenure

    async def drain(self, seconds: float) -> None:
        """Begins nothing new, and gives what runs this long to finish."""
        self.closed = True
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=seconds)

    async def _pending(self) -> list[str]:
        return await self._unfinished() if self._unfinished else []

    async def _run(self, key: str) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await self._insist(key)
        finally:
            del self._running[key]

    async def _insist(self, key: str) -> None:
        logs.about(job=self._name, **{self._key_name: key})
        _RUNNING.values[self._name] += 1
        try:
            await self._until_done(key)
        finally:
            _RUNNING.values[self._name] -= 1

    async def _until_done(self, key: str) -> None:
        delay = FIRST_RETRY
        while True:
            try:
                return await self._job(key)
            except Exception as error:
                if isinstance(error, Superseded) or (isinstance(error, ExceptionGroup) and error.subgroup(Superseded)):
                    raise Superseded from None
                _FAILED.values[self._name] += 1
                first = delay == FIRST_RETRY
                log.error(
                    "%s %s failed (%s); next try in %g s", self._name, key, type(error).__name__, delay, exc_info=first
                )
            await asyncio.sleep(delay)
            delay = min(delay * 2, LAST_RETRY)

    async def __aenter__(self) -> Self:
        """Recovery is starting the jobs again."""
        for key in await self._pending():
            await self.start(key)
        return self

    async def __aexit__(self, *_: object) -> None:
        self.closed = True
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
