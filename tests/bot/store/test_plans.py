"""What runs at a start, on a click or in a sweep reads only the rows that concern it."""

import pytest

from tests.support.databases import POSTGRES, query
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.slack.inbound import controls
from threadesk.bot.slack.store import SlackStore


@pytest.mark.skipif(bool(POSTGRES), reason="PostgreSQL scans tables that are this small")
async def test_nothing_scans_what_grows(office, slack):
    statements, read = [], office.desk.queries
    office.database._connection.set_trace_callback(statements.append)
    office.database._reader.set_trace_callback(statements.append)
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    [card] = await slack.until(lambda: [post for post in thread.posts if buttons(post)])
    await slack.open_home()
    await slack.until(slack.home)
    await slack.click(card, "Approve")
    for word in ("status", "cancel"):
        await slack.slash(card["channel"], f"/desk {word}")
    await office.idle()
    await SlackStore(office.database).threads_showing_work()
    await SlackStore(office.database).unflushed_threads()
    await read.runs_to_drive("slack")
    await read.has_more_working_than(5, "C1")
    await read.count_open_runs("U1")
    await read.latest_run("C1:1", "U1")
    ours = {sql for sql in statements if not sql.startswith("SELECT 1 FROM")}  # those are the office's
    plans = {row[-1] for sql in ours for row in query(office.home, "bot", f"EXPLAIN QUERY PLAN {sql}")}
    assert {step.split()[-1] for step in plans if step.startswith("SCAN")} <= {
        "ROW",  # a constant one
        "runs_busy",
        "runs_signing_in",
        "sqlite_autoindex_slack_statuses_1",
        "slack_messages_transient",
        "sqlite_autoindex_slack_deferred_edits_1",
    }
    assert [step for step in plans if "runs_open " in step]
    assert [step for step in plans if "runs_thread (thread_id=? AND requester=?)" in step]


async def test_status_counts_the_open_runs_that_it_does_not_list(office, slack, monkeypatch):
    monkeypatch.setattr(controls, "LISTED", 2)
    for number in range(3):
        await office.request(f"job {number}")
    await slack.slash(slack.add_channel(), "/desk status")
    [status] = await slack.until(slack.private)
    assert "3" in shown(status).splitlines()[0]
    assert [f"job {number}" in shown(status) for number in range(3)] == [False, True, True]
