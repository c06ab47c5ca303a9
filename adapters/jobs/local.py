"""Background work: idempotent jobs, at most one running per key."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial
from typing import Any, Protocol, Self

from prometheus_client import Counter, Gauge

from threadesk.adapters.query import Query
from threadesk.adapters.runtime import logs
from threadesk.adapters.runtime.metrics import REGISTRY

log = logging.getLogger(__name__)

type Job = Callable[[str], Awaitable[None]]
type Pending = Callable[[], Awaitable[list[str]]]  # the keys that the records say are unfinished

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 15.0

# What a job's key is called in the log, by the job's name up to any dash.
_KEY_LOG_FIELDS = {"drive": "run", "hand over": "run", "task": "task", "flush": "thread", "live": "thread"}
_RUNNING = Gauge("threadesk_jobs_running", "Jobs under way in this process.", ["kind"], registry=REGISTRY)
_FAILED = Counter("threadesk_job_failures_total", "Tries of a job that raised an error.", ["kind"], registry=REGISTRY)
_FAILING = Gauge("threadesk_jobs_failing", "Jobs that are being tried again.", ["kind"], registry=REGISTRY)
_FAILING_SECONDS = Gauge(
    "threadesk_job_failing_seconds", "Time since the oldest of those first failed.", ["kind"], registry=REGISTRY
)


class Step(Protocol):
    """The transaction that calls for a job."""

    def defer(self, sql: str, *args: object) -> Query: ...

    def after_commit(self, follower: Callable[[], Awaitable[None]]) -> None: ...


class Superseded(Exception):
    """Another replica has taken this job over."""


def _is_superseded(error: Exception) -> bool:
    if isinstance(error, ExceptionGroup):
        return error.subgroup(Superseded) is not None
    return isinstance(error, Superseded)


class Jobs:
    """Runs one kind of job in this process. A job reads its work from the database, so an extra start is harmless."""

    def __init__(self, name: str, job: Job, pending: Pending | None = None) -> None:
        self._name = name
        self._job = job
        self._pending = pending
        self._running: dict[str, asyncio.Task[Any]] = {}
        self._wanted: set[str] = set()
        self._failing_since: dict[str, float] = {}  # by key
        self.closed = False
        self._recovery: Jobs | None = None  # tries again, if the database was away at the start
        self._key_log_field = _KEY_LOG_FIELDS.get(name.partition("-")[0], "key")
        # Each series begins at zero, since a rise shows only in a series that was there before.
        _RUNNING.labels(name).set_function(lambda: len(self._running))
        _FAILING.labels(name).set_function(lambda: len(self._failing_since))
        _FAILING_SECONDS.labels(name).set_function(self.failing_seconds)
        self._failure_counter = _FAILED.labels(name)

    def failing_seconds(self) -> float:
        """How long ago the oldest job that is still being tried again first failed, or 0 if there is none."""
        now = time.monotonic()
        return now - min(self._failing_since.values(), default=now)

    async def start(self, key: str) -> None:
        """Runs the job now, or once more after the run under way."""
        if self.closed:
            return
        self._wanted.add(key)
        if key not in self._running:
            # An empty context frees the job of its starter's lease and log fields.
            self._running[key] = asyncio.create_task(self._run_while_wanted(key), context=Context())

    def start_after(self, step: Step, key: str) -> None:
        """Starts the job once the transaction has committed."""
        step.after_commit(partial(self.start, key))

    async def drain(self, seconds: float) -> None:
        """Begins nothing new, and gives what runs this long to finish."""
        self.closed = True
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=seconds)

    async def _pending_keys(self) -> list[str]:
        return await self._pending() if self._pending else []

    async def _run_while_wanted(self, key: str) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await self._run_with_retries(key)
        finally:
            del self._running[key]

    async def _run_with_retries(self, key: str) -> None:
        """Runs the job until it ends without an error, waiting twice as long after each failure."""
        logs.add_fields(job=self._name, **{self._key_log_field: key})
        delay = FIRST_RETRY_SECONDS
        last_cause = ""
        try:
            while error := await self._attempt(key):
                self._failure_counter.inc()
                self._failing_since.setdefault(key, time.monotonic())
                cause = type(error).__name__
                traceback = error if cause != last_cause else None  # a repeat would only fill the log
                log.error("%s %s failed (%s); next try in %g s", self._name, key, cause, delay, exc_info=traceback)
                last_cause = cause
                await asyncio.sleep(delay)
                delay = min(delay * 2, LONGEST_RETRY_SECONDS)
        finally:
            self._failing_since.pop(key, None)

    async def _attempt(self, key: str) -> Exception | None:
        """Runs the job once. Returns its error, if it failed."""
        try:
            await self._job(key)
        except Exception as error:
            if _is_superseded(error):
                raise Superseded from None
            return error
        return None

    async def __aenter__(self) -> Self:
        """Starts the job for each unfinished key, which is all that recovery takes."""
        try:
            await self._start_pending()
        except Exception as error:
            log.warning("%s cannot read what is unfinished yet (%s)", self._name, type(error).__name__)
            self._recovery = Jobs(f"{self._name} recovery", self._start_pending)
            await self._recovery.start("all")
        return self

    async def _start_pending(self, _key: str = "") -> None:
        for key in await self._pending_keys():
            await self.start(key)

    async def __aexit__(self, *_: object) -> None:
        self.closed = True
        if self._recovery:
            await self._recovery.__aexit__()
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
