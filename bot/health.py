"""Whether the bot could take an input now, and the figures that show how it is doing."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from threadesk.adapters.runtime.metrics import Metric
from threadesk.bot.core.engine import Engine

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds for the database
APART = 0.1  # seconds between two probes, since anyone may ask for one
SILENT = "the database does not answer"
_OPEN_STATES = ("held", "working", "waiting", "stalled")

type Check = Callable[[], Awaitable[str | None]]  # returns what is wrong


class _Bounded[T]:
    """One call at a time, shared by all who ask. A slow one is left running, since cancelling a query can hang too."""

    def __init__(self, call: Callable[[], Awaitable[T]], late: T) -> None:
        self._call, self._late = call, late
        self._running: asyncio.Future[T] | None = None

    async def __call__(self) -> T:
        if not self._running or self._running.done():
            self._running = asyncio.ensure_future(self._call())
        done, _ = await asyncio.wait([self._running], timeout=PATIENCE)
        return done.pop().result() if done else self._late


class Health:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._store = engine.store
        self._probe_key = secrets.token_hex(8)
        self._probed_at = 0.0
        self._known: list[str] = []
        self._counts = _Bounded[list[Metric]](self._count, [])
        self.checks: list[Check] = [_Bounded[str | None](self._probe, SILENT)]

    async def problems(self) -> list[str]:
        """Why the bot is not ready. Empty when it is."""
        if self._engine.is_draining:
            return ["draining"]
        results = [await check() for check in self.checks]
        found = [problem for problem in results if problem]
        if found != self._known:
            self._known = found
            log.log(logging.WARNING if found else logging.INFO, "readiness: %s", "; ".join(found) or "ready again")
        return found

    async def _probe(self) -> str | None:
        await asyncio.sleep(max(0, self._probed_at + APART - time.monotonic()))
        self._probed_at = time.monotonic()
        problem = SILENT
        try:
            await self._store.probe_reading()
            problem = "the database cannot be written"
            await self._store.probe_writing(self._probe_key)
        except Exception as error:
            if problem not in self._known:  # the details are not for the public port
                log.warning("%s: %s", problem, error)
            return problem
        return None

    async def metrics(self) -> list[Metric]:
        counts = await self._counts()
        return [*counts, Metric("database_up", "Whether the database answered.", values=Counter({"": bool(counts)}))]

    async def _count(self) -> list[Metric]:
        try:
            runs = await self._store.queries.open_runs_by_state()
            threads = await self._store.queries.threads_behind("slack")
        except self._store.outages:
            return []
        behind, states = threads.pop(None, 0), dict.fromkeys(_OPEN_STATES, 0) | runs
        return [
            Metric("open_runs", "Runs that have not ended.", "state", Counter(states)),
            Metric("threads_behind", "Slack threads with posts on their way.", values=Counter({"": behind})),
            Metric("threads_parked", "Slack threads that take no posts.", values=Counter({"": sum(threads.values())})),
        ]
