"""What deferred statements, requirements and shared round trips promise, on either database."""

import asyncio
import os
from contextlib import suppress
from unittest.mock import patch

import pytest

from tests.support.databases import database_env, needs_postgres, query
from threadesk.adapters.database import Query, Stale, open_database
from threadesk.bot.store.store import MIGRATIONS

INSERT = "INSERT INTO inputs (key, at) VALUES (?, ?)"


@pytest.fixture
async def database(tmp_path):
    with patch.dict(os.environ, database_env(tmp_path) | {"THREADESK_HOME": str(tmp_path)}):
        async with open_database("bot", MIGRATIONS) as opened:
            yield opened


async def keys(database):
    return sorted(row["key"] for row in await database.all("SELECT key FROM inputs"))


async def insert_if_new(database, key, at=1.0):
    async with database.transaction() as transaction:
        await transaction.peek([Query("SELECT 1")])
        await transaction.lock(key)
        transaction.defer(INSERT, f"{key} first half {at}", at)
        transaction.require("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM inputs WHERE key = ?)", key)
        transaction.defer(INSERT, key, at)


async def test_of_rivals_for_one_key_one_wins_whole_and_the_others_change_nothing(database):
    names = [f"k{number % 10}" for number in range(40)]
    ends = await asyncio.gather(
        *(insert_if_new(database, name, float(at)) for at, name in enumerate(names)), return_exceptions=True
    )
    winners = [(name, float(at)) for at, (name, end) in enumerate(zip(names, ends, strict=True)) if end is None]
    assert sorted(name for name, _ in winners) == sorted(set(names))
    assert sum(isinstance(end, Stale) for end in ends) == 30
    assert await keys(database) == sorted([*set(names), *(f"{name} first half {at}" for name, at in winners)])


async def test_a_deferred_result_is_there_after_the_next_read_or_the_commit(database):
    async with database.transaction() as transaction:
        first = transaction.defer(f"{INSERT} RETURNING key", "a", 1.0)
        assert await transaction.all("SELECT key FROM inputs") == first.rows == [{"key": "a"}]
        last = transaction.defer("DELETE FROM inputs")
    assert last.changed == 1


async def test_values_survive_whatever_their_size_and_however_often_they_are_sent(database):
    texts = ["", "100% ? $1 '", "한글", "x" * 5_000_000]
    for number, text in enumerate(texts * 2):
        await database.write("INSERT INTO probes (key, filler) VALUES (?, ?)", str(number), text)
        assert await database.all("SELECT filler FROM probes WHERE key = ?", str(number)) == [{"filler": text}]


async def test_a_cancelled_transaction_leaves_nothing_and_blocks_nobody(database):
    async def stall(entered):
        async with database.transaction() as transaction:
            await transaction.lock("k")
            await transaction.run(INSERT, "lost", 1.0)
            entered.set()
            await asyncio.Event().wait()

    for _ in range(10):  # more often than there are connections
        entered = asyncio.Event()
        stalled = asyncio.create_task(stall(entered))
        await entered.wait()
        stalled.cancel()
        await asyncio.wait([stalled])
    await insert_if_new(database, "k")
    assert "lost" not in await keys(database)


@needs_postgres
async def test_a_connection_that_the_server_ends_is_replaced(database, tmp_path):
    [own] = await database.all("SELECT pg_backend_pid() AS pid")
    await asyncio.to_thread(query, tmp_path, "bot", f"SELECT pg_terminate_backend({own['pid']}, 10000)")
    with suppress(*database.outages):  # the loop may be yet to notice
        await database.all("SELECT 1")
    await database.write(INSERT, "with \0 in it", 1.0)
    assert await keys(database) == ["with \ufffd in it"]
