"""What an operator sees of a job that keeps failing, and who keeps a job while the event loop is blocked."""

import asyncio
import os
import time
from unittest.mock import patch

from tests.support.conversation import eventually
from tests.support.databases import database_env, needs_postgres, query
from threadesk.adapters.database import open_database
from threadesk.adapters.jobs import local
from threadesk.adapters.runtime.metrics import REGISTRY
from threadesk.agents.host.wiring import MIGRATIONS


async def test_a_failing_job_shows_in_the_metrics_until_it_succeeds(monkeypatch, caplog):
    monkeypatch.setattr(local, "FIRST_RETRY_SECONDS", 0.001)
    errors = [KeyError(), KeyError(), ValueError()]
    cured = asyncio.Event()

    async def job(_key):
        if errors:
            raise errors.pop(0)
        await cured.wait()

    def gauge(name):
        return REGISTRY.get_sample_value(f"threadesk_{name}", {"kind": "doomed"})

    async with local.Jobs("doomed", job) as jobs:
        await jobs.start("one")
        await eventually(lambda: not errors)
        assert (gauge("jobs_failing"), gauge("job_failing_seconds") > 0) == (1, True)
        cured.set()
        await eventually(lambda: gauge("jobs_running") == 0)
        assert (gauge("jobs_failing"), gauge("job_failing_seconds")) == (0, 0)
    assert [bool(record.exc_info) for record in caplog.records] == [True, False, True]


@needs_postgres
async def test_the_heartbeat_goes_on_while_a_job_blocks_the_event_loop(tmp_path):
    beats = set()
    done = asyncio.Event()

    def block_for_two_more_beats():
        deadline = time.monotonic() + 20
        while len(beats) < 4 and time.monotonic() < deadline:  # one beat of the loop's own may be on its way
            beats.update(query(tmp_path, "solo", "SELECT seen FROM replicas"))
            time.sleep(0.1)

    async def job(_key):
        block_for_two_more_beats()
        done.set()

    async def nothing_pending():
        return []

    with patch.dict(os.environ, database_env(tmp_path)):
        async with open_database("solo", MIGRATIONS) as database, database.jobs("task", job, nothing_pending) as jobs:
            await jobs.start("one")
            await asyncio.wait_for(done.wait(), 40)
    assert len(beats) == 4
