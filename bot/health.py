"""Whether the bot could take an input now, and the figures that show how it is doing.

To see whether the database can be written, a trial input is stored and deleted: 128 KiB on SQLite, and 8 KiB on
PostgreSQL. A larger one can still be refused on a nearly full disk. A silent death of Socket Mode shows in about 8 s.
Neither an outage at Slack nor the state of the agents counts.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable

from prometheus_client.core import GaugeMetricFamily

from threadesk.bot.core.engine import Engine

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2.0  # seconds for the database
PROBE_INTERVAL_SECONDS = 0.1  # between two probes, since anyone may ask for one
NO_ANSWER = "the database does not answer"
_OPEN_STATES = ("held", "working", "waiting", "stalled")

type Check = Callable[[], Awaitable[str | None]]  # returns what is wrong


class _SharedCall[T]:
    """Makes one call at a time for all who ask, and gives them `on_timeout` when it is slow.

    A slow call is left running, since cancelling a query can hang too.
    """

    def __init__(self, call: Callable[[], Awaitable[T]], on_timeout: T) -> None:
        self._call = call
        self._on_timeout = on_timeout
        self._running: asyncio.Future[T] | None = None

    async def __call__(self) -> T:
        if not self._running or self._running.done():
            self._running = asyncio.ensure_future(self._call())
        done, _ = await asyncio.wait([self._running], timeout=TIMEOUT_SECONDS)
        return done.pop().result() if done else self._on_timeout


class Health:
    """Answers readiness probes and scrapes. A console may add to `checks`."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._store = engine.store
        self._probe_key = secrets.token_hex(8)
        self._probed_at = 0.0
        self._last_problems: list[str] = []
        self._counts = _SharedCall[list[GaugeMetricFamily]](self._count, [])
        self.checks: list[Check] = [_SharedCall[str | None](self._probe, NO_ANSWER)]

    async def problems(self) -> list[str]:
        """Why the bot is not ready. Empty when it is."""
        if self._engine.is_draining:
            return ["draining"]
        results = [await check() for check in self.checks]
        found = [problem for problem in results if problem]
        if found != self._last_problems:
            self._last_problems = found
            if found:
                log.warning("readiness: %s", "; ".join(found))
            else:
                log.info("readiness: ready again")
        return found

    async def _probe(self) -> str | None:
        """Reads and writes the database. Returns what is wrong, if anything."""
        await asyncio.sleep(max(0, self._probed_at + PROBE_INTERVAL_SECONDS - time.monotonic()))
        self._probed_at = time.monotonic()
        problem = NO_ANSWER
        try:
            await self._store.probe_reading()
            problem = "the database cannot be written"
            await self._store.probe_writing(self._probe_key)
        except Exception as error:
            if problem not in self._last_problems:  # the details are not for the public port
                log.warning("%s: %s", problem, error)
            return problem
        return None

    async def metrics(self) -> list[GaugeMetricFamily]:
        """The gauges that are read from the database at each scrape."""
        counts = await self._counts()
        database_up = GaugeMetricFamily("threadesk_database_up", "Whether the database answered.", bool(counts))
        return [*counts, database_up]

    async def _count(self) -> list[GaugeMetricFamily]:
        try:
            runs = await self._store.queries.open_runs_by_state()
            threads = await self._store.queries.threads_behind("slack")
        except self._store.outages:
            return []
        open_runs = GaugeMetricFamily("threadesk_open_runs", "Runs that have not ended.", labels=["state"])
        for state, count in (dict.fromkeys(_OPEN_STATES, 0) | runs).items():
            open_runs.add_metric([state], count)
        behind = threads.pop(None, 0)  # the others are counted by why they are parked
        parked = sum(threads.values())
        return [
            open_runs,
            GaugeMetricFamily("threadesk_threads_behind", "Slack threads with posts on their way.", behind),
            GaugeMetricFamily("threadesk_threads_parked", "Slack threads that take no posts.", parked),
        ]
