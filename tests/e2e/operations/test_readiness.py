import resource
from asyncio.subprocess import PIPE

import psutil
import pytest
from yarl import URL

from tests.e2e.operations.probing import becomes, get, relay, scrape
from tests.support.conversation import Conversation
from tests.support.databases import POSTGRES, database_env, needs_postgres
from tests.support.ports import free_port
from tests.support.stack import launched
from threadesk.bot import health
from threadesk.bot.slack.inbound import socket


@pytest.mark.skipif(bool(POSTGRES) or not hasattr(psutil.Process, "rlimit"), reason="limits SQLite's files, on Linux")
async def test_a_full_disk_then_a_drain(slack, agent, tmp_path):
    port = free_port()
    env = slack.env() | {"THREADESK_AGENT_URL": agent.url, "PORT": str(port), "THREADESK_WEB_PORT": "0"}
    async with launched(tmp_path, "bot", env=env, stderr=PIPE) as bot:
        await becomes(port, 200, "ready")
        limits, unlimited = psutil.Process(bot.process.pid), resource.RLIM_INFINITY
        room = (tmp_path / "data/bot.db-wal").stat().st_size + 20_000  # for a small write, but not for a request
        limits.rlimit(resource.RLIMIT_FSIZE, (room, unlimited))
        for _ in range(2):
            assert await get(port, "/readyz") == (503, "the database cannot be written")
        limits.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert await get(port, "/readyz") == (200, "ready")

        thread = await Conversation.begin(slack, "go")
        task, _ = await agent.next()
        bot.process.terminate()
        await becomes(port, 503, "draining")
        task.finish("the answer")
        _, log = await bot.process.communicate()
    assert (bot.process.returncode, thread.texts) == (0, ["the answer"])
    assert log.count(b'"readiness: ') == 2
    assert b'"level": "error"' not in log


@needs_postgres
async def test_a_database_that_falls_silent(closed_office, monkeypatch):
    monkeypatch.setattr(health, "TIMEOUT_SECONDS", 0.3)
    metrics = free_port()
    async with relay(URL(POSTGRES).port) as (port, flowing):
        closed_office.env = database_env(closed_office.home) | {"THREADESK_METRICS_PORT": str(metrics)}
        await closed_office.start()  # a migration would block the loop that the relay runs on
        closed_office.env["DATABASE_URL"] = str(URL(POSTGRES).with_port(port))
        await closed_office.restart()
        flowing.clear()
        assert await get(closed_office.port, "/readyz") == (503, "the database does not answer")
        assert (await scrape(metrics))["database_up"] == 0
        flowing.set()
        await becomes(closed_office.port, 200, "ready")
        await closed_office.stop()


async def test_a_socket_that_dies_in_silence_and_an_address_that_went_stale(closed_office, slack, monkeypatch):
    monkeypatch.setattr(socket, "PING", 0.2)
    async with relay(URL(slack.url).port) as (port, flowing):
        env = slack.env()
        monkeypatch.setattr(slack, "url", f"http://127.0.0.1:{port}")  # so that only the socket is relayed
        closed_office.env = env
        await closed_office.start(socket_mode=True)
        await becomes(closed_office.port, 200, "ready")
        flowing.clear()
        await becomes(closed_office.port, 503, "the Socket Mode connection is down")
        await slack.until(lambda: slack.delivery.tickets)
        slack.delivery.tickets.clear()
        flowing.set()
        await becomes(closed_office.port, 200, "ready")
        await closed_office.request()
        await closed_office.stop()
