"""Jobs that replicas share, on Procrastinate.

The queue is never the truth. A dead replica's jobs are deleted, and the sweep enqueues what the records say is
unfinished. A job's row is its lease: each of its transactions holds that row, so a job that was lost cannot write.
"""

import asyncio
import itertools
import logging
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Self

import procrastinate
import psycopg
from procrastinate.exceptions import AlreadyEnqueued, ProcrastinateException
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from procrastinate.worker import Worker
from psycopg_pool import AsyncConnectionPool

from threadesk.adapters.jobs.heartbeat import BackupHeartbeat
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Superseded

log = logging.getLogger(__name__)

type Connection = psycopg.AsyncConnection[dict[str, Any]]
type Pool = AsyncConnectionPool[Connection]

HEARTBEAT_SECONDS = 1
# A takeover takes at most these two together.
STALLED_SECONDS = 4
SWEEP_SECONDS = 1
SWEEPS_PER_RECHECK = 3  # between two looks for work that a failure left unqueued
_DATABASE_ERRORS = (ProcrastinateException, psycopg.Error)

_lease: ContextVar[int | None] = ContextVar("lease", default=None)  # the id of the job that this code runs in


def schema_sql() -> str:
    """The statements that create the queue's tables."""
    return SchemaManager.get_schema()


async def hold_lease(connection: Connection) -> None:
    """Keeps the current job, if any, from being taken over until the connection's transaction ends.

    Raises Superseded when it already has been.
    """
    job_id = _lease.get()
    if not job_id:
        return
    cursor = await connection.execute("SELECT 1 FROM procrastinate_jobs WHERE id = %s FOR KEY SHARE", [job_id])
    if not await cursor.fetchone():
        raise Superseded


class _Worker(Worker):
    """Procrastinate's worker, made to fetch a job as soon as it can run.

    It overrides private methods, which is why pyproject.toml pins the library's exact version.
    """

    _should_fetch = False

    def wake(self) -> None:
        self._should_fetch = True
        self._new_job_event.set()

    async def _handle_notification(self, **notification: Any) -> None:
        self._should_fetch = True
        await super()._handle_notification(**notification)

    async def _fetch_and_process_jobs(self) -> None:
        """Fetches again when woken during a fetch. Procrastinate would leave that job for the next poll."""
        self._should_fetch = True
        while self._should_fetch:
            self._should_fetch = False
            await Worker._fetch_and_process_jobs(self)

    async def _persist_job_status(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super()._persist_job_status(*args, **kwargs)
        except _DATABASE_ERRORS:
            Worker.stop(self)  # the job was taken over, or would hold its key for as long as this worker lives
        self.wake()  # a job that waited for the key would otherwise wait for the next poll


class QueuedJobs(Jobs):
    """Runs one kind of job on whichever replica fetches it first, at most one at a time for each key."""

    def __init__(self, pool: Pool, schema: str, name: str, job: Job, pending: Pending) -> None:
        super().__init__(name, job, pending)
        self._pool = pool
        self._queue = f"{schema}.{name}"
        self._app = procrastinate.App(connector=procrastinate.PsycopgConnector())
        register = self._app.task(name=name, queue=self._queue, pass_context=True)
        self._task = register(self._run_with_lease)
        self._worker: _Worker | None = None
        self._background: list[asyncio.Task[None]] = []
        self._backup_heartbeat = BackupHeartbeat(self._beat_from_thread)

    async def start(self, key: str) -> None:
        lock = f"{self._name}:{key}"
        with suppress(AlreadyEnqueued, *_DATABASE_ERRORS):  # the sweep makes up for a failure
            await self._task.configure(lock=lock, queueing_lock=lock).defer_async(key=key)
        if self._worker:  # which may not be listening yet
            self._worker.wake()

    async def _run_with_lease(self, context: procrastinate.JobContext, key: str) -> None:
        task = asyncio.current_task()
        if self.closed or not task:
            return
        _lease.set(context.job.id)
        self._running[key] = task
        try:
            await self._run_with_retries(key)
        except Superseded:
            log.warning("%s %s was taken over by another replica", self._name, key)
        finally:
            if self._running.get(key) is task:
                del self._running[key]

    async def _keep_worker_running(self) -> None:
        """Runs a worker, and starts another each time that one loses the database."""
        while not self.closed:
            self._worker = _Worker(
                self._app,
                queues=[self._queue],
                concurrency=100_000,  # a job mostly waits for an agent
                delete_jobs="always",
                fetch_job_polling_interval=SWEEPS_PER_RECHECK * SWEEP_SECONDS,
                abort_job_polling_interval=3600,
                update_heartbeat_interval=HEARTBEAT_SECONDS,
                shutdown_graceful_timeout=0,
                install_signal_handlers=False,
            )
            try:
                await Worker.run(self._worker)
            except _DATABASE_ERRORS as error:
                log.warning("the %s worker lost the database (%s), and starts again", self._name, type(error).__name__)
            await asyncio.sleep(0.25)

    def _beat_from_thread(self) -> None:
        """Renews the worker's heartbeat on a connection of its own, since the pool needs the event loop."""
        worker = self._worker
        if not worker or worker.worker_id is None:
            return
        with suppress(psycopg.Error), psycopg.connect(str(self._pool.conninfo), autocommit=True) as connection:
            connection.execute("SELECT procrastinate_update_heartbeat_v1(%s)", [worker.worker_id])

    async def _sweep(self) -> None:
        """Keeps taking over the work of dead replicas, and work that was never enqueued."""
        for sweep in itertools.count():
            with suppress(*_DATABASE_ERRORS):
                dropped = await self._drop_stalled()
                if dropped or sweep % SWEEPS_PER_RECHECK == 0:
                    await self._enqueue_unfinished()
            await asyncio.sleep(SWEEP_SECONDS)

    async def _drop_stalled(self) -> bool:
        """Deletes the jobs whose worker has no heartbeat. Returns whether there were any."""
        manager = self._app.job_manager
        stalled = list(await manager.get_stalled_jobs(queue=self._queue, seconds_since_heartbeat=STALLED_SECONDS))
        for job in stalled:
            with suppress(ProcrastinateException):  # another replica was first
                await manager.finish_job(job, Status.ABORTED, delete_job=True)
        if stalled and self._worker:
            self._worker.wake()
        return bool(stalled)

    async def _enqueue_unfinished(self) -> None:
        unfinished = set(await self._pending_keys())
        if not unfinished:
            return
        for key in unfinished - await self._queued_keys():
            await self.start(key)

    async def _queued_keys(self) -> set[str]:
        sql = "SELECT lock FROM procrastinate_jobs WHERE queue_name = %s"
        async with self._pool.connection() as connection:
            cursor = await connection.execute(sql, [self._queue])
            rows = await cursor.fetchall()
        return {row["lock"].removeprefix(f"{self._name}:") for row in rows}

    async def drain(self, seconds: float) -> None:
        if self._worker:
            self._worker.shutdown_graceful_timeout = 2 * seconds
            Worker.stop(self._worker)
        await super().drain(seconds)

    async def __aenter__(self) -> Self:
        logging.getLogger("procrastinate").setLevel(logging.CRITICAL)  # it logs each job's arguments and each outage
        await self._app.open_async(self._pool)
        self._background = [asyncio.create_task(self._keep_worker_running()), asyncio.create_task(self._sweep())]
        self._backup_heartbeat.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._backup_heartbeat.stop()
        await super().__aexit__()
        for task in self._background:
            task.cancel()
        await asyncio.wait(self._background)
