"""The background work behind the desk: each console's jobs, the clock and retention."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import batched

from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.jobs.periodic import HOUR, repeating
from threadesk.adapters.runtime.turnstile import background_turn
from threadesk.bot.core.approvals import deadlines, escalation, signatures
from threadesk.bot.core.clock import Clock
from threadesk.bot.core.console import Console
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver.driver import Driver
from threadesk.bot.core.intake.schedules import Schedules
from threadesk.bot.model.records import Run
from threadesk.bot.model.secrets import Secrets
from threadesk.bot.store.store import Store

SHARED_TICK = 2  # seconds between looks at the deadlines that other replicas have set
_NOTICES_AT_ONCE = 8  # of "still working": enough to share commits, and too few to hold an input up
_DRIVE_GRACE = 3  # seconds for quick work to finish at a shutdown
_FLUSH_GRACE = 1  # and then for it to be posted


class Engine:
    def __init__(self, store: Store, secrets: Secrets, peers: Mapping[str, Peer]) -> None:
        self.store = store
        self.peers = peers
        self.is_draining = False
        self._clock = Clock(self.sweep_soon)
        self.dispatcher = Dispatcher(store, secrets, self._clock.ring_by)
        self.schedules = Schedules(self.dispatcher)
        self._driver = Driver(self.dispatcher, peers)
        self.handovers = Jobs("hand over", self._driver.hand_over)
        self._sweeps = Jobs("clock", self._sweep)
        self._reviews = Jobs("signatures", partial(signatures.review, self.dispatcher), store.queries.partly_signed)

    def register(self, console: Console) -> None:
        """Gives a console its jobs. Call it before `running`."""
        dispatcher = self.dispatcher
        name = console.name
        dispatcher.consoles[name] = console
        dispatcher.directory.parts.append(console.directory)
        unfinished = partial(self.store.queries.runs_to_drive, name)
        dispatcher.drive_jobs[name] = self.store.jobs(f"drive-{name}", self._driver.drive, unfinished)
        outbox = console.outbox
        if outbox:
            dispatcher.flush_jobs[name] = self.store.jobs(f"flush-{name}", outbox.flush, outbox.unflushed)
        else:
            self.store.direct_consoles.add(name)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Runs the jobs, beginning with whatever was left unfinished."""
        dispatcher = self.dispatcher
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._clock)
            for jobs in (
                *dispatcher.flush_jobs.values(),
                *dispatcher.drive_jobs.values(),
                self.handovers,
                self._sweeps,
                self._reviews,
            ):
                await stack.enter_async_context(jobs)
            await self.sweep_soon()
            days = dispatcher.config.retention_days
            if days:
                await stack.enter_async_context(repeating("retention", partial(self.store.prune, days), HOUR))
            audit_days = dispatcher.config.audit_days
            if audit_days:
                expire_audit = partial(self.store.expire_audit, audit_days)
                await stack.enter_async_context(repeating("audit retention", expire_audit, HOUR))
            yield

    async def drain(self) -> None:
        """Lets quick work finish and be posted. What is left resumes at the next start, or on another replica."""
        self.is_draining = True
        drives = (*self.dispatcher.drive_jobs.values(), self.handovers)
        await asyncio.gather(*(jobs.drain(_DRIVE_GRACE) for jobs in drives))
        await asyncio.gather(*(jobs.drain(_FLUSH_GRACE) for jobs in self.dispatcher.flush_jobs.values()))

    async def sweep_soon(self) -> None:
        await self._sweeps.start("due")

    async def _sweep(self, _key: str) -> None:
        """Does what has come due, and sets the alarm for what comes next."""
        due = await self.store.queries.due_runs(time.time())
        waiting = [run for run in due if run.state == "waiting"]
        whom_to_tell = await asyncio.gather(*map(self._whom_to_tell, waiting))
        for run, escalate_to in zip(waiting, whom_to_tell, strict=True):
            await self._handle_due(run, escalate_to)
        await self.schedules.sweep()
        # Last, since there may be thousands, and they matter least.
        working = [run for run in due if run.state != "waiting"]
        for runs in batched(working, _NOTICES_AT_ONCE):
            async with asyncio.TaskGroup() as group:
                for run in runs:
                    group.create_task(self._handle_due(run))
        next_due = await self.store.queries.next_due()
        if next_due:
            self._clock.ring_by(next_due)
        if self.store.is_shared:  # the replica that set an alarm may be gone
            self._clock.ring_by(time.time() + SHARED_TICK)

    async def _whom_to_tell(self, run: Run) -> list[str] | None:
        await background_turn()
        return await escalation.whom_to_tell(self.store.queries, self.dispatcher.directory, run)

    async def _handle_due(self, run: Run, escalate_to: list[str] | None = None) -> None:
        async with self.dispatcher.unit_of_work() as unit:
            await deadlines.handle_due(unit, await unit.lock_run(run), escalate_to)
