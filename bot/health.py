"""Whether the bot could take an input now, and the figures that show how it is doing."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from threadesk.adapters.runtime.metrics import Metric
from threadesk.bot.core.orchestrator import Orchestrator

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds for the database
APART = 0.1  # seconds between two probes, since anyone may ask for one
SILENT = "the database does not answer"
# On a full disk a small write still fits where a refused one left room. So on SQLite the probe is larger than all the
# pages that a request touches; on PostgreSQL it takes one new page.
_PROBE_BYTES, _SHARED_PROBE_BYTES = 128 << 10, 8 << 10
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
    def __init__(self, desk: Orchestrator) -> None:
        self._desk, self._database = desk, desk.database
        self._key, self._probed = f"probe:{secrets.token_hex(8)}", 0.0
        self._known: list[str] = []
        self._counts = _Bounded[list[Metric]](self._count, [])
        self.checks: list[Check] = [_Bounded[str | None](self._probe, SILENT)]

    async def problems(self) -> list[str]:
        if self._desk.draining:
            return ["draining"]
        found = [problem for check in self.checks if (problem := await check())]
        if found != self._known:
            self._known = found
            log.log(logging.WARNING if found else logging.INFO, "readiness: %s", "; ".join(found) or "ready again")
        return found

    async def _probe(self) -> str | None:
        """Stores an input and takes it away. Two commits, because SQLite never writes what one commit undoes."""
        await asyncio.sleep(max(0, self._probed + APART - time.monotonic()))
        self._probed, problem = time.monotonic(), SILENT
        filler = secrets.token_hex((_SHARED_PROBE_BYTES if self._database.shared else _PROBE_BYTES) // 2)
        try:
            await self._database.one("SELECT 1")
            problem = "the database cannot be written"
            async with self._database.transaction() as sql:
                await sql.run(
                    "INSERT INTO inputs (key, at, request) VALUES (?, ?, ?)"
                    " ON CONFLICT (key) DO UPDATE SET request = excluded.request",
                    *(self._key, time.time(), filler),
                )
            async with self._database.transaction() as sql:
                await sql.run("DELETE FROM inputs WHERE key = ?", self._key)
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
            runs, threads = await self._desk.read.open_by_state(), await self._desk.read.behind_by_cause("slack")
        except self._database.outages:
            return []
        behind, states = threads.pop(None, 0), dict.fromkeys(_OPEN_STATES, 0) | runs
        return [
            Metric("open_runs", "Runs that have not ended.", "state", Counter(states)),
            Metric("threads_behind", "Slack threads with posts on their way.", values=Counter({"": behind})),
            Metric("threads_parked", "Slack threads that take no posts.", values=Counter({"": sum(threads.values())})),
        ]
