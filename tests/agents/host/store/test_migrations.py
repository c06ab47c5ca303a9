import shutil

from tests.support.databases import database_env
from threadesk.adapters.a2a.types import Message, Part
from threadesk.adapters.database import open_database
from threadesk.agents.host.store.children import ChildStore
from threadesk.agents.host.store.tasks import TaskStore
from threadesk.agents.host.wiring import MIGRATIONS


async def test_a_child_that_was_dormant_in_the_old_schema_is_cancelled_with_its_parent(tmp_path, monkeypatch):
    for name, value in {"THREADESK_HOME": str(tmp_path), **database_env(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    old_migrations = tmp_path / "migrations"
    old_migrations.mkdir()
    for migration in MIGRATIONS.glob("r00[1-4]_*.py"):
        shutil.copy(migration, old_migrations)
    async with open_database("solo", old_migrations) as db:
        parent = await TaskStore(db).open("bot", Message("m", (Part(text="go"),)), "input-required")
        for name, ended in (("waiting", -1), ("done", 1)):
            await db.write("INSERT INTO children VALUES (?, ?, 'worker', ?, ?)", parent.id, name, name, ended)

    async with open_database("solo", MIGRATIONS) as db:
        tasks = TaskStore(db)
        children = ChildStore(db)
        assert await children.running(parent.id) == []
        assert await tasks.unfinished() == []
        await tasks.cancel(parent)
        assert [child.child_id for child in await children.running(parent.id)] == ["waiting"]
        assert await tasks.unfinished() == [parent.id]
