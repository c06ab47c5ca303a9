import asyncio

import pytest
from yarl import URL

from tests.e2e.production.deployment import PATIENCE, query, until
from tests.e2e.production.pgbouncer import PASSWORD, pgbouncer
from tests.support.conversation import Conversation
from tests.support.ports import free_port
from tests.support.stack import GOOD, THREADESK
from threadesk.bot.cli.topology import environments

MODES = ["session", "transaction"]
IN_PUBLIC = """
    SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
    UNION ALL SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace
"""
LISTENERS = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


@pytest.mark.parametrize("mode", MODES)
async def test_the_chain_runs_from_an_empty_database(deployment, slack, database, mode):
    (deployment.config / "bot.yaml").unlink()
    async with pgbouncer(database, mode) as pooled:
        deployment.env["DATABASE_URL"] = pooled
        replica = await deployment.start()
        thread = await Conversation.begin(slack, GOOD)
        await slack.click(await thread.offered("Approve", PATIENCE), "Approve")
        await thread.sees("Approved by", PATIENCE)
        await until(lambda: len(thread.posts) == 4)  # verdict, card, file and result
        audit, report = await asyncio.gather(deployment.audit(), deployment.run(THREADESK, "doctor"))
        assert await replica.stop() == 0
    assert [record["approved"] for record in audit if record["event"] == "decision"] == [True]
    assert audit[-1]["state"] == "completed"
    assert report.count("may use the schema") == 4
    assert query(database, IN_PUBLIC) == []
    assert "Traceback" not in replica.log
    assert PASSWORD not in replica.log + report


@pytest.mark.parametrize("listens", [False, True], ids=["polling", "listening"])
@pytest.mark.parametrize("mode", MODES)
async def test_two_replicas_share_the_work(deployment, database, mode, listens):
    async with pgbouncer(database, mode) as pooled:
        deployment.env["DATABASE_URL"] = pooled
        if listens:
            deployment.env["DATABASE_LISTEN_URL"] = database
        first, second = await asyncio.gather(deployment.start(), deployment.start())
        await deployment.ship(12)
        if listens:
            await until(lambda: len(query(database, LISTENERS)) == 4)
        else:
            await first.logs("Set DATABASE_LISTEN_URL")
        await deployment.assert_each_served_once()
        await asyncio.gather(first.stop(), second.stop())
    assert query(database, IN_PUBLIC) == []
    assert "Traceback" not in first.log + second.log


async def test_doctor_tries_the_address_for_listening(deployment, database):
    unreachable = str(URL(database).with_port(free_port()).with_password("canary").with_path("canary"))
    async with pgbouncer(database, "transaction") as pooled:
        deployment.env["DATABASE_URL"] = pooled
        direct, through_pooler, down = await asyncio.gather(
            deployment.run(THREADESK, "doctor", DATABASE_LISTEN_URL=database),
            deployment.run(THREADESK, "doctor", status=1, DATABASE_LISTEN_URL=pooled),
            deployment.run(THREADESK, "doctor", status=1, DATABASE_LISTEN_URL=unreachable),
        )
    assert "DATABASE_LISTEN_URL receives notifications" in direct
    assert "DATABASE_LISTEN_URL receives no notifications" in through_pooler
    assert "Cannot listen at DATABASE_LISTEN_URL" in down
    assert "canary" not in through_pooler + down


async def test_the_address_for_listening_is_a_secret(deployment, database):
    # The server's refusal names the database, and so repeats the password.
    wrong = str(URL(database).with_password("listen-canary").with_path("listen-canary"))
    replica = await deployment.start(DATABASE_LISTEN_URL=wrong)
    await deployment.ship()
    report = await deployment.run(THREADESK, "doctor", status=1, DATABASE_LISTEN_URL=wrong)
    assert 'database "[hidden]" does not exist' in report
    assert "listen-canary" not in report + replica.log


def test_up_gives_the_address_for_listening_only_to_those_who_use_the_shared_database():
    env = {"DATABASE_URL": "shared", "DATABASE_LISTEN_URL": "direct", "DATABASE_URL_WORKER": "own"}
    given = environments({"bot": [], "manager": [], "worker": []}, {}, {}, env)
    assert [name for name in given if "DATABASE_LISTEN_URL" in given[name]] == ["bot", "manager"]
