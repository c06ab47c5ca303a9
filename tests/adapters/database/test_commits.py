"""SQLite transactions that share a commit."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from tests.support.held_syncs import HeldSyncs
from threadesk.adapters.database import sqlite
from threadesk.adapters.database.sqlite_files import open_file


@pytest.fixture
async def opened(tmp_path):
    """The database, and what another connection sees of it."""
    async with open_file(tmp_path / "db") as database:
        await database.write("CREATE TABLE t (n PRIMARY KEY, filler)")
        with closing(sqlite3.connect(tmp_path / "db")) as other:
            yield database, lambda: sorted(n for (n,) in other.execute("SELECT n FROM t"))


async def insert(database, n, filler="", refuse=False):
    async with database.transaction() as sql:
        await sql.run("INSERT INTO t VALUES (?, ?)", n, filler)
        if refuse:
            raise LookupError


@pytest.mark.parametrize("refused", range(3))
async def test_a_refused_transaction_takes_nothing_else_with_it(opened, refused):
    database, stored = opened
    ends = await asyncio.gather(*(insert(database, n, refuse=n == refused) for n in range(3)), return_exceptions=True)
    assert [isinstance(end, LookupError) for end in ends] == [n == refused for n in range(3)]
    assert stored() == [n for n in range(3) if n != refused]


async def test_no_writer_goes_on_before_its_commit_and_no_reader_sees_it_sooner(opened):
    database, stored = opened

    async def then(work):
        return await work, stored()

    writes = (insert(database, 1), database.write("INSERT INTO t VALUES (2, '')"))
    ends = await asyncio.gather(*map(then, (*writes, database.all("SELECT n FROM t ORDER BY n"))))
    assert ends == [(None, [1, 2]), (1, [1, 2]), ([], [])]


async def test_on_a_full_disk_exactly_those_who_were_told_so_are_stored(opened):
    database, stored = opened
    await database.all("PRAGMA max_page_count = 8")
    writes = [insert(database, 0), insert(database, 1, "x" * 10**6), insert(database, 2)]
    writes += [database.write("INSERT INTO t VALUES (?, ?)", n, "x" * size) for n, size in ((3, 10**6), (4, 1))]
    ends = await asyncio.gather(*writes, return_exceptions=True)
    assert stored() == [n for n, end in enumerate(ends) if not isinstance(end, database.outages)]
    assert 4 in stored()


async def test_work_follows_a_commit_even_when_its_writer_is_cancelled(opened):
    database, stored = opened
    followed = asyncio.Event()

    async def follow():
        followed.set()

    async def write():
        async with database.transaction() as sql:
            await sql.run("INSERT INTO t VALUES (1, '')")
            sql.after_commit(follow)
            asyncio.current_task().cancel()

    await asyncio.wait([asyncio.create_task(write())])
    await asyncio.wait_for(followed.wait(), 5)
    assert stored() == [1]


async def test_during_a_sync_readers_go_on_and_writers_queue_in_order_for_one_more(opened, monkeypatch):
    database, _ = opened
    with HeldSyncs(monkeypatch) as syncs:
        writes = [asyncio.create_task(insert(database, 0))]
        await syncs.next()
        for n in range(1, 50):
            writes.append(asyncio.create_task(insert(database, n)))
            assert await database.all("SELECT n FROM t") == []
            await asyncio.sleep(0)
        assert not any(write.done() for write in writes)
    await asyncio.gather(*writes)
    assert await database.all("SELECT n FROM t ORDER BY rowid") == [{"n": n} for n in range(50)]
    assert syncs.count == 2


async def test_a_transaction_that_changes_nothing_needs_no_sync(opened, monkeypatch):
    database, _ = opened
    syncs = HeldSyncs(monkeypatch)
    assert await database.write("DELETE FROM t WHERE n = 1") == 0
    assert syncs.count == 0


async def test_a_lock_that_another_program_keeps_is_an_outage_until_it_lets_go(opened, tmp_path, monkeypatch):
    database, stored = opened
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        ends = await asyncio.gather(*(insert(database, n) for n in range(3)), return_exceptions=True)
    assert all(isinstance(end, database.outages) for end in ends)
    await insert(database, 3)
    assert stored() == [3]


@pytest.mark.parametrize("seed", range(5))
async def test_whoever_is_cancelled_or_refused_the_rest_are_stored_when_they_go_on(opened, seed):
    database, stored = opened
    chance = random.Random(seed)

    async def write(n):
        await insert(database, n, refuse=n % 7 == 0)
        assert n in stored()

    writes = []
    for n in range(200):
        writes.append(asyncio.create_task(write(n)))
        if chance.random() < 0.3:
            chance.choice(writes[-5:]).cancel()
        await asyncio.sleep(chance.choice([0, 0, 0.0002]))
    ends = await asyncio.wait_for(asyncio.gather(*writes, return_exceptions=True), 20)
    assert all(isinstance(end, LookupError | asyncio.CancelledError | None) for end in ends)
    assert [n for n in stored() if n % 7 == 0] == []
