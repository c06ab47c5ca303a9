"""The suite runs on SQLite, or on the PostgreSQL server that THREADESK_TEST_DATABASE_URL names."""

import hashlib
import os
import sqlite3
from contextlib import closing

import psycopg
import pytest

POSTGRES = os.environ.get("THREADESK_TEST_DATABASE_URL")
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="needs THREADESK_TEST_DATABASE_URL")


def database_env(home):
    """Each data folder has schemas of its own, as it would have files."""
    schema = f"t{hashlib.sha256(str(home).encode()).hexdigest()[:12]}"
    return {"DATABASE_URL": POSTGRES, "THREADESK_SCHEMA": schema} if POSTGRES else {}


def query(home, name, sql):
    """From a connection of its own, so it sees only what is committed."""
    if POSTGRES:
        connection = psycopg.connect(
            POSTGRES, options=f"-c search_path={database_env(home)['THREADESK_SCHEMA']}_{name}"
        )
    else:
        connection = sqlite3.connect(home / f"{name}.db")
    with closing(connection):
        cursor = connection.execute(sql)
        rows = cursor.fetchall() if cursor.description else []
        connection.commit()
        return rows


def everything_stored(home, name):
    if not POSTGRES:
        return b"".join(path.read_bytes() for path in home.glob(f"{name}.*db*"))
    tables = query(home, name, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    cells = [cell for (table,) in tables for row in query(home, name, f"SELECT * FROM {table}") for cell in row]
    return b"".join(cell if isinstance(cell, bytes) else str(cell).encode() for cell in cells)
