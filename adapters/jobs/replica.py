"""This process among the replicas that share a schema: it shows that it lives, and tells the others what changed."""

import asyncio
import math
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from functools import partial

import psycopg

from threadesk.adapters.jobs.handover import HandOver
from threadesk.adapters.jobs.heartbeat import BackupHeartbeat
from threadesk.adapters.jobs.holder import Holder
from threadesk.adapters.jobs.local import Job, Pending
from threadesk.adapters.jobs.recovery import Recovery
from threadesk.adapters.jobs.sending import Begin, Send, send_lightly
from threadesk.adapters.jobs.shared import Kinds, SharedJobs
from threadesk.adapters.jobs.timing import HEARTBEAT_SECONDS, STALLED_SECONDS
from threadesk.adapters.jobs.topics import EVERYTHING, HAND_OVER, notifications
from threadesk.adapters.query import Query

TICK_SECONDS = 0.025  # releases and announcements wait this long, to go together
_LEAVING_SECONDS = 2
_BEAT = (
    "INSERT INTO {}replicas (id, seen) VALUES ({}, clock_timestamp())"
    " ON CONFLICT (id) DO UPDATE SET seen = excluded.seen"
)
_OTHERS = "SELECT 1 FROM replicas WHERE id <> ? LIMIT 1"
_DROP_STALLED = (
    "DELETE FROM replicas WHERE id IN (SELECT id FROM replicas"
    f" WHERE id <> ? AND seen < clock_timestamp() - interval '{STALLED_SECONDS} s' FOR UPDATE SKIP LOCKED)"
)


class Replica:
    def __init__(self, send: Send, begin: Begin, schema: str) -> None:
        self.id = secrets.token_hex(6)
        self.has_company = False
        self._send = send
        self._schema = schema
        self._topics: set[str] = set()
        self._has_news = asyncio.Event()
        self._failed_at = -math.inf  # when the heartbeat last did
        self._holder = Holder(self.id, send, self._has_news.set)
        self._kinds = Kinds(self._holder, lambda: self.has_company, self.recheck_soon)
        hand_over = HandOver(send, begin, self._kinds, partial(self.announce, {HAND_OVER}))
        self._recovery = Recovery(send, self._kinds, hand_over)

    def jobs(self, name: str, job: Job, pending: Pending) -> SharedJobs:
        return SharedJobs(self._kinds, name, job, pending)

    def sweep_soon(self) -> None:
        self._recovery.sweep_soon()

    def recheck_soon(self) -> None:
        self._recovery.recheck_soon()

    # Living

    async def join(self) -> None:
        await self._beat()

    @asynccontextmanager
    async def living(self, conninfo: str, wake_all: Callable[[], None]) -> AsyncIterator[None]:
        """Beats, sweeps and announces, and at the end gives its jobs up at once."""
        backup = BackupHeartbeat(partial(self._beat_from_thread, conninfo))
        sweeping = self._recovery.keep_sweeping(partial(self._drop_the_dead, wake_all))
        loops = (self._keep_beating(conninfo), sweeping, self._keep_telling())
        tasks = [asyncio.create_task(each, context=Context()) for each in loops]
        backup.start()
        try:
            yield
        finally:
            backup.stop()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with suppress(psycopg.Error, TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await self._leave()

    async def _leave(self) -> None:
        """Releases nothing: the lease of a job that was called for at the last moment must stay, as an orphan."""
        leaving = Query("DELETE FROM replicas WHERE id = ?", (self.id,))
        await send_lightly(self._send, leaving, *notifications(self._schema, self.id, [EVERYTHING]))

    async def _beat(self) -> None:
        others = Query(_OTHERS, (self.id,))
        await send_lightly(self._send, Query(_BEAT.format("", "?"), (self.id,)), others)
        self.has_company = bool(others.rows)

    async def _keep_beating(self, conninfo: str) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._beat()
            except (psycopg.Error, TimeoutError):  # every connection may be waiting for a frozen replica's lock
                self._failed_at = math.inf  # for as long as the next line takes, which in an outage is seconds
                await asyncio.to_thread(self._beat_from_thread, conninfo)
                self._failed_at = time.monotonic()

    def _beat_from_thread(self, conninfo: str) -> None:
        """Beats on a connection of its own, since the pool needs the event loop."""
        with suppress(psycopg.Error), psycopg.connect(conninfo, autocommit=True) as connection:
            connection.execute(_BEAT.format(f'"{self._schema}".', "%s").encode(), [self.id])

    async def _drop_the_dead(self, wake_all: Callable[[], None]) -> None:
        """Makes orphans of the leases of silent replicas. After an outage, all get the time to beat again."""
        if time.monotonic() - self._failed_at < 2 * HEARTBEAT_SECONDS:
            return
        stalled = Query(_DROP_STALLED, (self.id,))
        others = Query(_OTHERS, (self.id,))
        await self._send([stalled, others])
        self.has_company = bool(others.rows)
        if stalled.changed:
            wake_all()
            self.announce({EVERYTHING})
            self.recheck_soon()

    # Telling

    def announce(self, topics: set[str]) -> None:
        """Not in their own transaction, since PostgreSQL lets only one that notifies commit at a time."""
        self._topics |= topics
        self._has_news.set()

    async def _keep_telling(self) -> None:
        while True:
            await self._has_news.wait()
            await asyncio.sleep(TICK_SECONDS)
            self._has_news.clear()
            await self._tell()

    async def _tell(self) -> None:
        """Lets go of the leases of jobs that have ended, and announces what has changed."""
        topics = self._topics
        self._topics = set()
        if self._holder.is_giving_up:
            topics.add(HAND_OVER)
        try:
            wanted_again = await self._holder.settle(*notifications(self._schema, self.id, topics))
        except psycopg.Error:
            self.announce(topics)
            await asyncio.sleep(HEARTBEAT_SECONDS)
            return
        if HAND_OVER in topics:
            self.sweep_soon()  # this replica may have opened the kind again
        await self._kinds.start(wanted_again)
