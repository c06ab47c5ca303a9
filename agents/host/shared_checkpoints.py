"""LangGraph's PostgreSQL saver, which only the replica that holds a task may write to."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from threadesk.adapters.database import Database
from threadesk.adapters.database.postgres import Pool, Postgres, open_pool


class _FencedSaver(AsyncPostgresSaver):
    """A transaction of ours holds the job's tenure for as long as each write takes."""

    def __init__(self, pool: Pool, db: Database) -> None:
        super().__init__(pool)
        self._db, self._turn = db, asyncio.Lock()  # the saver writes in turn, and waiting must not hold connections

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        async with self._turn, self._db.transaction():
            return await super().aput(*args, **kwargs)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        async with self._turn, self._db.transaction():
            await super().aput_writes(*args, **kwargs)


@asynccontextmanager
async def open_shared(db: Database) -> AsyncIterator[AsyncPostgresSaver]:
    assert isinstance(db, Postgres)
    async with open_pool(str(db.pool.conninfo), 1) as pool:
        saver = _FencedSaver(pool, db)
        # Its set-up builds indexes concurrently, which would deadlock with a replica that blocked on this lock.
        while True:
            async with pool.connection() as connection:
                found = await connection.execute(
                    "SELECT pg_try_advisory_lock(hashtextextended(%s, 1)) AS won", [db.schema]
                )
                if (row := await found.fetchone()) and row["won"]:
                    await AsyncPostgresSaver(connection).setup()
                    await connection.execute("SELECT pg_advisory_unlock_all()")
                    break
            await asyncio.sleep(0.1)
        yield saver
