"""What store code may ask of a database. SQL is written once, with `?` for parameters."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager

from threadesk.adapters.jobs.local import Job, Jobs, Pending
from threadesk.adapters.query import Query, Row

type Statement = tuple[str, Sequence[object]]  # with its parameters


class Stale(Exception):
    """What a transaction required no longer holds, so it has changed nothing."""


class Transaction(ABC):
    """Statements that take effect together or not at all.

    Await nothing but these methods inside one: it may hold the only write lock.
    """

    def __init__(self) -> None:
        self.topics: set[str] = set()
        self.followers: list[Callable[[], Awaitable[None]]] = []

    @abstractmethod
    def defer(self, sql: str, *args: object) -> Query:
        """Adds a statement without waiting for it. Its result is there after the next `send`, or the commit."""

    @abstractmethod
    async def send(self) -> None:
        """Waits for the deferred statements."""

    @abstractmethod
    async def peek(self, queries: Sequence[Query]) -> None:
        """Reads before anything else is done, perhaps outside the transaction. `require` what must stay so."""

    @abstractmethod
    def require(self, sql: str, *args: object) -> None:
        """Makes the transaction raise Stale, now or later, unless the query gives a row."""

    async def run(self, sql: str, *args: object) -> int:
        """Runs one statement. Returns how many rows changed."""
        query = self.defer(sql, *args)
        await self.send()
        return query.changed

    async def all(self, sql: str, *args: object) -> list[Row]:
        """Runs one statement. Returns its rows."""
        query = self.defer(sql, *args)
        await self.send()
        return query.rows

    async def one(self, sql: str, *args: object) -> Row | None:
        rows = await self.all(sql, *args)
        return rows[0] if rows else None

    async def lock(self, key: str) -> bool:
        """Shuts out every other transaction that locks this key, from the next statement on.

        True when what was read before may be stale.
        """
        return False

    def notify(self, topic: str) -> None:
        """Wakes the topic's watchers once this commits."""
        self.topics.add(topic)

    def after_commit(self, follower: Callable[[], Awaitable[None]]) -> None:
        """Has something done once this commits."""
        self.followers.append(follower)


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
            query = transaction.defer(sql, *args)
        return query.changed

    @abstractmethod
    async def read(self, queries: Sequence[Query]) -> None:
        """Reads outside any transaction, in order and in one round trip."""

    async def all(self, sql: str, *args: object) -> list[Row]:
        """One read, outside any transaction."""
        query = Query(sql, args)
        await self.read([query])
        return query.rows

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
        """Wakes the watchers of a transaction's topics, and runs its followers."""
        for topic in committed.topics:
            self.wake(topic)
        followers = committed.followers
        committed.followers = []  # they may refer back to the transaction
        for follower in followers:
            await follower()

    def wake_all(self) -> None:
        for topic in self._watchers:
            self.wake(topic)

    def wake(self, topic: str) -> None:
        for changed in self._watchers.get(topic, ()):
            changed.set()
