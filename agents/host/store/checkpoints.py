"""Opens the saver that keeps a graph's checkpoints: in a SQLite file, or in the shared database."""

import asyncio
import sqlite3
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver

from threadesk.adapters.database import Database, sqlite, sqlite_files
from threadesk.agents.host.store.checkpoint_batches import BatchingSaver, Write
from threadesk.config.files import home


@dataclass(slots=True)
class _Call:
    """A call of the saver, and what came of it."""

    run: Callable[[], Any]
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


def _answer(calls: list[_Call]) -> None:
    for call in calls:
        if call.done.cancelled():
            continue
        if call.error:
            call.done.set_exception(call.error)
        else:
            call.done.set_result(call.result)


class _ThreadedSaver(BatchingSaver, SqliteSaver):
    """LangGraph's SQLite saver in a thread. Calls that wait together share a commit, and return once it is on disk.

    The file's write lock is never held across a turn of the event loop, because a node may block the loop while it runs
    a subgraph through the saver's plain methods.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        SqliteSaver.__init__(self, connection)
        self.start_batching()
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "checkpoints")
        self._queued: deque[_Call] = deque()
        self._connection_lock = threading.RLock()
        self._is_in_batch = False

    async def store(self, writes: Sequence[Write]) -> None:
        calls = [partial(getattr(self, write.method), *write.arguments) for write in writes]
        await asyncio.gather(*map(self._in_thread, calls))

    async def load(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._in_thread(partial(self.get_tuple, config))

    async def aget_delta_channel_history(self, **kwargs: Any) -> Any:
        await self.settle(str(kwargs["config"]["configurable"]["thread_id"]))
        return await self._in_thread(partial(self.get_delta_channel_history, **kwargs))

    async def adelete_thread(self, thread_id: str) -> None:
        await self.settle(thread_id)
        await self._in_thread(partial(self.delete_thread, thread_id))

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        """What the saver's plain methods use. Within a batch, it leaves the commit to the batch."""
        with self._connection_lock, closing(self.conn.cursor()) as cursor:
            if self._is_in_batch or not transaction:
                yield cursor
                return
            with self.conn:  # rolls back after an error
                yield cursor
                sqlite.commit_to_disk(self.conn)

    async def finish(self) -> None:
        """Waits for the calls under way, and ends the thread."""
        await self.settle_all()
        await asyncio.to_thread(self._thread.shutdown)

    def _in_thread[T](self, run: Callable[[], T]) -> asyncio.Future[T]:
        call = _Call(run, self._loop.create_future())
        self._queued.append(call)
        if len(self._queued) == 1:  # on the next turn of the loop, so that the calls of this turn can join
            self._loop.call_soon(self._thread.submit, self._run_queued)
        return call.done

    def _run_queued(self) -> None:
        while self._queued:
            calls = [self._queued.popleft() for _ in range(len(self._queued))]
            with self._connection_lock:
                self._run_batch(calls)
            self._loop.call_soon_threadsafe(_answer, calls)

    def _run_batch(self, calls: list[_Call]) -> None:
        self._is_in_batch = True
        try:
            with self.conn:  # rolls back after an error
                for call in calls:
                    self._run_call(call)
                if self.conn.in_transaction:
                    sqlite.commit_to_disk(self.conn)
        except sqlite3.Error as error:
            for call in calls:
                call.error = sqlite3.OperationalError(str(error))
        finally:
            self._is_in_batch = False

    def _run_call(self, call: _Call) -> None:
        try:
            call.result = call.run()
        except sqlite3.OperationalError:
            raise  # an outage, which may have undone the calls before this one
        except Exception as error:  # such as a state that cannot be serialised
            call.error = error


@asynccontextmanager
async def open_checkpoints(name: str, db: Database) -> AsyncIterator[BatchingSaver]:
    if db.shared:
        from threadesk.agents.host.store.shared_checkpoints import shared_saver  # needs the PostgreSQL driver

        shared = await shared_saver(db)
        try:
            yield shared
        finally:
            await shared.settle_all()
        return
    async with sqlite_files.writing_connection(home() / f"{name}.checkpoints.db") as connection:
        connection.isolation_level = "IMMEDIATE"  # the saver expects a write to begin a transaction
        saver = _ThreadedSaver(connection)
        saver.setup()
        try:
            yield saver
        finally:
            await saver.finish()
