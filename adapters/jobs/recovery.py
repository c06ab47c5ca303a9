"""Looks for jobs that no replica runs, after a death, a departure or a failed statement."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import psycopg

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.handover import HandOver
from threadesk.adapters.jobs.sending import Send
from threadesk.adapters.jobs.shared import Kinds
from threadesk.adapters.jobs.timing import RECHECK_SECONDS, SWEEP_SECONDS

log = logging.getLogger(__name__)


class Recovery:
    """Sweeps for leases without a replica, and less often rechecks the records for jobs without a lease."""

    def __init__(self, send: Send, kinds: Kinds, hand_over: HandOver) -> None:
        self._send = send
        self._kinds = kinds
        self._hand_over = hand_over
        self._is_sweep_due = asyncio.Event()
        self._is_recheck_asked = False
        self._next_recheck = 0.0
        self._settled = 0  # the leases below this number were claimed at least RECHECK_SECONDS ago

    def sweep_soon(self) -> None:
        self._is_sweep_due.set()

    def recheck_soon(self) -> None:
        self._is_recheck_asked = True
        self.sweep_soon()

    async def keep_sweeping(self, drop_the_dead: Callable[[], Awaitable[None]]) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_sweep_due.wait(), SWEEP_SECONDS)
            self._is_sweep_due.clear()
            if not self._kinds.by_name:
                continue
            await _try(drop_the_dead)
            await _try(self._hand_over.run)
            await _try(self._recheck_if_due)

    async def _recheck_if_due(self) -> None:
        is_due = time.monotonic() >= self._next_recheck
        if is_due:  # and never sooner, or a claim that is just being committed would count as forgotten
            await self._start_forgotten()
        if is_due or self._is_recheck_asked:
            self._is_recheck_asked = False
            for kind in self._kinds.taking():
                await _try(self._start_without_lease, kind)

    async def _start_forgotten(self) -> None:
        holder = self._kinds.holder
        names = await holder.drop_forgotten(self._settled)
        self._settled = holder.last_number + 1
        self._next_recheck = time.monotonic() + RECHECK_SECONDS
        await self._kinds.start(names)

    async def _start_without_lease(self, kind: str) -> None:
        """Starts the jobs that the records call for, and that are neither running nor queued."""
        jobs = self._kinds.by_name.get(kind)
        names = await jobs.unfinished() if jobs else []
        if not names:
            return
        leased = leases.names_among(names)
        queued = await self._hand_over.queued([kind], leased)
        placed = {*queued, *(row["name"] for row in leased.rows)}
        await self._kinds.start(name for name in names if name not in placed)


async def _try[*Arguments](step: Callable[[*Arguments], Awaitable[None]], *arguments: *Arguments) -> None:
    """One step's failure stops neither the other steps nor the next sweep."""
    try:
        await step(*arguments)
    except psycopg.OperationalError:
        pass  # an outage, which the next sweep makes up for
    except Exception:
        log.exception("the look for unfinished jobs failed, and will be repeated")
