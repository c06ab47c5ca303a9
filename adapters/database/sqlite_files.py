"""Opens a process's SQLite file.

The data folder holds `bot.db`, each agent's `NAME.db` and `NAME.checkpoints.db`, `console.json` with the local
consoles' address and token, and the reviewer's runtime in `sandbox/`. Each start takes other users' rights off the
databases, with their -wal and -shm. A new folder has mode 700, and an existing one keeps its mode.
"""

import asyncio
import fcntl
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

from threadesk.adapters.database.core import Database
from threadesk.adapters.database.inspection import sqlite_version
from threadesk.adapters.database.schema import upgrade
from threadesk.adapters.database.sqlite import Sqlite
from threadesk.adapters.runtime.private_files import prepare_home, private_file, restrict_database
from threadesk.config.files import ConfigError, home


def _path(name: str) -> Path:
    return home() / f"{name}.db"


@contextmanager
def _sole_owner(path: Path) -> Iterator[None]:
    """Locks other processes out of the database, since embedded jobs are exclusive only within one."""
    with private_file(path.with_suffix(".lock")).open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ConfigError(
                f"Another process is using {path}. Stop it, set another THREADESK_HOME, or use PostgreSQL."
            ) from None
        yield


def _sync_log(path: Path) -> None:
    """Syncs what a killed process wrote and did not get to sync. SQLite recovers it, and it will be acted on."""
    with suppress(FileNotFoundError), path.with_name(f"{path.name}-wal").open("rb") as log:
        os.fsync(log.fileno())


@asynccontextmanager
async def writing_connection(path: Path) -> AsyncIterator[sqlite3.Connection]:
    """Opens a file that only its owner can read, and whose commits return once they are on disk."""
    restrict_database(private_file(path))
    _sync_log(path)
    connection = sqlite3.connect(path, isolation_level=None, cached_statements=256, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
        connection.execute("PRAGMA cache_spill = OFF")  # so that only a commit writes, and never a statement
        connection.execute("PRAGMA temp_store = MEMORY")  # where a savepoint keeps the pages that it may restore
        yield connection
    finally:
        await asyncio.to_thread(connection.close)  # which checkpoints the log


@asynccontextmanager
async def open_file(path: Path, migrations: Path | None = None) -> AsyncIterator[Sqlite]:
    """Opens a database for reading and writing, upgraded to the newest migration if a folder of them is given."""
    async with writing_connection(path) as connection:
        if migrations and (await sqlite_version(Sqlite(connection, connection))).needs_upgrade(migrations):
            prologue = ["BEGIN IMMEDIATE"]  # the driver opens no transaction for DDL
            upgrade("sqlite://", lambda: sqlite3.connect(path), migrations, prologue)
        connection.execute("PRAGMA busy_timeout = 0")  # SQLite would wait for a lock on the event loop
        with closing(sqlite3.connect(path, isolation_level=None, cached_statements=256, timeout=0)) as reader:
            reader.execute("PRAGMA query_only = ON")
            reader.execute("PRAGMA temp_store = MEMORY")
            database = Sqlite(connection, reader)
            try:
                yield database
            finally:
                await database.finish()


@asynccontextmanager
async def open_sqlite(name: str, migrations: Path) -> AsyncIterator[Database]:
    """Opens the database of the process `name`, upgraded to the newest migration in the folder."""
    prepare_home()
    path = _path(name)
    with _sole_owner(path):
        async with open_file(path, migrations) as database:
            yield database


@asynccontextmanager
async def open_read_only(name: str) -> AsyncIterator[Database]:
    """Opens the database of the process `name` for reading: without the lock, and without migrating."""
    path = _path(name).absolute()
    if not path.is_file():
        raise ConfigError(f"There is no database at {path}. Set THREADESK_HOME to the folder that the {name} uses.")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)) as connection:
            yield Sqlite(connection, connection)
    except sqlite3.DatabaseError as error:
        raise ConfigError(f"Cannot read {path}: {error}.") from error
