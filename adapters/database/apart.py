"""Migrates in a short-lived child, since Alembic and SQLAlchemy would otherwise hold 25 MB until the next start.

This only saves memory. `open_database` still does whatever is left, and reports whatever is wrong.
"""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

from threadesk.adapters.database import open_database, open_read_only
from threadesk.adapters.database.inspection import postgres_version, sqlite_version
from threadesk.adapters.runtime import process
from threadesk.config.files import ConfigError


async def _is_up_to_date(name: str, migrations: Path) -> bool:
    try:
        async with open_read_only(name) as database:
            read_version = postgres_version if database.shared else sqlite_version
            return not (await read_version(database)).needs_upgrade(migrations)
    except ConfigError:  # such as a file that does not exist yet
        return False


async def migrate_apart(name: str, migrations: Path) -> None:
    """Has a child upgrade the database of the process `name`, if it is behind. The child ends with this process."""
    if await _is_up_to_date(name, migrations):
        return
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, name, str(migrations)),
        env=os.environ | {process.LIFELINE_FD: "0"},
        stdin=asyncio.subprocess.PIPE,
    )
    try:
        await child.wait()
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            child.kill()  # which leaves the old schema whole
        await child.wait()
        raise


async def _migrate(name: str, migrations: Path) -> None:
    with suppress(Exception):  # the parent meets it next, and reports it once
        async with open_database(name, migrations):
            pass


if __name__ == "__main__":
    process.run(_migrate(sys.argv[1], Path(sys.argv[2])), sys.argv[1])
