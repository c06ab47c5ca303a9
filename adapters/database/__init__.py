"""The database that a process keeps its truth in: SQLite, or PostgreSQL when DATABASE_URL is set."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path

from threadesk.adapters.database import sqlite_files
from threadesk.adapters.database.core import Database, Stale, Statement, Transaction
from threadesk.adapters.query import Query, Row
from threadesk.config.database import postgres_for

__all__ = ["Database", "Query", "Row", "Stale", "Statement", "Transaction", "open_database", "open_read_only"]


def open_database(name: str, migrations: Path) -> AbstractAsyncContextManager[Database]:
    """The database of the process `name`, upgraded to the newest migration in the folder."""
    config = postgres_for(name)
    if not config:
        return sqlite_files.open_sqlite(name, migrations)
    from threadesk.adapters.database.postgres.opening import open_postgres  # slow, and SQLite does not need it

    return open_postgres(config, migrations)


def open_read_only(name: str) -> AbstractAsyncContextManager[Database]:
    """Opens the database of the process `name` for reading, even while that process runs."""
    config = postgres_for(name)
    if not config:
        return sqlite_files.open_read_only(name)
    from threadesk.adapters.database.postgres.opening import read_postgres

    return read_postgres(config)
