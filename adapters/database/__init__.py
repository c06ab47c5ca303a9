"""The database that a process keeps its truth in."""

from threadesk.adapters.database.core import Database, Row, Transaction
from threadesk.adapters.database.sqlite import open_read_only
from threadesk.adapters.database.sqlite import open_sqlite as open_database

__all__ = ["Database", "Row", "Transaction", "open_database", "open_read_only"]
