"""LangGraph's PostgreSQL saver, which only the replica that holds a task may write to."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from threadesk.adapters.database import Database
from threadesk.adapters.database.postgres.database import Postgres
from threadesk.agents.host.store.checkpoint_batches import BatchingSaver, Write


class _SetUpInTransaction(AsyncPostgresSaver):
    """Its tables are empty when their indexes are made, and a pooler keeps only a transaction on one session."""

    MIGRATIONS = [migration.replace(" CONCURRENTLY", "") for migration in AsyncPostgresSaver.MIGRATIONS]


class _FencedSaver(BatchingSaver, AsyncPostgresSaver):
    """Makes each call inside a transaction of ours, which holds the job's lease."""

    def __init__(self, db: Postgres) -> None:
        AsyncPostgresSaver.__init__(self, None)  # type: ignore[arg-type]
        self.start_batching()
        self._db = db

    @asynccontextmanager
    async def _in_transaction(self) -> AsyncIterator[AsyncPostgresSaver]:
        async with self._db.transaction() as transaction, transaction.connection() as connection:
            yield AsyncPostgresSaver(connection, serde=self.serde)

    async def store(self, writes: Sequence[Write]) -> None:
        async with self._in_transaction() as saver:
            for write in writes:
                await getattr(saver, f"a{write.method}")(*write.arguments)

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        await self.settle(str(config["configurable"]["thread_id"]))
        async with self._in_transaction() as saver:
            return await saver.aget_tuple(config)

    async def alist(self, config: RunnableConfig | None, **options: Any) -> AsyncIterator[CheckpointTuple]:
        await self.settle_all()
        async with self._in_transaction() as saver:
            found = [each async for each in saver.alist(config, **options)]
        for each in found:
            yield each

    async def aget_delta_channel_history(self, **options: Any) -> Any:
        await self.settle(str(options["config"]["configurable"]["thread_id"]))
        async with self._in_transaction() as saver:
            return await saver.aget_delta_channel_history(**options)

    async def adelete_thread(self, thread_id: str) -> None:
        await self.settle(thread_id)
        async with self._in_transaction() as saver:
            await saver.adelete_thread(thread_id)


async def shared_saver(db: Database) -> AsyncPostgresSaver:
    """Sets up the saver's tables, one replica at a time, and returns it."""
    assert isinstance(db, Postgres)
    async with db.transaction() as transaction:
        await transaction.lock("checkpoints")
        async with transaction.connection() as connection:
            await _SetUpInTransaction(connection).setup()
    return _FencedSaver(db)
