"""A version's migrations must let the version before it keep running."""

import ast
import re
import runpy
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.migrations import with_next_migration
from threadesk.adapters.database import open_database
from threadesk.adapters.database.schema import upgrade
from threadesk.agents.host.wiring import MIGRATIONS as AGENT_MIGRATIONS
from threadesk.bot.store.store import MIGRATIONS as BOT_MIGRATIONS
from threadesk.config.files import ConfigError

ROOT = Path(__file__).parents[3]
LAST_UNCHECKED = {BOT_MIGRATIONS: "013", AGENT_MIGRATIONS: "006"}  # these came before the rule
COLUMNS = """
    SELECT t.name, c.name, c.type, c."notnull" AND c.dflt_value IS NULL
    FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'
"""
UNIQUE_INDEXES = 'SELECT t.name, i.name FROM sqlite_master t, pragma_index_list(t.name) i WHERE i."unique"'


def migrated(path, migrations):
    """The file's columns, each with its type and whether an insert must give it, and its unique indexes."""
    upgrade("sqlite://", lambda: sqlite3.connect(path), migrations, ["PRAGMA synchronous = OFF"])
    with closing(sqlite3.connect(path)) as connection:
        columns = {(table, name): (kind, required) for table, name, kind, required in connection.execute(COLUMNS)}
        return columns, set(connection.execute(UNIQUE_INDEXES))


def breaches(before, after, may_remove):
    old_columns, old_indexes = before
    new_columns, new_indexes = after
    old_tables = {table for table, _ in old_columns}
    for (table, name), (kind, required) in new_columns.items():
        old_kind, was_required = old_columns.get((table, name), (kind, False))
        if table in old_tables and required and not was_required:
            yield f"requires {table}.{name}"
        if kind != old_kind:
            yield f"changes the type of {table}.{name}"
    for table, name in new_indexes - old_indexes:
        if table in old_tables:
            yield f"constrains {table} with {name}"
    if not may_remove:
        for table, name in old_columns.keys() - new_columns.keys():
            yield f"removes {table}.{name}"


def check(migrations, last_unchecked, scratch):
    """What the migrations after `last_unchecked` do that an earlier version cannot run beside."""
    files = sorted(migrations.glob("r*.py"))
    checked = [file for file in files if file.name[1:4] > last_unchecked]
    so_far = scratch / "so_far"
    shutil.copytree(migrations, so_far, ignore=lambda *_: [file.name for file in checked])
    found = []
    before = migrated(scratch / "checked.db", so_far)
    for file in checked:
        shutil.copy(file, so_far)
        declared = runpy.run_path(str(file))
        oldest_usable = declared.get("oldest_usable", "")
        if oldest_usable >= declared["revision"]:
            found.append("shuts out the version before it")
        after = migrated(scratch / "checked.db", so_far)
        found += breaches(before, after, may_remove=bool(oldest_usable))
        before = after
    return sorted(found)


@pytest.mark.parametrize("migrations", LAST_UNCHECKED, ids=["bot", "agents"])
def test_new_migrations_only_add(migrations, tmp_path):
    assert check(migrations, LAST_UNCHECKED[migrations], tmp_path) == []


@pytest.mark.parametrize(
    ("sql", "oldest_usable", "expected"),
    [
        ("ALTER TABLE tasks ADD COLUMN mood text", "", []),
        ("ALTER TABLE tasks ADD COLUMN mood text NOT NULL DEFAULT ''", "", []),
        ("CREATE TABLE moods (id text PRIMARY KEY, mood text NOT NULL)", "", []),
        ("ALTER TABLE tasks ADD COLUMN mood text NOT NULL", "", ["requires tasks.mood"]),
        ("ALTER TABLE tasks RENAME COLUMN erasure TO wiping", "", ["removes tasks.erasure"]),
        ("ALTER TABLE tasks DROP COLUMN erasure", "", ["removes tasks.erasure"]),
        ("ALTER TABLE tasks DROP COLUMN erasure", "006", []),
        ("ALTER TABLE tasks DROP COLUMN erasure", "999", ["shuts out the version before it"]),
        ("CREATE UNIQUE INDEX one_each ON tasks (caller)", "", ["constrains tasks with one_each"]),
    ],
)
def test_the_check_refuses_what_an_earlier_version_cannot_run_beside(sql, oldest_usable, expected, tmp_path):
    migrations = with_next_migration(AGENT_MIGRATIONS, tmp_path / "next", [sql], oldest_usable)
    assert check(migrations, LAST_UNCHECKED[AGENT_MIGRATIONS], tmp_path) == expected


def test_no_statement_depends_on_which_columns_a_table_has():
    unnamed_columns = re.compile(r"(SELECT|RETURNING|,) (\w+\.)?\*(,| FROM|$)|INSERT INTO \w+ (VALUES|SELECT)")
    stores = [ROOT / "bot/slack/store.py", *ROOT.glob("bot/store/*.py"), *ROOT.glob("agents/host/store/*.py")]
    found = [
        f"{path.name}:{node.lineno}"
        for path in stores
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and unnamed_columns.search(str(node.value))
    ]
    assert found == []


async def test_a_newer_file_is_used_until_it_says_otherwise(tmp_path, monkeypatch):
    monkeypatch.setenv("THREADESK_HOME", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    second = with_next_migration(AGENT_MIGRATIONS, tmp_path / "second", ["ALTER TABLE tasks ADD COLUMN mood text"])
    third = with_next_migration(second, tmp_path / "third", ["ALTER TABLE tasks DROP COLUMN erasure"], "previous")
    for migrations in (second, AGENT_MIGRATIONS, third, second):
        async with open_database("solo", migrations) as database:
            assert await database.all("SELECT mood FROM tasks") == []
    with pytest.raises(ConfigError, match="newer Threadesk"):
        async with open_database("solo", AGENT_MIGRATIONS):
            pass
