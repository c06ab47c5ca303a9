"""LangGraph's PostgreSQL saver, which only the replica that holds a task may write to."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from threadesk.adapters.database import Database, Row, Transaction
from threadesk.adapters.database.postgres.database import Postgres
from threadesk.adapters.database.postgres.opening import when_reachable
from threadesk.agents.host.store.checkpoint_batches import BatchingSaver, Write


class _SetUpInTransaction(AsyncPostgresSaver):
    """Its tables are empty when their indexes are made, and a pooler keeps only a transaction on one session."""

    MIGRATIONS = [migration.replace(" CONCURRENTLY", "") for migration in AsyncPostgresSaver.MIGRATIONS]


class _DeferringSaver(PostgresSaver):
    """Hands LangGraph's writes to a transaction of ours, so that a batch is one round trip. It is its own cursor."""

    def __init__(self, transaction: Transaction, serde: Any) -> None:
        super().__init__(None, serde=serde)  # type: ignore[arg-type]
        self._transaction = transaction

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
        yield self

    def execute(self, sql: str, parameters: Sequence[object]) -> None:
        self._transaction.defer(sql.replace("%s", "?"), *parameters)

    def executemany(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        for parameters in rows:
            self.execute(sql, parameters)


class _ReadingSaver(AsyncPostgresSaver):
    """Reads one checkpoint with LangGraph's query, outside any transaction. It is its own cursor."""

    def __init__(self, db: Database, serde: Any) -> None:
        super().__init__(None, serde=serde)  # type: ignore[arg-type]
        self._db = db
        self._row: Row | None = None

    @asynccontextmanager
    async def _cursor(self, *, pipeline: bool = False) -> AsyncIterator[Any]:
        yield self

    async def execute(self, sql: str, parameters: Sequence[object], **_options: object) -> None:
        self._row = await self._db.one(sql.replace("%s", "?"), *parameters)

    async def fetchone(self) -> Row | None:
        return self._row


class _FencedSaver(BatchingSaver, AsyncPostgresSaver):
    """Makes each write inside a transaction of ours, which holds the job's lease."""

    def __init__(self, db: Postgres) -> None:
        AsyncPostgresSaver.__init__(self, None)  # type: ignore[arg-type]
        self.start_batching()
        self._db = db

    @asynccontextmanager
    async def _in_transaction(self) -> AsyncIterator[AsyncPostgresSaver]:
        async with self._db.transaction() as transaction, transaction.connection() as connection:
            yield AsyncPostgresSaver(connection, serde=self.serde)

    async def store(self, writes: Sequence[Write]) -> None:
        async with self._db.transaction() as transaction:
            saver = _DeferringSaver(transaction, self.serde)
            for write in writes:
                getattr(saver, write.method)(*write.arguments)

    async def load(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await _ReadingSaver(self._db, self.serde).aget_tuple(config)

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


async def _set_up(db: Postgres) -> None:
    async with db.transaction() as transaction:
        await transaction.lock("checkpoints")
        async with transaction.connection() as connection:
            await _SetUpInTransaction(connection).setup()


async def shared_saver(db: Database) -> BatchingSaver:
    """Sets up the saver's tables, one replica at a time, and returns it."""
    assert isinstance(db, Postgres)
    await when_reachable(partial(_set_up, db), db.schema)
    return _FencedSaver(db)
