"""Opens a process's SQLite file."""

import asyncio
import fcntl
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

from threadesk.adapters.database.core import Database
from threadesk.adapters.database.schema import newest_revision, upgrade
from threadesk.adapters.database.sqlite import Sqlite
from threadesk.config.files import ConfigError, home

SYNC_SECONDS = 0.25


def _path(name: str) -> Path:
    return home() / f"{name}.db"


@contextmanager
def _sole_owner(path: Path) -> Iterator[None]:
    """Locks other processes out of the database, since embedded jobs are exclusive only within one."""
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
    [revision] = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    return str(revision)


def _checkpoint(path: Path) -> None:
    uri = f"{path.absolute().as_uri()}?mode=rw"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # a failure is the next commit's to report


async def _keep_synced(path: Path, written: asyncio.Event) -> None:
    """Syncs the write-ahead log to disk soon after each commit, in a thread so that nothing waits for it."""
    while await written.wait():
        await asyncio.sleep(SYNC_SECONDS)
        written.clear()
        await asyncio.to_thread(_checkpoint, path)


@asynccontextmanager
async def open_sqlite(name: str, migrations: Path) -> AsyncIterator[Database]:
    """Opens the database of the process `name`, upgraded to the newest migration in the folder."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = _path(name)
    with _sole_owner(path), closing(sqlite3.connect(path, isolation_level=None, cached_statements=256)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA temp_store = MEMORY")  # where a savepoint keeps the pages that it may restore
        connection.execute("PRAGMA wal_autocheckpoint = 2500")  # pages; a longer log is slower to write
        if _revision(connection) != newest_revision(migrations):
            upgrade("sqlite://", lambda: sqlite3.connect(path), migrations)
        database = Sqlite(connection)
        syncing = asyncio.create_task(_keep_synced(path, database.written))
        try:
            yield database
        finally:
            syncing.cancel()
            await database.finish()


@asynccontextmanager
async def open_read_only(name: str) -> AsyncIterator[Database]:
    """Opens the database of the process `name` for reading: without the lock, and without migrating."""
    path = _path(name).absolute()
    if not path.is_file():
        raise ConfigError(f"There is no database at {path}. Set THREADESK_HOME to the folder that the {name} uses.")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)) as connection:
            yield Sqlite(connection)
    except sqlite3.DatabaseError as error:
        raise ConfigError(f"Cannot read {path}: {error}.") from error
