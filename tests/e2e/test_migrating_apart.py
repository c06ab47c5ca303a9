import asyncio
import sys

from tests.support.stack import clean_env

START = """
import asyncio, sys
from threadesk.adapters.database.apart import migrate_apart
from threadesk.bot.store.store import MIGRATIONS, open_bot_database
async def main():
    await migrate_apart("bot", MIGRATIONS)
    async with open_bot_database() as database:
        print(await database.all("SELECT id FROM threads"), "alembic" in sys.modules, "sqlalchemy" in sys.modules)
asyncio.run(main())
"""


async def test_a_first_start_leaves_no_migration_library_loaded(tmp_path):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", START, env=clean_env(tmp_path), **pipes)
    assert await process.communicate() == (b"[] False False\n", b"")
