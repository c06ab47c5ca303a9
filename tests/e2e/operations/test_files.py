"""The files that a process keeps, and how many it may open."""

import asyncio
import json
import resource
import sqlite3
import stat
import sys
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest

from tests.agents.host.graphs import script
from tests.agents.host.serving import calling, in_process, settled
from tests.support.conversation import eventually
from tests.support.databases import POSTGRES, query
from tests.support.stack import clean_env

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="about SQLite's files, or the same on both")

STREAMS = 1100
HOARDER = """
import asyncio, contextlib, os, resource
from threadesk.adapters.runtime import process

async def main():
    with contextlib.suppress(OSError):
        while True:
            os.dup(2)
    await asyncio.sleep(60)

resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
process.run(main())
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("earlier_version", [False, True])
async def test_private_files_are_the_owners_alone_in_a_folder_that_all_can_read(
    closed_office, journal, tmp_path, earlier_version
):
    tmp_path.chmod(0o755)
    (tmp_path / "not-ours.db").touch()
    if earlier_version:
        for name in ("bot", "solo", "solo.checkpoints", "retired", "retired.checkpoints"):
            with closing(sqlite3.connect(tmp_path / f"{name}.db")) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            for ending in ("-wal", "-shm"):
                (tmp_path / f"{name}.db{ending}").touch()
        for name in ("bot.lock", "solo.lock", "retired.lock", "terminal.log"):
            (tmp_path / name).touch()
    for path in tmp_path.iterdir():
        path.chmod(0o644)
    await closed_office.start()
    async with in_process(journal.agent("solo"), tmp_path) as url, calling("solo", url) as peer:
        await settled(peer.send(script()))
        modes = {path.name: mode(path) for path in tmp_path.iterdir() if path.name not in ("journal", "bot.yaml")}
    assert {"bot.db-wal", "solo.db-shm", "solo.checkpoints.db-wal", "console.json"} <= set(modes)
    assert {name for name, found in modes.items() if found != 0o600} == {"not-ours.db"}
    assert mode(tmp_path) == 0o755


@pytest.fixture
def room_for_streams():
    """The test's own process holds the other end of each stream."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < 2 * STREAMS:
        pytest.skip("the hard limit on open files is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * STREAMS), hard))
    yield hard
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@asynccontextmanager
async def bot_with_soft_limit(home, agent, limits):
    """The bot as a process, without Slack. Yields a client of its local API."""
    (home / "bot.yaml").write_text("web_port: 0")
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "threadesk.bot", "--no-slack"),
        env=clean_env(home) | {"THREADESK_AGENT_URL": agent.url, "THREADESK_CONFIG": str(home)},
        cwd=home,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits),
    )
    try:
        address_file = home / "data" / "console.json"
        await eventually(address_file.exists, 60)
        address = json.loads(address_file.read_text())
        headers = {"Authorization": f"Bearer {address['token']}"}
        async with aiohttp.ClientSession(address["url"], headers=headers, raise_for_status=True) as client:
            yield client
    finally:
        process.kill()
        await process.wait()


async def test_more_streaming_tasks_than_the_soft_limit_on_files_all_finish(agent, tmp_path, room_for_streams):
    def completed():
        return len(query(tmp_path / "data", "bot", "SELECT 1 FROM runs WHERE state = 'completed'"))

    async with bot_with_soft_limit(tmp_path, agent, (1024, room_for_streams)) as client:

        async def ask(number):
            async with client.post("/api/messages", json={"key": f"request-{number}", "text": "work"}) as response:
                await response.read()

        for first in range(0, STREAMS, 100):  # the agent's backlog of connections is 128
            await asyncio.gather(*(ask(number) for number in range(first, first + 100)))
            for _ in range(100):
                await agent.next()
        await eventually(lambda: all(task.streams for task in agent.tasks.values()))
        for task in agent.tasks.values():
            task.finish("all done")
        await eventually(lambda: completed() == STREAMS, 60)


async def test_the_log_says_when_files_run_out():
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", HOARDER, stderr=asyncio.subprocess.PIPE)
    try:
        line = await asyncio.wait_for(process.stderr.readline(), 30)
    finally:
        process.kill()
        await process.wait()
    assert b"too many open files (the limit is 64)" in line
