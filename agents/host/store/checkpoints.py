"""Opens the saver that keeps a graph's checkpoints: in a SQLite file, or in the shared database."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver

from threadesk.adapters.database import Database
from threadesk.config.files import home


class _InlineSaver(SqliteSaver):
    """LangGraph's SQLite saver, called on the event loop: a write costs less than the hops to a thread would."""

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return self.get_tuple(config)

    async def aget_delta_channel_history(self, **kwargs: Any) -> Any:
        return self.get_delta_channel_history(**kwargs)

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        return self.put(*args, **kwargs)

    async def adelete_thread(self, thread_id: str) -> None:
        self.delete_thread(thread_id)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        self.put_writes(*args, **kwargs)


@asynccontextmanager
async def open_checkpoints(name: str, db: Database) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    if db.shared:
        from threadesk.agents.host.store.shared_checkpoints import shared_saver  # needs the PostgreSQL driver

        yield await shared_saver(db)
        return
    with closing(sqlite3.connect(home() / f"{name}.checkpoints.db", check_same_thread=False)) as connection:
        saver = _InlineSaver(connection)
        connection.execute("PRAGMA synchronous = NORMAL")
        saver.setup()  # turns on WAL
        yield saver
