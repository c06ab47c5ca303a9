"""PgQueuer's queue, on a connection that a transaction of ours lends. Imported at the first hand-over.

Its workers are not used: they would need a connection of their own, and a job that was taken runs under a lease.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from uuid import uuid4

from pgqueuer import PsycopgDriver, Queries
from pgqueuer.adapters.persistence import qb
from pgqueuer.queries import EntrypointExecutionParameter
from pgqueuer.types import QueueEntrypoint, QueueManagerId

from threadesk.adapters.jobs import leases
from threadesk.adapters.jobs.sending import Begin, Lender

_SETTINGS = qb.DBSettings.model_construct()  # the defaults, whatever variables such as CHANNEL say
_UNLIMITED = EntrypointExecutionParameter(concurrency_limit=0)
_UNUSED_TIMEOUT = timedelta(minutes=1)  # no job stays picked, since it is picked and removed in one transaction


@asynccontextmanager
async def _queries(transaction: Lender) -> AsyncIterator[Queries]:
    async with transaction.connection() as connection:
        yield Queries(
            PsycopgDriver(connection),
            qb.QueryBuilderEnvironment(_SETTINGS),
            qb.QueryQueueBuilder(_SETTINGS),
            qb.QuerySchedulerBuilder(_SETTINGS),
        )


async def migrate(begin: Begin) -> None:
    """Installs or upgrades PgQueuer's tables. Its own `upgrade` locks a session, which a pooler does not keep."""
    while True:
        async with begin() as transaction:
            await transaction.lock("queue migration")
            async with _queries(transaction) as queries:
                if not await queries.schema_is_installed():
                    await queries.install(create_schema=False)
                    return
                plan = await queries.plan_upgrade()
                if not plan.statements:
                    return
                await queries.driver.execute(plan.statements[0])  # some cannot share a transaction


async def put(transaction: Lender, names: list[str]) -> None:
    """Queues jobs by their leases' names, each at most once."""
    kinds = [leases.kind_and_key(name)[0] for name in names]
    payloads: list[bytes | None] = [name.encode() for name in names]
    async with _queries(transaction) as queries:
        await queries.enqueue(kinds, payloads, [0] * len(names), dedupe_key=[*names], on_conflict="skip")


async def take(transaction: Lender, kinds: list[str], most: int) -> list[str]:
    """Removes the oldest jobs of these kinds from the queue. Returns their leases' names."""
    entrypoints = {QueueEntrypoint(kind): _UNLIMITED for kind in kinds}
    async with _queries(transaction) as queries:
        jobs = await queries.dequeue(most, entrypoints, QueueManagerId(uuid4()), None, _UNUSED_TIMEOUT)
        await queries.log_jobs([(job, "successful", None) for job in jobs])
        await queries.clear_queue_log(kinds)
    return [job.payload.decode() for job in jobs if job.payload]
