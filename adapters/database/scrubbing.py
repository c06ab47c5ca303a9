"""Makes what was deleted from a process's SQLite files really gone: from their free space and their logs."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

_BUSY_SECONDS = 10  # to wait for the process's own writes, and for readers


async def scrub(files: list[Path]) -> list[str]:
    """Rewrites each file that exists, while it stays in use. Returns why any of them could not be."""
    problems = [await asyncio.to_thread(_scrub, path) for path in files]
    return [problem for problem in problems if problem]


def _scrub(path: Path) -> str:
    if not path.exists():
        return ""
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as connection:
            connection.execute("VACUUM")
            is_emptied = _empty_log(connection)
    except sqlite3.Error as error:
        return f"{path.name}: {error}"
    return "" if is_emptied else f"{path.name}: another program is reading it"


def _empty_log(connection: sqlite3.Connection) -> bool:
    """Tries briefly and often, since writers are shut out for as long as one try waits for a reader."""
    connection.execute("PRAGMA busy_timeout = 50")
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not is_blocked:
            return True
        time.sleep(0.1)
    return False
