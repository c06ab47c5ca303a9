"""Backup and restore, by the commands that the manual shows."""

import re
from pathlib import Path

import pytest

from tests.e2e.production.deployment import PATIENCE, new_database, until

MANUAL = Path(__file__).parents[3] / "docs" / "operations.md"


async def follow(deployment, heading):
    section = MANUAL.read_text().partition(f"### {heading}\n")[2].partition("\n##")[0]
    [commands] = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    await deployment.run("sh", "-euc", commands)


def results(thread):
    return sum("Shipped" in text for text in thread.texts)


@pytest.mark.parametrize("kind", ["SQLite", "PostgreSQL"])
async def test_open_prompts_can_be_approved_after_a_restore(deployment, server, slack, kind):
    if kind == "SQLite":
        del deployment.env["DATABASE_URL"]
    replica = await deployment.start()
    finished, left_open, decided_later = [await deployment.ask() for _ in range(3)]
    await left_open.offered("Approve", PATIENCE)
    old_card = await decided_later.offered("Approve", PATIENCE)
    await deployment.approve(finished)

    if kind == "SQLite":
        await replica.stop()
        await follow(deployment, "Backing up SQLite")
        replica = await deployment.start()
    else:
        await follow(deployment, "Backing up PostgreSQL")
    await deployment.approve(decided_later)
    await deployment.ship()  # which the backup knows nothing of
    await replica.stop()

    if kind == "PostgreSQL":
        deployment.env["DATABASE_URL"] = new_database(server)
    await follow(deployment, f"Restoring {kind}")
    await deployment.start()
    await deployment.approve(left_open)
    events = [record["event"] for record in await deployment.audit()]
    assert (events.count("request"), events.count("decision")) == (3, 2)
    assert [results(thread) for thread in (finished, left_open, decided_later)] == [1, 1, 1]

    await slack.click(old_card, "Approve")  # the manual warns of this repeat
    await until(lambda: results(decided_later) == 2)
