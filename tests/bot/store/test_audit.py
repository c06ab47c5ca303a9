import asyncio
import csv
import hashlib
import io
import json
import os
import sys
from subprocess import PIPE

import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE
from tests.support.databases import database_env, query
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.cli.audit import cell
from threadesk.bot.store.audit import trail

TEXT = '=SUM(1,2) "배포"\n해 줘'


async def audit(home, *options, stdout=PIPE):
    command = [sys.executable, "-c", "from threadesk.bot.cli.main import app; app()", "audit", *options]
    env = {"THREADESK_HOME": str(home), "LC_ALL": "C"} | database_env(home)
    process = await asyncio.create_subprocess_exec(*command, env=env, cwd=home, stdout=stdout, stderr=PIPE)
    out, err = await process.communicate()
    return process.returncode, (out or b"").decode(), err.decode()


async def test_the_trail_of_a_two_person_approval_while_the_bot_runs(closed_office, agent):
    office = closed_office
    await office.start(language="en", policies=[{"approvers": [TEAMMATE, LEAD], "approvals": 2}])
    thread, task = await office.request(TEXT)
    task.verdict("fine", 1, True)
    task.ask("Deploy v2?", APPROVAL)
    await thread.press("Approve", user=TEAMMATE)
    await thread.press("Approve", user=LEAD)
    await agent.next()
    task.finish("deployed")
    await thread.sees("deployed")

    unread, pipe = os.pipe()
    os.close(unread)
    lines, table, piped, later = await asyncio.gather(
        audit(office.home),
        audit(office.home, "--format", "csv", "--user", LEAD),
        audit(office.home, stdout=pipe),
        audit(office.home, "--since", "2999-01-01"),
    )
    os.close(pipe)
    assert piped == later == (0, "", "")
    rows = [json.loads(line) for line in lines[1].splitlines()]
    request, verdict, prompt, *decisions, closed, ended = rows
    assert (request["user"], request["agent"], request["text"]) == (REQUESTER, "helper", TEXT)
    assert (verdict["passed"], prompt["text"], closed["state"], ended["state"]) == (
        True,
        "Deploy v2?",
        "taken",
        "completed",
    )
    digest = hashlib.sha256(prompt["content"].encode()).hexdigest()
    assert [(row["user"], row["hash"], row["approved"], row["final"]) for row in decisions] == [
        (TEAMMATE, digest, True, False),
        (LEAD, digest, True, True),
    ]
    assert table[1].startswith('\ufeff"at"')
    [row] = csv.DictReader(io.StringIO(table[1][1:]))
    assert (row["at"], row["at"][-1], row["final"]) == (decisions[1]["at"], "Z", "true")

    for until, run, expected in [(None, request["run"], rows), (None, "other", []), (1.0, None, [])]:
        assert [row async for row in trail(office.database, None, until, run, None)] == expected


async def test_a_decision_is_on_record_before_the_agent_hears_it(office, agent):
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    recorded = []

    def look(*_):
        recorded.extend(query(office.home, "bot", "SELECT data FROM timeline WHERE kind = 'decision'"))

    agent.react = look
    await thread.press("Approve")
    await agent.next()
    assert [json.loads(data)["approved"] for (data,) in recorded] == [True]


async def test_mistakes_are_named_and_create_nothing(tmp_path):
    missing, time = await asyncio.gather(audit(tmp_path), audit(tmp_path, "--until", "yesterday"))
    assert missing[:2] == time[:2] == (2, "")
    assert missing[2].startswith(("There is no database", "Cannot read the schema")) and time[2].startswith(
        "--until: 'yesterday'"
    )
    assert not os.listdir(tmp_path)  # noqa: PTH208


@pytest.mark.parametrize("lead", ["", " ", "\t", "\r\n", "\x00\x1b", "\u200b", "\ufeff\xa0"])
def test_cells_stay_text(lead):
    for text in ["=1+1", "+1", "-1", "@A1", "＝1", "007", "12e4", "1/2"]:
        assert cell(lead + text) == f"'{lead}{text}"
    assert cell(f"배포{lead}=1") == f"배포{lead}=1"
