"""Shares the jobs that have lost their replica among those that run their kind."""

import asyncio
import importlib
import logging
import math
from collections.abc import Callable

import psycopg

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.sending import Begin, Send
from threadesk.adapters.jobs.shared import Kinds
from threadesk.adapters.query import Query

log = logging.getLogger(__name__)

SHARING_SECONDS = 0.75  # that the others get to take their shares, before this replica takes the rest
_QUEUE_MODULE = "threadesk.adapters.jobs.queue"
# The queue's table is read directly, so that a process which never hands a job over never imports PgQueuer.
_HAS_QUEUE = "SELECT 1 WHERE to_regclass('pgqueuer') IS NOT NULL"
_QUEUED = "SELECT dedupe_key AS name FROM pgqueuer WHERE status = 'queued' AND entrypoint = ANY(?::text[])"
_LOAD = """
    SELECT (SELECT count(*) FROM replicas) AS replicas, count(*) AS leases
    FROM leases WHERE replica IN (SELECT id FROM replicas)
"""


class HandOver:
    """Moves orphaned jobs into a queue, and takes this replica's share from it."""

    def __init__(self, send: Send, begin: Begin, kinds: Kinds, tell_others: Callable[[], None]) -> None:
        self._send = send
        self._begin = begin
        self._kinds = kinds
        self._tell_others = tell_others
        self._has_queue = False  # its tables are made at the first hand-over
        self._is_prepared = False

    async def run(self) -> None:
        """Finds a replica for each job that has lost its own. With nothing to do, it is one round trip."""
        kinds = self._kinds.taking()
        orphan = leases.any_orphan(kinds)
        queued = await self.queued(kinds, orphan)
        if orphan.rows:
            await self._place_orphans(kinds)
            queued = await self.queued(kinds)
        if not queued:
            return
        share = await self._share_of(len(queued))
        await self._take(share)
        if share < len(queued):
            await asyncio.sleep(SHARING_SECONDS)
            await self._take(len(queued))  # another replica may be draining, or run other kinds

    async def queued(self, kinds: list[str], *alongside: Query) -> list[str]:
        """The names of the jobs that wait in the queue. Further queries share the round trip."""
        if not self._has_queue:
            found = Query(_HAS_QUEUE)
            await self._send([*alongside, found])
            if not found.rows:
                return []
            self._has_queue = True
        waiting = Query(_QUEUED, (kinds,))
        await self._send([*alongside, waiting])
        return [row["name"] for row in waiting.rows]

    async def _place_orphans(self, kinds: list[str]) -> None:
        """A replica that is alone starts them itself, and so does one that cannot use the queue."""
        if self._kinds.has_company():
            try:
                await self._queue_orphans(kinds)
            except psycopg.OperationalError:
                raise  # an outage, after which the next sweep tries again
            except Exception:  # as when the role may not create the queue's tables
                log.exception("jobs cannot be shared out, so this replica takes them all")
            else:
                return
        orphans = leases.drop_orphans(kinds)
        await self._send([orphans])
        await self._kinds.start(row["name"] for row in orphans.rows)

    async def _queue_orphans(self, kinds: list[str]) -> None:
        await self._prepare()
        from threadesk.adapters.jobs import queue

        async with self._begin() as transaction:
            drop = leases.drop_orphans(kinds)
            orphans = transaction.defer(drop.sql, *drop.parameters)
            await transaction.send()
            if orphans.rows:
                await queue.put(transaction, sorted(row["name"] for row in orphans.rows))
        if orphans.rows:
            self._tell_others()

    async def _share_of(self, queued: int) -> int:
        """How many jobs would bring this replica up to the average."""
        load = Query(_LOAD)
        await self._send([load])
        average: float = (load.rows[0]["leases"] + queued) / max(load.rows[0]["replicas"], 1)
        return math.ceil(average) - len(self._kinds.holder.held)

    async def _take(self, most: int) -> None:
        """If the replica dies between taking a job and claiming it, the others' recheck finds that job."""
        if most < 1:
            return
        await self._prepare()
        from threadesk.adapters.jobs import queue

        kinds = self._kinds.taking()
        if not kinds:
            return
        async with self._begin() as transaction:
            names = await queue.take(transaction, kinds, most)
        await self._kinds.start(names)

    async def _prepare(self) -> None:
        if self._is_prepared:
            return
        await asyncio.to_thread(importlib.import_module, _QUEUE_MODULE)  # it would hold the event loop up
        from threadesk.adapters.jobs import queue

        await queue.migrate(self._begin)
        self._is_prepared = True
