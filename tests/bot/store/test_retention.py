import asyncio
import time

import pytest

from tests.support.conversation import REQUESTER, eventually, told
from tests.support.databases import POSTGRES, query
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.a2a.types import THREADESK
from threadesk.adapters.jobs import periodic
from threadesk.bot.local.people import LOCAL
from threadesk.bot.local.rows import ThreadReader
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.store import retention
from threadesk.bot.store.audit import KINDS, trail

AT_ONCE = 1e-9  # days


def column(office, sql):
    return [value for (value,) in query(office.home, "bot", sql)]


async def audited(office):
    return [row async for row in trail(office.database, None, None, None, None)]


async def prune(office, days=AT_ONCE):
    """As two replicas would."""
    await asyncio.gather(*(office.engine.store.prune(days) for _ in range(2)))


async def approved(office):
    thread, task = await office.request(files={"in.txt": b"input"})
    task.spend(calls=1, tokens=10, cost=0.1)
    task.move("working", "fine", metadata={THREADESK: {"kind": "verdict", "passed": True, "code": "x = 1"}})
    task.ask("Deploy?", APPROVAL)
    card = await thread.offered("Approve")
    await thread.press("Approve")
    await office.agent.next()
    task.move("completed", "deployed", {"raw": "b3V0", "filename": "out.txt"})
    await thread.sees("deployed")
    await office.idle()
    return thread, card


async def test_only_the_audit_trail_stays_of_an_old_run(office):
    await approved(office)
    before, calls = await audited(office), len(office.slack.calls)
    await prune(office, 90)
    assert column(office, "SELECT id FROM files") and column(office, "SELECT ts FROM slack_messages")

    await prune(office)
    assert await audited(office) == before
    assert set(column(office, "SELECT kind FROM timeline")) <= {*KINDS, "usage", "notice"}
    assert not column(office, "SELECT id FROM files UNION SELECT ts FROM slack_messages")
    stored = str(column(office, "SELECT data FROM timeline UNION SELECT request FROM runs"))
    assert not [words for words in ("deployed", "x = 1", "in.txt", "out.txt") if words in stored]
    [run] = await office.desk.queries.recent_runs(time.time(), 10)
    rows = await ThreadReader(office.desk, REQUESTER, run.thread_id).new_rows()
    assert [row["kind"] for row in rows[:1] + rows[-2:]] == ["request", "notice", "ended"]
    assert "audit trail remains" in rows[-2]["line"]
    await office.idle()
    assert not [method for method, _ in office.slack.calls[calls:] if method.startswith("chat.")]


async def test_a_pruned_thread_takes_replies_and_explains_old_buttons(office, slack, agent):
    thread, card = await approved(office)
    failed, task = await office.request()
    task.move("failed", "broke")
    await failed.offered("Retry")
    await office.idle()
    await prune(office)

    await slack.click(card, "Reject")
    await told(slack, "decided")
    await failed.press("Retry")
    await told(slack, "too old")
    posts = len(thread.posts)
    await thread.reply("once more")
    task, message = await agent.next()
    task.finish("anew")
    await thread.sees("anew")
    assert ("contextId" in message, len(thread.posts)) == (False, posts + 1)


async def test_what_is_open_unflushed_parked_or_owed_stays(office, agent, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    waiting, task = await office.request("open")
    task.ask("Deploy?", APPROVAL)
    await waiting.offered("Approve")
    agent.react = lambda task, _: task.finish("result")
    for text in ("unflushed", "parked", "owed", "old", "old", "old"):
        await (await office.request(text))[0].sees("result")
    await office.desk.receive("key", Place(LOCAL, LOCAL, "root"), Request(user="local:me", text="old"))
    await eventually(lambda: len(column(office, "SELECT id FROM runs WHERE ended IS NOT NULL")) == 7)
    await eventually(lambda: column(office, "SELECT console FROM threads WHERE flushed < head") == [LOCAL])
    for change, text in [
        ("threads SET head = head + 1 WHERE id IN (SELECT thread_id", "unflushed"),
        ("threads SET parked = 'is_archived' WHERE id IN (SELECT thread_id", "parked"),
        ("runs SET cancel_owed = 1, console = 'absent' WHERE id IN (SELECT id", "owed"),
    ]:
        await office.write(f"""UPDATE {change} FROM runs WHERE request LIKE '%"{text}"%')""")
    await office.write("UPDATE threads SET console = 'absent' WHERE flushed < head AND console <> 'local'")
    await prune(office)
    runs = await office.desk.queries.recent_runs(time.time(), 10)
    kept = sorted(run.request.text for run in runs if not run.pruned)
    assert (kept, len(runs)) == (["open", "owed", "parked", "unflushed"], 8)
    await waiting.press("Approve")
    await waiting.sees("Approved by")


@pytest.mark.parametrize(("days", "gone"), [(AT_ONCE, {"old", "1999-01-01", "expired"}), (0, set())])
async def test_the_bot_prunes_keys_links_and_usage_by_itself(office, monkeypatch, days, gone):
    now, today = time.time(), time.strftime("%Y-%m-%d", time.gmtime())
    for rows in (
        f"inputs VALUES ('old', 1), ('new', {now - 3600})",
        "queued_replies VALUES ('queued', 'run', 1, '')",
        f"links VALUES ('expired', '', '', 1), ('valid', '', '', {now + 3600})",
        f"usage VALUES ('1999-01-01', '', '', 0, 0, 0), ('{today}', '', '', 0, 0, 0)",
    ):
        await office.write(f"INSERT INTO {rows}")
    keys = "SELECT key FROM inputs UNION SELECT digest FROM links UNION SELECT day FROM usage"
    keys += " UNION SELECT key FROM queued_replies"
    before = set(column(office, keys))
    monkeypatch.setattr(periodic, "FIRST_RUN_SECONDS", 0)
    await office.restart(retention_days=days)
    await office.request()
    await eventually(lambda: before - set(column(office, keys)) == gone)


@pytest.mark.skipif(bool(POSTGRES), reason="PostgreSQL scans tables that are this small")
async def test_a_pass_scans_no_table(office):
    await approved(office)
    statements = []
    office.database._connection.set_trace_callback(statements.append)
    await prune(office)
    plans = [row[-1] for sql in statements for row in query(office.home, "bot", f"EXPLAIN QUERY PLAN {sql}")]
    assert [step for step in plans if "runs_unpruned" in step]
    assert not [step for step in plans if step.startswith("SCAN")]
