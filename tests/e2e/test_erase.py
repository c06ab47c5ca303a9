"""`threadesk erase` against `threadesk up`, down the whole chain."""

import asyncio
import json
from subprocess import PIPE

from tests.support.conversation import REQUESTER, TEAMMATE, Conversation
from tests.support.databases import everything_stored
from tests.support.stack import GOOD, launched
from threadesk.adapters.playground import Playground

PROCESSES = ("bot", "manager", "worker", "reviewer")


async def command(home, *arguments):
    async with launched(home, *arguments, stdout=PIPE, stderr=PIPE) as running:
        out, err = await running.process.communicate()
    return running.process.returncode, out.decode(), err.decode()


def holders(home, word):
    return [name for name in PROCESSES if word.encode() in everything_stored(home / "data", name)]


async def test_a_person_is_erased_from_every_process_while_they_run(tmp_path):
    async with Playground() as slack, launched(tmp_path, "up", env=slack.env()):
        slack.delivery.retry_delays = (0, 1, 1, 2, 5)
        slack.delivery.connect_timeout = 60
        ended = await Conversation.begin(slack, GOOD.replace("add", "zebra"))
        waiting = await Conversation.begin(slack, GOOD.replace("add", "zebra_two"))
        others = await Conversation.begin(slack, GOOD.replace("add", "walrus"), user=TEAMMATE)
        await ended.press("Approve")
        await ended.sees("Reviews 1")
        await asyncio.gather(waiting.offered("Approve"), others.offered("Approve"))
        assert holders(tmp_path, "zebra") == list(PROCESSES)

        code, out, _ = await command(tmp_path, "erase", "--user", REQUESTER, "--yes")
        assert code == 0, out
        assert "2 runs (stopping 1 still open)" in out
        assert all(f"Erased from {name}: 2 tasks" in out for name in PROCESSES[1:])
        assert "Slack keeps" in out
        assert holders(tmp_path, "zebra") == []
        await waiting.sees("in order to erase it")

        await others.press("Approve", user=TEAMMATE)
        await others.sees("Reviews 1")
        _, trail, _ = await command(tmp_path, "audit", "--user", REQUESTER)
    rows = [json.loads(line) for line in trail.splitlines()]
    [decision] = [row for row in rows if row["event"] == "decision"]
    assert (decision["user"], decision["approved"], len(decision["hash"])) == (REQUESTER, True, 64)
    assert [row["person"] for row in rows if row["event"] == "erased"] == [REQUESTER, REQUESTER]
    assert holders(tmp_path, "zebra") == []
