"""SQLite, called on the event loop: a statement costs less than the hop to a thread would."""

import asyncio
import fcntl
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

from threadesk.adapters.database.core import Database, Row, Transaction
from threadesk.adapters.database.schema import newest_revision, upgrade
from threadesk.config.files import ConfigError, home


class _Transaction(Transaction):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection

    async def run(self, sql: str, *args: object) -> int:
        return self._connection.execute(sql, args).rowcount

    async def all(self, sql: str, *args: object) -> list[Row]:
        return self._connection.execute(sql, args).fetchall()


class Sqlite(Database):
    outages = (sqlite3.OperationalError,)

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        transaction = _Transaction(self._connection)
        async with self._turn:
            with self._connection:  # commits, or rolls back
                self._connection.execute("BEGIN IMMEDIATE")
                yield transaction
        for topic in transaction.topics:
            self.wake(topic)

    async def all(self, sql: str, *args: object) -> list[Row]:
        async with self._turn:
            return self._connection.execute(sql, args).fetchall()

    async def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        with closing(self._connection.execute(sql, args)) as cursor:
            for row in cursor:
                yield row


def _as_row(cursor: sqlite3.Cursor, values: tuple[Any, ...]) -> Row:
    return {column[0]: value for column, value in zip(cursor.description, values, strict=True)}


def _path(name: str) -> Path:
    return home() / f"{name}.db"


@contextmanager
def _sole_owner(path: Path) -> Iterator[None]:
    """Embedded jobs are exclusive only within a process, so a second one must not start."""
    with path.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ConfigError(
                f"Another process is using {path}. Stop it, set another THREADESK_HOME, or use PostgreSQL."
            ) from None
        yield


def _revision(connection: sqlite3.Connection) -> str | None:
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
        return None
    return str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


@asynccontextmanager
async def open_sqlite(name: str, migrations: Path) -> AsyncIterator[Database]:
    """Opens the database of the process `name`, upgraded to the newest migration in the folder."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = _path(name)
    with _sole_owner(path), closing(sqlite3.connect(path, isolation_level=None, cached_statements=256)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        if _revision(connection) != newest_revision(migrations):
            upgrade("sqlite://", lambda: sqlite3.connect(path), migrations)
        connection.row_factory = _as_row
        yield Sqlite(connection)


@asynccontextmanager
async def open_read_only(name: str) -> AsyncIterator[Database]:
    """Opens it beside its owner: without the lock, and without migrating."""
    path = _path(name).absolute()
    if not path.is_file():
        raise ConfigError(f"There is no database at {path}. Set THREADESK_HOME to the folder that the {name} uses.")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)) as connection:
            connection.row_factory = _as_row
            yield Sqlite(connection)
    except sqlite3.DatabaseError as error:
        raise ConfigError(f"Cannot read {path}: {error}.") from error
