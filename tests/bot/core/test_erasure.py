import sqlite3
from contextlib import closing

import pytest

from tests.support.conversation import LEAD, REQUESTER
from tests.support.databases import everything_stored, query
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.database import scrubbing
from threadesk.bot.core.erasure import Eraser
from threadesk.bot.model.content import Answer
from threadesk.bot.model.errors import Refusal
from threadesk.bot.store.audit import trail
from threadesk.bot.store.erasing import ErasureStore


def eraser_of(office):
    return Eraser(office.engine, ErasureStore(office.database), office.home)


async def audited(office):
    return [row async for row in trail(office.database, None, None, None, None)]


async def test_an_open_run_is_stopped_and_erased_and_its_outside_agent_is_named(office):
    thread, task = await office.request("pay zebra")
    task.ask("Pay zebra?", APPROVAL)
    await thread.offered("Approve")
    request, prompt = await audited(office)

    report = await eraser_of(office).erase("", request["run"][:6], "local:ops")

    assert task.state == "canceled"
    assert [(gap.kind, gap.name) for gap in report.agents.gaps] == [("outside", "helper")]
    assert (report.channels, report.unconfirmed_runs) == ([thread.channel], [])
    await office.idle()
    assert b"zebra" not in everything_stored(office.home, "bot")
    rows = {row["event"]: row for row in await audited(office)}
    assert (rows["prompt"]["hash"], rows["prompt"]["content"]) == (prompt["hash"], None)
    assert (rows["erased"]["user"], rows["erased"]["run"]) == ("local:ops", request["run"])
    await thread.reply("something new")
    _, message = await office.agent.next()
    assert not message.get("contextId")


async def test_an_approver_loses_their_comment_and_the_requester_keeps_their_run(closed_office, agent):
    office = closed_office
    await office.start(policies=[{"approvers": [LEAD]}])
    thread, task = await office.request("pay walrus")
    task.ask("Pay?", APPROVAL)
    await thread.offered("Approve")
    _, prompt = await audited(office)
    await office.desk.decide(prompt["prompt"], prompt["hash"], LEAD, Answer(approved=False, text="ask zebra first"))
    await agent.next()

    report = await eraser_of(office).erase(LEAD, "", "local:ops")
    assert report.joined_open_runs == [prompt["run"]]

    task.finish("not paid")
    await thread.sees("not paid")
    report = await eraser_of(office).erase(LEAD, "", "local:ops")
    assert report.joined_open_runs == []
    assert b"zebra" not in everything_stored(office.home, "bot")
    rows = {row["event"]: row for row in await audited(office)}
    assert (rows["request"]["user"], rows["request"]["text"]) == (REQUESTER, "pay walrus")
    assert [rows["decision"][name] for name in ("user", "approved", "hash")] == [LEAD, False, prompt["hash"]]


@pytest.mark.parametrize("start", ["0123456789abcdef", "%", ""])
async def test_an_unknown_run_is_refused(office, start):
    await office.request()
    with pytest.raises(Refusal, match="no_such_run"):
        await eraser_of(office).erase("", start, "local:ops")
    assert query(office.home, "bot", "SELECT * FROM erasures") == []


async def test_a_reader_that_keeps_the_old_bytes_alive_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "_BUSY_SECONDS", 0.1)
    path = tmp_path / "some.db"
    with closing(sqlite3.connect(path)) as writer, closing(sqlite3.connect(path)) as reader:
        writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF; CREATE TABLE t (x); INSERT INTO t VALUES ('zebra')"
        )
        reader.execute("BEGIN").execute("SELECT * FROM t").fetchall()
        writer.executescript("DELETE FROM t")
        assert await scrubbing.scrub([path]) == ["some.db: another program is reading it"]
        reader.rollback()
        assert await scrubbing.scrub([path]) == []
        assert not any(b"zebra" in file.read_bytes() for file in tmp_path.iterdir())
