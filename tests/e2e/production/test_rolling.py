"""Restarts and migrations while people work."""

import asyncio

import psycopg
import pytest

from tests.e2e.production.deployment import query, until
from tests.support.migrations import with_next_migration
from tests.support.stack import THREADESK
from threadesk.adapters.database import open_database
from threadesk.agents.host.wiring import MIGRATIONS as AGENT_MIGRATIONS
from threadesk.bot.store.store import MIGRATIONS as BOT_MIGRATIONS

OF_LIBRARIES = ("alembic", "checkpoint", "pgqueuer")  # how the names of their tables begin


@pytest.fixture
def migrate(database, tmp_path, monkeypatch):
    """Opens a process's schema as the next version would, whose one new migration runs the statements."""
    monkeypatch.setenv("DATABASE_URL", database)
    monkeypatch.delenv("THREADESK_SCHEMA", raising=False)

    async def open_and_close(name, migrations):
        async with open_database(name, migrations):
            pass

    async def migrate(name, statements, oldest_usable=""):
        present = BOT_MIGRATIONS if name == "bot" else AGENT_MIGRATIONS
        migrations = with_next_migration(present, tmp_path / f"next-{name}", statements, oldest_usable)
        await asyncio.to_thread(asyncio.run, open_and_close(name, migrations))  # Alembic would block the playground

    return migrate


def widening(database, name):
    """Statements that add a column to each table of a process."""
    tables = query(database, f"SELECT tablename FROM pg_tables WHERE schemaname = 'threadesk_{name}'")
    own = [table for (table,) in tables if not table.startswith(OF_LIBRARIES)]
    return [f"ALTER TABLE {table} ADD COLUMN novelty text NOT NULL DEFAULT 'new'" for table in own]


async def test_a_rolling_restart_loses_and_doubles_nothing(deployment):
    replicas = await asyncio.gather(deployment.start(), deployment.start())
    async with deployment.under_load():
        for replica in replicas:
            await deployment.ship(4)
            assert await replica.stop() == 0
            await deployment.start()
        await deployment.ship(4)
    await deployment.assert_each_served_once()


async def test_replicas_work_and_start_on_the_next_versions_schema(deployment, database, migrate):
    first, second = await asyncio.gather(deployment.start(), deployment.start())
    await deployment.ship(12)  # so that their statements are prepared
    async with deployment.under_load(people=2):
        for name in ("bot", "shipper"):
            await migrate(name, widening(database, name))
        await deployment.ship(4)
        await first.stop()
        await deployment.start()
        await deployment.ship(4)
    await deployment.assert_each_served_once()
    assert query(database, "SELECT DISTINCT novelty FROM threadesk_bot.runs") == [("new",)]
    assert "Nothing to fix" in await deployment.run(THREADESK, "doctor")
    assert "cached plan" not in first.log + second.log


async def test_a_migration_that_waits_for_a_table_does_not_stall_the_replicas(deployment, database, migrate, caplog):
    await deployment.start()
    with psycopg.connect(database) as long_reader:  # as pg_dump is
        long_reader.execute("LOCK threadesk_bot.runs IN ACCESS SHARE MODE")
        migration = asyncio.create_task(migrate("bot", ["ALTER TABLE runs ADD COLUMN novelty text"]))
        await until(lambda: "waiting to migrate" in caplog.text)
        await deployment.ship(4)
        assert not migration.done()
    await migration
    assert query(database, "SELECT count(*) FROM threadesk_bot.runs WHERE novelty IS NULL") == [(4,)]
    await deployment.assert_each_served_once()


async def test_a_schema_that_shuts_this_version_out_is_refused(deployment, migrate):
    await migrate("bot", ["ALTER TABLE runs DROP COLUMN masks"], oldest_usable="999")
    assert "newer Threadesk" in await deployment.run(THREADESK, "up", status=2)
    assert "newer Threadesk" in await deployment.run(THREADESK, "doctor", status=1)
