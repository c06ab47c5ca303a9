"""What store code may ask of a database. SQL is written once, with `?` for parameters."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any

from threadesk.adapters.jobs.local import Job, Jobs, Pending

type Row = dict[str, Any]
type Statement = tuple[str, Sequence[object]]  # with its parameters


class Transaction(ABC):
    """Statements that take effect together or not at all.

    Await nothing but these methods inside one: it may hold the only write lock.
    """

    def __init__(self) -> None:
        self.topics: set[str] = set()
        # Follows the commit, even if the writer is cancelled.
        self.on_commit: Callable[[], Awaitable[None]] | None = None

    @abstractmethod
    async def run(self, sql: str, *args: object) -> int:
        """Runs one statement. Returns how many rows changed."""

    @abstractmethod
    async def all(self, sql: str, *args: object) -> list[Row]:
        """Runs one statement. Returns its rows."""

    async def one(self, sql: str, *args: object) -> Row | None:
        rows = await self.all(sql, *args)
        return rows[0] if rows else None

    async def run_batch(self, statements: Sequence[Statement]) -> int:
        """Runs statements in order. Returns how many rows the last one changed."""
        changed = 0
        for sql, parameters in statements:
            changed = await self.run(sql, *parameters)
        return changed

    async def lock(self, key: str) -> bool:
        """Shuts out every other transaction that locks this key. True when what was read before may be stale."""
        return False

    def notify(self, topic: str) -> None:
        """Wakes the topic's watchers once this commits."""
        self.topics.add(topic)


class Database(ABC):
    """One process's database, with the jobs and the change notifications that rest on it."""

    shared = False  # with other processes
    outages: tuple[type[Exception], ...] = ()  # errors that are no fault of the work, which is to be tried again

    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commits when the block ends, or rolls back if it raises."""

    async def write(self, sql: str, *args: object, lock: str = "") -> int:
        """A transaction of one statement. Returns how many rows changed."""
        async with self.transaction() as transaction:
            if lock:
                await transaction.lock(lock)
            return await transaction.run(sql, *args)

    @abstractmethod
    async def all(self, sql: str, *args: object) -> list[Row]:
        """One read, outside any transaction."""

    @abstractmethod
    def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        """One read of any size, in constant memory. Meant for a database that was opened read-only."""

    async def one(self, sql: str, *args: object) -> Row | None:
        rows = await self.all(sql, *args)
        return rows[0] if rows else None

    def jobs(self, name: str, job: Job, pending: Pending) -> Jobs:
        """A runner for one kind of job. At most one runs per key, among the processes that share the database."""
        return Jobs(name, job, pending)

    @contextmanager
    def watch(self, topic: str) -> Iterator[asyncio.Event]:
        """Yields an event that each change to the topic sets.

        It may also be set when nothing changed. Clear it, read, then wait.
        """
        changed = asyncio.Event()
        watchers = self._watchers.setdefault(topic, set())
        watchers.add(changed)
        try:
            yield changed
        finally:
            watchers.remove(changed)
            if not watchers:
                del self._watchers[topic]

    async def after_commit(self, committed: Transaction) -> None:
        """Wakes the watchers of a transaction's topics, and runs its callback."""
        for topic in committed.topics:
            self.wake(topic)
        callback = committed.on_commit
        committed.on_commit = None  # it refers back to the transaction
        if callback:
            await callback()

    def wake(self, topic: str) -> None:
        for changed in self._watchers.get(topic, ()):
            changed.set()
