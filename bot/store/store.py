"""The way into the store: queries, units of work, and the few steps that are one statement."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, asynccontextmanager
from pathlib import Path

from threadesk.adapters.database import Database, Query, open_database
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Step
from threadesk.bot.model.events import Backlog
from threadesk.bot.model.records import Run
from threadesk.bot.model.requests import Attachment
from threadesk.bot.model.secrets import Secrets
from threadesk.bot.store import retention
from threadesk.bot.store.queries import Queries
from threadesk.bot.store.rows import ENTRY_COLUMNS, RUNS, THREADS, decode_entry
from threadesk.bot.store.unit_of_work import FollowUps, UnitOfWork
from threadesk.config.bot import BotConfig

MIGRATIONS = Path(__file__).with_name("migrations")
# On a full disk a small write still fits where a refused one left room. So on SQLite the probe is larger than all the
# pages that a request touches; on PostgreSQL it takes one new page.
_PROBE_BYTES = 128 << 10
_SHARED_PROBE_BYTES = 8 << 10
_UNSHOWN = "timeline WHERE thread_id = ? AND seq > (SELECT flushed FROM threads WHERE id = ?) ORDER BY seq"


def open_bot_database() -> AbstractAsyncContextManager[Database]:
    return open_database("bot", MIGRATIONS)


class Store:
    def __init__(self, database: Database, config: BotConfig, secrets: Secrets) -> None:
        self._database = database
        self._config = config
        self._secrets = secrets
        self.queries = Queries(database.all, config)
        self.is_shared = database.shared  # with other replicas
        self.outages = database.outages
        self.direct_consoles: set[str] = set()  # which read the timeline themselves, so that nothing is flushed to them

    @asynccontextmanager
    async def unit_of_work(self, arrange: Callable[[FollowUps, Step], None]) -> AsyncIterator[UnitOfWork]:
        """One transaction. An exception undoes all of it. `arrange` ties the work that it calls for to its commit."""
        async with self._database.transaction() as transaction:
            unit = UnitOfWork(transaction, self._config, self._secrets, self.direct_consoles)
            yield unit
            unit.defer_writes()
            arrange(unit.follow_ups, transaction)

    async def backlog(self, thread_id: str) -> Backlog:
        """What a thread's outbox has yet to show, in one round trip."""
        thread = Query(f"SELECT {THREADS.columns} FROM threads WHERE id = ?", (thread_id,))
        entries = Query(f"SELECT {ENTRY_COLUMNS} FROM {_UNSHOWN}", (thread_id, thread_id))
        run = Query(
            f"SELECT {RUNS.columns} FROM runs WHERE id = (SELECT run_id FROM {_UNSHOWN} LIMIT 1)",
            (thread_id, thread_id),
        )
        await self._database.read([thread, entries, run])
        first_run = RUNS.decode(run.rows[0]) if run.rows else None
        return Backlog(THREADS.decode(thread.rows[0]), [decode_entry(row) for row in entries.rows], first_run)

    def jobs(self, name: str, job: Job, pending: Pending) -> Jobs:
        """Jobs of which at most one runs per key, among all replicas."""
        return self._database.jobs(name, job, pending)

    def watch(self, thread_or_run_id: str) -> AbstractContextManager[asyncio.Event]:
        """An event that is set when a thread gains a row, or when a run is interrupted."""
        return self._database.watch(thread_or_run_id)

    async def begin_sending(self, run: Run) -> bool:
        """Notes that a message may reach the agent from now on. False when the run no longer works."""
        sql = "UPDATE runs SET delivery = 'unsure' WHERE id = ? AND state = 'working'"
        return bool(await self._database.write(sql, run.id, lock=run.thread_id))

    async def save_link(self, digest: str, console: str, attachment: Attachment, expires: float) -> None:
        sql = "INSERT INTO links (digest, console, attachment, expires) VALUES (?, ?, ?, ?)"
        await self._database.write(sql, digest, console, attachment.model_dump_json(), expires)

    async def prune(self, days: float) -> None:
        await retention.prune(self._database, days, self.direct_consoles)

    async def expire_audit(self, days: float) -> None:
        await retention.expire_audit(self._database, days, self.direct_consoles)

    async def probe_reading(self) -> None:
        await self._database.one("SELECT 1")

    async def probe_writing(self, key: str) -> None:
        """Stores a row and takes it away. Two commits, because SQLite never writes what one commit undoes."""
        size = _SHARED_PROBE_BYTES if self.is_shared else _PROBE_BYTES
        insert = (
            "INSERT INTO probes (key, filler) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET filler = excluded.filler"
        )
        await self._database.write(insert, key, secrets.token_hex(size // 2))
        await self._database.write("DELETE FROM probes WHERE key = ?", key)
