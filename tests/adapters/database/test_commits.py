"""SQLite transactions that share a commit."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from threadesk.adapters.database.sqlite import Sqlite


@pytest.fixture
async def opened(tmp_path):
    """The database, and what another connection sees of it."""
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE t (n PRIMARY KEY, filler)")
        with closing(sqlite3.connect(tmp_path / "db")) as other:
            yield Sqlite(connection), lambda: sorted(n for (n,) in other.execute("SELECT n FROM t"))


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


async def test_nobody_goes_on_before_what_they_wrote_or_read_is_committed(opened):
    database, stored = opened

    async def then(work):
        return await work, stored()

    writes = (insert(database, 1), database.write("INSERT INTO t VALUES (2, '')"))
    ends = await asyncio.gather(*map(then, (*writes, database.all("SELECT n FROM t ORDER BY n"))))
    assert ends == [(None, [1, 2]), (1, [1, 2]), ([{"n": 1}, {"n": 2}], [1, 2])]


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
            sql.on_commit = follow
            asyncio.current_task().cancel()

    await asyncio.wait([asyncio.create_task(write())])
    await asyncio.wait_for(followed.wait(), 5)
    assert stored() == [1]
