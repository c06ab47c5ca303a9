"""SQLite, called on the event loop: a statement costs less than the hop to a thread would.

Transactions that end in one turn of the loop share a commit, which costs more than all their statements. Nobody goes
on before that commit: neither a writer, nor a reader that may have seen what was written.
"""

import asyncio
import sqlite3
import sys
from collections.abc import AsyncGenerator
from contextlib import closing
from contextvars import Context
from typing import Self

from threadesk.adapters.database.core import Database, Row, Transaction


class _Group:
    """The transactions that wait for the next commit."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.members: list[Transaction] = []
        self.writing = False  # whether a transaction's block is open
        self._columns: dict[str, list[str]] = {}  # by statement
        self._loop = asyncio.get_running_loop()
        self._waiters: list[asyncio.Future[None]] = []

    def rows(self, sql: str, args: tuple[object, ...]) -> list[Row]:
        cursor = self.connection.execute(sql, args)
        names = self._columns.get(sql)
        if not names:
            # Interned, so that they match a record's fields quickly.
            names = [sys.intern(column[0]) for column in cursor.description or ()]
            self._columns[sql] = names
        return [dict(zip(names, values)) for values in cursor]  # noqa: B905

    async def wait_for_writer(self) -> None:
        """Waits for the open block to end. There is one only when a transaction broke the rule and awaited."""
        while self.writing:  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    def committed(self) -> asyncio.Future[None]:
        """A future that ends with the group's commit, or with its failure."""
        waiter = self._loop.create_future()
        self._waiters.append(waiter)
        return waiter

    def commit(self) -> list[Transaction]:
        """Commits the group. Returns its transactions, or none if that failed."""
        try:
            if self.members:
                self.connection.execute("COMMIT")
        except sqlite3.Error as error:
            self.fail(error)
        return self._release(None)

    def fail(self, error: BaseException) -> None:
        """Rolls the whole group back, and raises an outage in all who wait for it."""
        self.connection.rollback()
        self._release(sqlite3.OperationalError(str(error)))

    def _release(self, error: Exception | None) -> list[Transaction]:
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

    def __init__(self, database: "Sqlite", group: _Group) -> None:
        super().__init__()
        self._database = database
        self._group = group
        self._execute = group.connection.execute

    async def run(self, sql: str, *args: object) -> int:
        return self._execute(sql, args).rowcount

    async def all(self, sql: str, *args: object) -> list[Row]:
        return self._group.rows(sql, args)

    async def __aenter__(self) -> Self:
        group = self._group
        if group.writing:
            await group.wait_for_writer()
        if group.members and not group.connection.in_transaction:
            group.fail(sqlite3.OperationalError("a failed statement undid the transaction"))
        self._execute("SAVEPOINT one" if group.members else "BEGIN IMMEDIATE")
        group.writing = True
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        group = self._group
        group.writing = False
        has_savepoint = group.members and group.connection.in_transaction
        if error and not has_savepoint:
            group.fail(error)  # it was alone, or SQLite undid the whole group, as it may on a full disk
            return
        try:
            if error:
                self._execute("ROLLBACK TO one")
            if not group.members:  # the commit releases the savepoints
                self._database.commit_soon()
        except sqlite3.Error as failure:
            group.fail(failure)
            raise
        if not error:
            group.members.append(self)
        if not isinstance(error, asyncio.CancelledError):  # a refusal too may rest on what the group wrote
            await group.committed()


class Sqlite(Database):
    """A database on one connection, which the caller opens and closes."""

    outages = (sqlite3.OperationalError,)

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection
        self._group = _Group(connection)
        self.written = asyncio.Event()  # set by each commit
        self._commits: set[asyncio.Task[None]] = set()

    def transaction(self) -> _Transaction:
        return _Transaction(self, self._group)

    async def write(self, sql: str, *args: object, lock: str = "") -> int:
        group = self._group
        commit_is_due = group.members and self._connection.in_transaction
        if group.writing or not commit_is_due:
            return await super().write(sql, *args)
        changed = self._connection.execute(sql, args).rowcount  # one statement needs no savepoint
        await group.committed()
        return changed

    async def all(self, sql: str, *args: object) -> list[Row]:
        if self._group.writing:
            await self._group.wait_for_writer()
        rows = self._group.rows(sql, args)
        if self._group.members:
            await self._group.committed()
        return rows

    async def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        with closing(self._connection.execute(sql, args)) as cursor:
            names = [column[0] for column in cursor.description]
            for values in cursor:
                yield dict(zip(names, values, strict=True))

    def commit_soon(self) -> None:
        """Commits on the next turn of the loop, so that the transactions of this turn can join."""
        commit = asyncio.create_task(self._commit(), context=Context())
        self._commits.add(commit)
        commit.add_done_callback(self._commits.discard)

    async def _commit(self) -> None:
        await self._group.wait_for_writer()
        self.written.set()
        for transaction in self._group.commit():
            await self.after_commit(transaction)

    async def finish(self) -> None:
        """Waits for the commits under way. A writer that was cancelled may have left one behind."""
        await asyncio.gather(*self._commits)
