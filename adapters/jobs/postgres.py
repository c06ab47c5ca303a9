"""Jobs that replicas share, on Procrastinate.

The queue is never the truth. A dead replica's jobs are deleted, and the sweep enqueues what the records say is
unfinished. A job's row is its tenure: each of its transactions holds that row, so a job that was lost cannot write.
"""

import asyncio
import itertools
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

import procrastinate
import psycopg
from procrastinate.exceptions import AlreadyEnqueued, ProcrastinateException
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from procrastinate.worker import Worker

from threadesk.adapters.database.core import Transaction
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Superseded, lease

if TYPE_CHECKING:
    from threadesk.adapters.database.postgres import Postgres

log = logging.getLogger(__name__)

HEARTBEAT, STALLED, SWEEP = 1, 4, 1  # seconds; a takeover takes at most the last two together
RECHECK = 3  # sweeps between two looks for work that a failure left unqueued
_FAILURES = (ProcrastinateException, psycopg.Error)


def schema_sql() -> str:
    return SchemaManager.get_schema()


async def check_tenure(transaction: Transaction) -> None:
    job_id = lease.get()
    if job_id and not await transaction.one("SELECT 1 FROM procrastinate_jobs WHERE id = ? FOR KEY SHARE", job_id):
        raise Superseded


class _Worker(Worker):
    _news = False

    def look(self) -> None:
        self._news = True
        self._new_job_event.set()

    async def _handle_notification(self, **notice: Any) -> None:
        self._news = True
        await super()._handle_notification(**notice)

    async def _fetch_and_process_jobs(self) -> None:
        """Procrastinate forgets what it was told during a fetch, and that job would wait for the next poll."""
        self._news = True
        while self._news:
            self._news = False
            await Worker._fetch_and_process_jobs(self)

    async def _persist_job_status(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super()._persist_job_status(*args, **kwargs)
        except _FAILURES:
            Worker.stop(self)  # the job was taken over, or would hold its key for as long as this worker lives
        self.look()  # a job that waited for the key would otherwise wait for the next poll


class QueuedJobs(Jobs):
    def __init__(self, database: "Postgres", name: str, job: Job, pending: Pending) -> None:
        super().__init__(name, job, pending)
        self._database, self._queue = database, f"{database.schema}.{name}"
        self._app = procrastinate.App(connector=procrastinate.PsycopgConnector())
        self._task = self._app.task(name=name, queue=self._queue, pass_context=True)(self._serve)
        self._worker: _Worker | None = None
        self._background: list[asyncio.Task[None]] = []

    async def start(self, key: str) -> None:
        lock = f"{self._name}:{key}"
        with suppress(AlreadyEnqueued, *_FAILURES):  # the sweep makes up for a failure
            await self._task.configure(lock=lock, queueing_lock=lock).defer_async(key=key)
        if self._worker:  # which may not be listening yet
            self._worker.look()

    async def _serve(self, context: procrastinate.JobContext, key: str) -> None:
        if self.closed or not (this := asyncio.current_task()):
            return
        lease.set(context.job.id)
        self._running[key] = this
        try:
            await self._insist(key)
        except Superseded:
            log.warning("%s %s was taken over by another replica", self._name, key)
        finally:
            if self._running.get(key) is this:
                del self._running[key]

    async def _work(self) -> None:
        """A worker stops when it loses the database."""
        while not self.closed:
            self._worker = _Worker(
                self._app,
                queues=[self._queue],
                concurrency=100_000,  # a job mostly waits for an agent
                delete_jobs="always",
                fetch_job_polling_interval=RECHECK * SWEEP,
                abort_job_polling_interval=3600,
                update_heartbeat_interval=HEARTBEAT,
                shutdown_graceful_timeout=0,
                install_signal_handlers=False,
            )
            try:
                await Worker.run(self._worker)
            except _FAILURES as error:
                log.warning("the %s worker lost the database (%s), and starts again", self._name, type(error).__name__)
            await asyncio.sleep(0.25)

    async def _sweep(self) -> None:
        for turn in itertools.count():
            with suppress(*_FAILURES):
                if await self._drop_stalled() or turn % RECHECK == 0:
                    await self._queue_unfinished()
            await asyncio.sleep(SWEEP)

    async def _drop_stalled(self) -> bool:
        manager = self._app.job_manager
        stalled = list(await manager.get_stalled_jobs(queue=self._queue, seconds_since_heartbeat=STALLED))
        for job in stalled:
            with suppress(ProcrastinateException):  # another replica was first
                await manager.finish_job(job, Status.ABORTED, delete_job=True)
        if stalled and self._worker:
            self._worker.look()
        return bool(stalled)

    async def _queue_unfinished(self) -> None:
        if keys := await self._pending():
            rows = await self._database.all("SELECT lock FROM procrastinate_jobs WHERE queue_name = ?", self._queue)
            for key in set(keys) - {row["lock"].removeprefix(f"{self._name}:") for row in rows}:
                await self.start(key)

    async def drain(self, seconds: float) -> None:
        if self._worker:
            self._worker.shutdown_graceful_timeout = 2 * seconds
            Worker.stop(self._worker)
        await super().drain(seconds)

    async def __aenter__(self) -> Self:
        logging.getLogger("procrastinate").setLevel(logging.CRITICAL)  # it logs each job's arguments and each outage
        await self._app.open_async(self._database.pool)
        self._background = [asyncio.create_task(each) for each in (self._work(), self._sweep())]
        return self

    async def __aexit__(self, *_: object) -> None:
        await super().__aexit__()
        for task in self._background:
            task.cancel()
        await asyncio.wait(self._background)
