"""Opens units of work, and starts the jobs that each one calls for once it is committed."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

from threadesk.adapters.jobs.local import Jobs, Step
from threadesk.bot.core.console import Console
from threadesk.bot.core.directory import Directories
from threadesk.bot.model.records import Run
from threadesk.bot.model.secrets import Secrets
from threadesk.bot.store.store import Store
from threadesk.bot.store.unit_of_work import FollowUps, UnitOfWork

SOON = 1.5  # seconds for which a row that can wait does so


class Dispatcher:
    def __init__(self, store: Store, secrets: Secrets, ring_by: Callable[[float], None]) -> None:
        self.store = store
        self.queries = store.queries
        self.config = store.queries.config
        self.secrets = secrets
        self.ring_by = ring_by
        self.directory = Directories()
        # Each by the name of a console.
        self.consoles: dict[str, Console] = {}
        self.drive_jobs: dict[str, Jobs] = {}
        self.flush_jobs: dict[str, Jobs] = {}
        self.new_runs: dict[str, Run] = {}  # by id, from their commit until their job takes them, which spares a read
        self._delayed_flushes: dict[str, asyncio.Task[None]] = {}  # by thread

    def unit_of_work(self) -> AbstractAsyncContextManager[UnitOfWork]:
        return self.store.unit_of_work(self._arrange)

    async def drive(self, console: str, run_id: str) -> None:
        """Starts a run's job. It waits for a process that has its console, which alone knows its people and files."""
        if console in self.drive_jobs:
            await self.drive_jobs[console].start(run_id)

    def flush_soon(self, console: str, thread_id: str) -> None:
        if console in self.flush_jobs and thread_id not in self._delayed_flushes:
            self._delayed_flushes[thread_id] = asyncio.create_task(self._flush_later(console, thread_id))

    def _arrange(self, follow_ups: FollowUps, step: Step) -> None:
        step.after_commit(partial(self._note_committed, follow_ups))
        for console, thread_id in sorted(follow_ups.threads_to_flush):
            if console in self.flush_jobs:
                self.flush_jobs[console].start_after(step, thread_id)
        for console, run_id in sorted(follow_ups.runs_to_drive):
            if console in self.drive_jobs:
                self.drive_jobs[console].start_after(step, run_id)

    async def _note_committed(self, follow_ups: FollowUps) -> None:
        for run in follow_ups.new_runs:
            if (run.console, run.id) in follow_ups.runs_to_drive and run.console in self.drive_jobs:
                self.new_runs[run.id] = run
        for console, thread_id in follow_ups.threads_to_flush_soon:
            self.flush_soon(console, thread_id)
        if follow_ups.alarms:
            self.ring_by(min(follow_ups.alarms))

    async def _flush_later(self, console: str, thread_id: str) -> None:
        await asyncio.sleep(SOON)
        del self._delayed_flushes[thread_id]
        await self.flush_jobs[console].start(thread_id)
