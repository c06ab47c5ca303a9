"""LangGraph's PostgreSQL saver, which only the replica that holds a task may write to."""

import asyncio
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from threadesk.adapters.database import Database
from threadesk.adapters.database.postgres import Postgres


class _FencedSaver(AsyncPostgresSaver):
    """Writes inside a transaction of ours, which holds the job's lease."""

    def __init__(self, db: Postgres) -> None:
        super().__init__(db.pool)
        self._db = db

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        async with self._db.transaction() as tx:
            return await AsyncPostgresSaver(tx.connection, serde=self.serde).aput(*args, **kwargs)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        async with self._db.transaction() as tx:
            await AsyncPostgresSaver(tx.connection, serde=self.serde).aput_writes(*args, **kwargs)


async def shared_saver(db: Database) -> AsyncPostgresSaver:
    """Sets up the saver's tables, one replica at a time, and returns it."""
    assert isinstance(db, Postgres)
    # Its set-up builds indexes concurrently, which would deadlock with a replica that blocked on this lock.
    while True:
        async with db.pool.connection() as connection:
            found = await connection.execute("SELECT pg_try_advisory_lock(hashtextextended(%s, 1)) AS won", [db.schema])
            row = await found.fetchone()
            if row and row["won"]:
                await AsyncPostgresSaver(connection).setup()
                await connection.execute("SELECT pg_advisory_unlock_all()")
                return _FencedSaver(db)
        await asyncio.sleep(0.1)
