"""SQLite, with statements on the event loop and commits in a thread.

A statement costs less than the hop to a thread would, but a commit waits for the disk. Transactions that end in one
turn of the loop share a commit, and those that arrive meanwhile share the next. No writer goes on before its commit is
on disk. A reader never waits: SQLite shows a commit to other connections only once it is synced, so while the writing
connection holds anything else, a second one reads.

A sync that fails rolls its writes back, as a full disk does. While another program holds the write lock, reads go on,
and a write fails after 2.5 s. tests/e2e/limits/test_syncs.py holds each sync in turn and checks what has left the
process. A disk that reports a sync which it has not made defeats all of this. On macOS each sync is an F_FULLFSYNC,
which is slower and has not been measured.
"""

import asyncio
import sqlite3
import sys
import time
from collections.abc import AsyncGenerator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import Context
from typing import Self

from threadesk.adapters.database.core import Database, Stale, Transaction
from threadesk.adapters.query import Query, Row

LOCK_SECONDS = 2.5  # for another program's lock; short, so that an input is refused before Slack gives up on it
_LOCK_POLL_SECONDS = 0.02


def commit_to_disk(connection: sqlite3.Connection) -> None:
    """Commits and syncs, or rolls back and raises. It blocks, and now and then also checkpoints the log."""
    try:
        connection.commit()
    except sqlite3.Error:
        connection.rollback()
        raise


async def _wait_out_lock(error: sqlite3.OperationalError, since: float) -> None:
    """Pauses before another try. Raises the error if it is not about a lock, or once the time for that is up."""
    primary_code = error.sqlite_errorcode & 0xFF
    if primary_code != sqlite3.SQLITE_BUSY or time.monotonic() - since > LOCK_SECONDS:
        raise error
    await asyncio.sleep(_LOCK_POLL_SECONDS)


class _WriteLock:
    """The use of the writing connection, in order of arrival.

    A release wakes all who wait. A transaction does not yield while it holds the lock, so all of them then pass in one
    turn of the loop, where `asyncio.Lock` would take a turn for each.
    """

    def __init__(self) -> None:
        self.is_held = False
        self._queue: list[asyncio.Future[None]] = []
        self._waiting = 0  # those in the queue, and those who were woken and have yet to run

    async def acquire(self) -> None:
        if self._waiting and not self.is_held:
            await asyncio.sleep(0)  # behind those who were woken
        while self.is_held:
            released = asyncio.get_running_loop().create_future()
            self._queue.append(released)
            self._waiting += 1
            try:
                await released
            finally:
                self._waiting -= 1
        self.is_held = True

    def release(self) -> None:
        self.is_held = False
        for released in self._queue:
            if not released.cancelled():
                released.set_result(None)
        self._queue.clear()


class _Group:
    """The transactions that wait for the next commit."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.lock = _WriteLock()
        self.members: list[Transaction] = []
        self._changes_before = 0
        self._loop = asyncio.get_running_loop()
        self._waiters: list[asyncio.Future[None]] = []

    @property
    def has_changes(self) -> bool:
        return self.connection.total_changes != self._changes_before

    async def begin(self, since: float) -> None:
        """Begins SQLite's transaction, once no other program holds the file's write lock."""
        self._changes_before = self.connection.total_changes
        while True:
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                await _wait_out_lock(error, since)

    def fail_if_undone(self) -> None:
        if self.members and not self.connection.in_transaction:
            self.fail(sqlite3.OperationalError("a failed statement undid the transaction"))

    def committed(self) -> asyncio.Future[None]:
        """A future that ends with the group's commit, or with its failure."""
        waiter = self._loop.create_future()
        self._waiters.append(waiter)
        return waiter

    def fail(self, error: BaseException) -> None:
        """Rolls the whole group back, and raises an outage in all who wait for it."""
        self.connection.rollback()
        self.end(sqlite3.OperationalError(str(error)))

    def end(self, error: Exception | None = None) -> list[Transaction]:
        """Lets the waiters go on, and empties the group. Returns its former members."""
        for waiter in self._waiters:
            if waiter.cancelled():
                continue
            if error:
                waiter.set_exception(error)
            else:
                waiter.set_result(None)
        members = self.members
        self.members = []
        self._waiters = []
        return members


class _Transaction(Transaction):
    """The first of a group begins SQLite's transaction. Each later one is a savepoint in it."""

    def __init__(self, database: "Sqlite", group: _Group, *, is_one_statement: bool = False) -> None:
        super().__init__()
        self._database = database
        self._group = group
        self._execute = group.connection.execute
        self._needs_savepoint = not is_one_statement  # SQLite undoes a failed statement by itself

    def defer(self, sql: str, *args: object) -> Query:
        cursor = self._execute(sql, args)
        rows = self._database.rows_of(cursor, sql) if cursor.description else []
        return Query(sql, args, rows, cursor.rowcount)

    async def send(self) -> None:
        """Each statement has run at once."""

    async def peek(self, queries: Sequence[Query]) -> None:
        for query in queries:
            query.rows = self._database.rows_of(self._execute(query.sql, query.parameters), query.sql)

    def require(self, sql: str, *args: object) -> None:
        if not self._execute(sql, args).fetchall():
            raise Stale

    async def run(self, sql: str, *args: object) -> int:
        return self._execute(sql, args).rowcount

    async def all(self, sql: str, *args: object) -> list[Row]:
        return self._database.rows_of(self._execute(sql, args), sql)

    async def __aenter__(self) -> Self:
        group = self._group
        arrived = time.monotonic()
        await group.lock.acquire()
        try:
            group.fail_if_undone()
            if not group.members:
                await group.begin(arrived)
            elif self._needs_savepoint:
                self._execute("SAVEPOINT one")
        except BaseException:
            group.lock.release()
            raise
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        group = self._group
        group.lock.release()  # nobody else runs before the await below
        if error and not (group.members and group.connection.in_transaction):
            group.fail(error)  # it was alone, or SQLite undid the whole group, as it may on a full disk
            return
        try:
            if error and self._needs_savepoint:
                self._execute("ROLLBACK TO one")
        except sqlite3.Error as failure:
            group.fail(failure)
            raise
        if not group.members:  # the commit releases the savepoints
            self._database.commit_soon()
        if not error:
            group.members.append(self)
        if not isinstance(error, asyncio.CancelledError):  # a refusal too may rest on what the group wrote
            await group.committed()


class Sqlite(Database):
    """A database on two connections to one file, which the caller opens and closes.

    A database that is only read may have the same connection twice.
    """

    outages = (sqlite3.OperationalError,)

    def __init__(self, connection: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection
        self._reader = reader
        self._group = _Group(connection)
        self._columns: dict[str, list[str]] = {}  # by statement
        self._commits: set[asyncio.Task[None]] = set()
        self._thread = ThreadPoolExecutor(1, "commit")  # its own, since slow work may fill the loop's default pool

    def transaction(self) -> _Transaction:
        return _Transaction(self, self._group)

    async def write(self, sql: str, *args: object, lock: str = "") -> int:
        async with _Transaction(self, self._group, is_one_statement=True):
            return self._connection.execute(sql, args).rowcount

    async def read(self, queries: Sequence[Query]) -> None:
        for query in queries:
            query.rows = await self.all(query.sql, *query.parameters)

    async def all(self, sql: str, *args: object) -> list[Row]:
        since = time.monotonic()
        while True:
            # The writing connection is the faster one, because a commit empties the other's cache.
            is_writing = self._group.members or self._group.lock.is_held
            connection = self._reader if is_writing else self._connection
            try:
                return self.rows_of(connection.execute(sql, args), sql)
            except sqlite3.OperationalError as error:
                await _wait_out_lock(error, since)

    def rows_of(self, cursor: sqlite3.Cursor, sql: str) -> list[Row]:
        names = self._columns.get(sql)
        if not names:
            # Interned, so that they match a record's fields quickly.
            names = [sys.intern(column[0]) for column in cursor.description or ()]
            self._columns[sql] = names
        return [dict(zip(names, values)) for values in cursor]  # noqa: B905

    async def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        with closing(self._reader.execute(sql, args)) as cursor:
            names = [column[0] for column in cursor.description]
            for values in cursor:
                yield dict(zip(names, values, strict=True))

    def commit_soon(self) -> None:
        """Commits on the next turn of the loop, so that the transactions of this turn can join."""
        commit = asyncio.create_task(self._commit(), context=Context())
        self._commits.add(commit)
        commit.add_done_callback(self._commits.discard)

    async def _commit(self) -> None:
        group = self._group
        await group.lock.acquire()
        try:
            group.fail_if_undone()
            if group.members and group.has_changes:
                await asyncio.get_running_loop().run_in_executor(self._thread, commit_to_disk, self._connection)
            else:
                self._connection.commit()  # nothing to write, so nothing to wait for
        except sqlite3.Error as error:
            group.fail(error)
        finally:
            group.lock.release()
        for transaction in group.end():
            await self.after_commit(transaction)

    async def finish(self) -> None:
        """Waits for the commits under way. A writer that was cancelled may have left one behind."""
        try:
            while self._commits:
                await asyncio.wait(self._commits)
        finally:
            self._thread.shutdown()
