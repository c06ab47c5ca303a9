"""This process among the replicas that share a schema: its heartbeat, its leases, and what it tells the others."""

import asyncio
import itertools
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from functools import partial

import psycopg

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.heartbeat import BackupHeartbeat
from threadesk.adapters.jobs.leases import Lease
from threadesk.adapters.jobs.local import Job, Pending
from threadesk.adapters.jobs.shared import SharedJobs
from threadesk.adapters.jobs.timing import HEARTBEAT_SECONDS, STALLED_SECONDS, SWEEP_SECONDS
from threadesk.adapters.query import Query

EVERYTHING = "*"  # the topic that says a replica is gone, perhaps with news that it never announced
TICK_SECONDS = 0.025  # releases and announcements wait this long, to go together
SWEEPS_PER_RECHECK = 3  # between two looks for work that a failure left without a lease
_LEAVING_SECONDS = 2
_PAYLOAD_BYTES = 7000  # of the 8,000 that a notification holds
_BEAT = "INSERT INTO {}replicas VALUES ({}, clock_timestamp()) ON CONFLICT (id) DO UPDATE SET seen = excluded.seen"
_DROP_STALLED = (
    "DELETE FROM replicas WHERE id IN (SELECT id FROM replicas"
    f" WHERE id <> ? AND seen < clock_timestamp() - interval '{STALLED_SECONDS} s' FOR UPDATE SKIP LOCKED)"
)

type Send = Callable[[Sequence[Query]], Awaitable[None]]


class Replica:
    def __init__(self, send: Send, schema: str) -> None:
        self.id = secrets.token_hex(6)
        self.held: dict[str, Lease] = {}
        self.kinds: dict[str, SharedJobs] = {}
        self.has_company = False
        self._send = send
        self._schema = schema
        self._last_number = 0
        self._finished: set[str] = set()  # names of leases that are still held
        self._releasing: list[Lease] = []
        self._topics: set[str] = set()
        self._has_news = asyncio.Event()
        self._is_sweep_due = asyncio.Event()
        self._failed_at = 0.0  # when the heartbeat last did

    def jobs(self, name: str, job: Job, pending: Pending) -> SharedJobs:
        return SharedJobs(self, name, job, pending)

    async def send_lightly(self, *queries: Query) -> None:
        """For what a crash of the database may lose, so that no sync is waited for."""
        await self._send([Query("SELECT set_config('synchronous_commit', 'off', true)"), *queries])

    # Living

    async def join(self) -> None:
        await self._beat()

    @asynccontextmanager
    async def living(self, conninfo: str, wake_all: Callable[[], None]) -> AsyncIterator[None]:
        """Beats, sweeps and announces, and at the end gives its jobs up at once."""
        backup = BackupHeartbeat(partial(self._beat_from_thread, conninfo))
        loops = (self._keep_beating(conninfo), self._keep_sweeping(wake_all), self._keep_telling())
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
        leaving = Query("DELETE FROM replicas WHERE id = ?", (self.id,))
        await self.send_lightly(leaving, *self._notifications([EVERYTHING]))

    async def _beat(self) -> None:
        others = Query("SELECT 1 FROM replicas WHERE id <> ? LIMIT 1", (self.id,))
        await self.send_lightly(Query(_BEAT.format("", "?"), (self.id,)), others)
        self.has_company = bool(others.rows)

    async def _keep_beating(self, conninfo: str) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._beat()
            except (psycopg.Error, TimeoutError):  # every connection may be waiting for a frozen replica's lock
                self._failed_at = time.monotonic()
                await asyncio.to_thread(self._beat_from_thread, conninfo)

    def _beat_from_thread(self, conninfo: str) -> None:
        """Beats on a connection of its own, since the pool needs the event loop."""
        with suppress(psycopg.Error), psycopg.connect(conninfo, autocommit=True) as connection:
            connection.execute(_BEAT.format(f'"{self._schema}".', "%s").encode(), [self.id])

    # Leases

    def new_lease(self, name: str) -> Lease:
        self._last_number += 1
        return Lease(name, self.id, self._last_number)

    def take(self, lease: Lease, claim: Query) -> bool:
        """Notes how a committed claim went. Says whether this replica holds the job now."""
        if lease.was_won_by(claim):
            self.held[lease.name] = lease
        return lease.name in self.held

    def release_soon(self, name: str) -> None:
        self._finished.add(name)
        self._has_news.set()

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
        """Releases the leases of finished jobs, and announces what has changed."""
        for name in self._finished:
            if name in self.held and not self._is_running(name):
                self._releasing.append(self.held.pop(name))
        self._finished.clear()
        topics = self._topics
        self._topics = set()
        release = leases.release(self.id, self._releasing)
        try:
            await self.send_lightly(*([release] if self._releasing else []), *self._notifications(topics))
        except psycopg.Error:
            self.announce(topics)
            await asyncio.sleep(HEARTBEAT_SECONDS)
            return
        self._releasing = [Lease(row["name"], self.id, row["number"]) for row in release.rows if not row["wanted"]]
        if self._releasing:
            self._has_news.set()
        await self._start(row["name"] for row in release.rows if row["wanted"])

    def _notifications(self, topics: Iterable[str]) -> Iterator[Query]:
        payload = self.id
        for topic in topics:
            if len(payload) + 4 * len(topic) > _PAYLOAD_BYTES:
                yield Query("SELECT pg_notify(?, ?)", (self._schema, payload))
                payload = self.id
            payload += f"\n{topic}" if topic.isascii() else f"\n{EVERYTHING}"
        if payload != self.id:
            yield Query("SELECT pg_notify(?, ?)", (self._schema, payload))

    def _is_running(self, name: str) -> bool:
        kind, _, key = name.partition(":")
        return kind in self.kinds and self.kinds[kind].is_running(key)

    async def _start(self, names: Iterable[str]) -> None:
        for name in names:
            kind, _, key = name.partition(":")
            if kind in self.kinds:
                await self.kinds[kind].start(key)

    # Recovery

    def sweep_soon(self) -> None:
        self._is_sweep_due.set()

    async def _keep_sweeping(self, wake_all: Callable[[], None]) -> None:
        settled = 0  # the leases below this number were claimed before the last recheck
        for sweep in itertools.count():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_sweep_due.wait(), SWEEP_SECONDS)
            is_asked = self._is_sweep_due.is_set()
            self._is_sweep_due.clear()
            with suppress(psycopg.Error):
                names = await self._drop_the_dead(wake_all) if self.kinds else []
                if sweep % SWEEPS_PER_RECHECK == 0:
                    names += await self._drop_forgotten(settled)
                    settled = self._last_number + 1
                if names or is_asked or sweep % SWEEPS_PER_RECHECK == 0:
                    await self._hand_over({*names, *await self._without_lease()})

    async def _drop_the_dead(self, wake_all: Callable[[], None]) -> list[str]:
        """Returns the names of the leases that they held. After an outage, all get the time to beat again."""
        if time.monotonic() - self._failed_at < 2 * HEARTBEAT_SECONDS:
            return []
        stalled = Query(_DROP_STALLED, (self.id,))
        orphans = leases.drop_orphans()
        await self._send([stalled, orphans])
        if stalled.changed:
            wake_all()
            self.announce({EVERYTHING})
        return [row["name"] for row in orphans.rows]

    async def _drop_forgotten(self, below: int) -> list[str]:
        known = [lease.number for lease in (*self.held.values(), *self._releasing)]
        forgotten = leases.drop_forgotten(self.id, known, below)
        await self.send_lightly(forgotten)
        return [row["name"] for row in forgotten.rows]

    async def _without_lease(self) -> set[str]:
        """The jobs that the records call for, and that no replica runs."""
        names = [name for jobs in list(self.kinds.values()) for name in await jobs.unfinished()]
        if not names:
            return set()
        leased = leases.names_among(names)
        await self._send([leased])
        return set(names) - {row["name"] for row in leased.rows}

    async def _hand_over(self, names: set[str]) -> None:
        """Finds a replica for each job that has none."""
        await self._start(names)
