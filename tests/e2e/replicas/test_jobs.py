"""What replicas guarantee of the jobs that they share. Each replica is a Database on one real schema."""

import asyncio
import os
import random
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

import pytest

from tests.support.conversation import eventually
from tests.support.databases import database_env, needs_postgres, query
from threadesk.adapters.database import open_database
from threadesk.adapters.jobs import handover, local, recovery, shared
from threadesk.adapters.jobs.errors import Unreachable
from threadesk.agents.host.wiring import MIGRATIONS

pytestmark = needs_postgres


class Work:
    """A kind of job that notes its runs, and does not end until it is let."""

    def __init__(self, *, ends=True):
        self.runs = []
        self.unfinished = []  # empty unless a test fills it, so that the recheck hides no lost wake-up
        self.may_end = asyncio.Event()
        if ends:
            self.may_end.set()

    async def job(self, key):
        self.runs.append(key)
        await self.may_end.wait()

    async def pending(self):
        return self.unfinished

    def on(self, database, kind="task"):
        return database.jobs(kind, self.job, self.pending)


@pytest.fixture
def sql(tmp_path):
    return lambda statement: query(tmp_path, "solo", statement)


@pytest.fixture
def replica(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(recovery, "RECHECK_SECONDS", 3600)
    monkeypatch.setattr(handover, "SHARING_SECONDS", 0.05)
    with patch.dict(os.environ, database_env(tmp_path)):
        yield lambda: open_database("solo", MIGRATIONS)


@asynccontextmanager
async def running(replica, *works):
    """One replica for each work. Yields their jobs."""
    async with AsyncExitStack() as stack:
        databases = [await stack.enter_async_context(replica()) for _ in works]
        yield [await stack.enter_async_context(work.on(each)) for work, each in zip(works, databases, strict=True)]


def orphan(sql, count, kind="task"):
    """Leaves leases as a dead replica does."""
    rows = f"SELECT '{kind}:' || n, 'dead', n FROM generate_series(1, {count}) AS n"
    sql(f"INSERT INTO leases (name, replica, number) {rows}")


async def test_a_job_runs_where_it_was_called_for_and_leaves_nothing_behind(replica, sql):
    here, there = Work(), Work()
    async with replica() as database, here.on(database) as jobs, running(replica, there):
        async with database.transaction() as transaction:
            jobs.start_after(transaction, "one")
        await eventually(lambda: here.runs and not sql("SELECT * FROM leases"))
    assert (here.runs, there.runs) == (["one"], [])
    assert sql("SELECT to_regclass('pgqueuer')") == [(None,)]


async def test_a_rolled_back_call_starts_nothing(replica, sql):
    work = Work()
    async with replica() as database, work.on(database) as jobs:
        with pytest.raises(KeyError):
            async with database.transaction() as transaction:
                jobs.start_after(transaction, "one")
                await transaction.send()
                raise KeyError
        assert (work.runs, sql("SELECT * FROM leases")) == ([], [])


async def test_calls_on_any_replica_are_never_lost_and_never_run_side_by_side(replica, sql):
    chance = random.Random(1)
    called, seen, active = Counter(), Counter(), Counter()
    overlaps = []

    class Counting(Work):
        async def job(self, key):
            active[key] += 1
            if active[key] > 1:
                overlaps.append(key)
            seen[key] = called[key]
            await asyncio.sleep(chance.random() * 0.01)
            active[key] -= 1

    async def call(database, jobs, key):
        await asyncio.sleep(chance.random() * 0.3)
        async with database.transaction() as transaction:
            called[key] += 1
            jobs.start_after(transaction, key)

    async with replica() as one, replica() as two, Counting().on(one) as first, Counting().on(two) as second:
        sides = [(one, first), (two, second)]
        await asyncio.gather(*(call(*chance.choice(sides), str(chance.randrange(25))) for _ in range(100)))
        await eventually(lambda: seen == called and not sql("SELECT * FROM leases"))
    assert not overlaps


async def test_a_draining_replica_passes_on_what_is_called_for(replica):
    draining, staying = Work(ends=False), Work()
    async with running(replica, draining, staying) as (jobs, _):
        await jobs.start("running")
        await eventually(lambda: draining.runs)
        await jobs.drain(0)
        await jobs.start("new")
        await jobs.start("running")
        await eventually(lambda: staying.runs == ["new"])
        draining.may_end.set()
        await eventually(lambda: staying.runs == ["new", "running"])
    assert draining.runs == ["running"]


async def test_a_kind_that_is_opened_again_resumes_its_jobs(replica):
    before, after = Work(ends=False), Work()
    async with replica() as database:
        async with before.on(database) as jobs:
            await jobs.start("one")
            await eventually(lambda: before.runs)
        async with after.on(database):
            await eventually(lambda: after.runs == ["one"])


async def test_a_claim_that_was_committed_but_never_followed_is_made_good(replica, sql, monkeypatch):
    monkeypatch.setattr(recovery, "RECHECK_SECONDS", 0.05)
    work = Work()

    async def cancelled():
        raise asyncio.CancelledError

    async with replica() as database, work.on(database) as jobs:
        with pytest.raises(asyncio.CancelledError):
            async with database.transaction() as transaction:
                transaction.after_commit(cancelled)
                jobs.start_after(transaction, "one")
        await eventually(lambda: work.runs and not sql("SELECT * FROM leases"))


async def test_a_job_that_was_taken_over_cannot_write_and_calls_its_successor(replica, sql):
    class Writing(Work):
        async def job(self, key):
            await super().job(key)
            await database.write("INSERT INTO written VALUES (1)")

    work = Writing(ends=False)
    async with replica() as database, work.on(database) as jobs, replica() as other:
        sql("CREATE TABLE written (n int)")
        await jobs.start("one")
        sql(f"UPDATE leases SET replica = '{other.replica.id}'")
        work.may_end.set()
        await eventually(lambda: sql("SELECT wanted FROM leases") == [(True,)])
        assert sql("SELECT * FROM written") == []


async def test_a_dead_replicas_jobs_are_shared_evenly(replica, sql, monkeypatch):
    monkeypatch.setattr(handover, "SHARING_SECONDS", 3600)
    monkeypatch.setenv("QUEUE_TABLE", "other")  # which PgQueuer would read
    works = [Work(ends=False), Work(ends=False)]
    async with running(replica, *works):
        orphan(sql, 40)
        await eventually(lambda: sum(len(work.runs) for work in works) == 40)
        assert [len(work.runs) for work in works] == [20, 20]
        assert len({key for work in works for key in work.runs}) == 40
        assert sql("SELECT count(*) FROM pgqueuer") == [(0,)]


async def test_jobs_go_only_to_replicas_that_run_their_kind(replica, sql):
    tasks, copies = Work(ends=False), Work()
    async with running(replica, tasks), replica() as other, copies.on(other, "copy"):
        orphan(sql, 6)
        orphan(sql, 1, "unknown")
        await eventually(lambda: len(tasks.runs) == 6)
        assert (copies.runs, sql("SELECT name FROM leases WHERE replica = 'dead'")) == ([], [("unknown:1",)])


async def test_a_broken_queue_stops_no_takeover(replica, sql):
    works = [Work(), Work()]
    async with running(replica, *works):
        sql("CREATE FUNCTION fn_pgqueuer_changed() RETURNS int RETURN 1")  # in the way of its installation
        orphan(sql, 4)
        await eventually(lambda: sum(len(work.runs) for work in works) == 4)


async def test_one_kinds_failing_records_do_not_end_recovery(replica):
    class Broken(Work):
        async def pending(self):
            raise ValueError

    work = Work(ends=False)
    work.unfinished = ["one"]
    async with replica() as database, Broken().on(database, "copy"), work.on(database):
        await eventually(lambda: work.runs == ["one"])


async def test_a_replica_that_is_cut_off_leaves_the_kind_to_another(replica, monkeypatch):
    monkeypatch.setattr(local, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(shared, "UNREACHABLE_SECONDS", 0)
    monkeypatch.setattr(shared, "STAND_BACK_SECONDS", 3600)

    class CutOff(Work):
        async def job(self, key):
            self.runs.append(key)
            raise Unreachable

    cut_off, healthy = CutOff(), Work()
    async with running(replica, cut_off, healthy) as (jobs, _):
        await jobs.start("one")
        await eventually(lambda: healthy.runs == ["one"])
        await jobs.start("two")
        await eventually(lambda: healthy.runs == ["one", "two"])
    assert set(cut_off.runs) == {"one"}
