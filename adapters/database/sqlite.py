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
        self._columns: dict[str, list[str]] = {}  # by statement
        self.writing, self._loop = False, asyncio.get_running_loop()
        self._waiters: list[asyncio.Future[None]] = []

    def rows(self, sql: str, args: tuple[object, ...]) -> list[Row]:
        cursor = self.connection.execute(sql, args)
        if not (names := self._columns.get(sql)):  # interned, so that they match a record's fields quickly
            names = self._columns[sql] = [sys.intern(column[0]) for column in cursor.description or ()]
        return [dict(zip(names, values)) for values in cursor]  # noqa: B905

    async def turn(self) -> None:
        """Only for a transaction that broke the rule, and awaited something else."""
        while self.writing:  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    def committed(self) -> asyncio.Future[None]:
        self._waiters.append(waiter := self._loop.create_future())
        return waiter

    def commit(self) -> list[Transaction]:
        try:
            if self.members:
                self.connection.execute("COMMIT")
        except sqlite3.Error as error:
            self.fail(error)
        return self._release(None)

    def fail(self, error: BaseException) -> None:
        self.connection.rollback()
        self._release(sqlite3.OperationalError(str(error)))

    def _release(self, error: Exception | None) -> list[Transaction]:
        for waiter in self._waiters:
            if not waiter.cancelled():
                waiter.set_exception(error) if error else waiter.set_result(None)
        members, self.members, self._waiters = self.members, [], []
        return members


class _Transaction(Transaction):
    def __init__(self, database: "Sqlite", group: _Group) -> None:
        super().__init__()
        self._database, self._group, self._execute = database, group, group.connection.execute

    async def run(self, sql: str, *args: object) -> int:
        return self._execute(sql, args).rowcount

    async def all(self, sql: str, *args: object) -> list[Row]:
        return self._group.rows(sql, args)

    async def __aenter__(self) -> Self:
        group = self._group
        if group.writing:
            await group.turn()
        if group.members and not group.connection.in_transaction:
            group.fail(sqlite3.OperationalError("a failed statement undid the transaction"))
        self._execute("SAVEPOINT one" if group.members else "BEGIN IMMEDIATE")
        group.writing = True
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        group = self._group
        group.writing = False
        if error and not (group.members and group.connection.in_transaction):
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
    outages = (sqlite3.OperationalError,)

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection, self._group = connection, _Group(connection)
        self.written = asyncio.Event()  # set by each commit
        self._commits: set[asyncio.Task[None]] = set()

    def transaction(self) -> _Transaction:
        return _Transaction(self, self._group)

    async def write(self, sql: str, *args: object, lock: str = "") -> int:
        group = self._group
        if group.writing or not (group.members and self._connection.in_transaction):
            return await super().write(sql, *args)
        changed = self._connection.execute(sql, args).rowcount  # one statement needs no savepoint
        await group.committed()
        return changed

    async def all(self, sql: str, *args: object) -> list[Row]:
        if self._group.writing:
            await self._group.turn()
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
        self._commits.add(commit := asyncio.create_task(self._commit(), context=Context()))
        commit.add_done_callback(self._commits.discard)

    async def _commit(self) -> None:
        await self._group.turn()
        self.written.set()
        for transaction in self._group.commit():
            await self.follow_up(transaction)

    async def finish(self) -> None:
        """A writer that was cancelled may have left a commit behind."""
        await asyncio.gather(*self._commits)
