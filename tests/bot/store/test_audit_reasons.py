"""Each row of the trail says who did what, and why."""

import asyncio
import json

from tests.bot.store.test_audit import audit
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE
from tests.support.databases import query
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.store.audit import trail


async def audited(office, run=None):
    return [row async for row in trail(office.database, None, None, run, None)]


async def test_an_escalation_an_expiry_and_a_reopen(closed_office, agent):
    office = closed_office
    await office.start(policies=[{"approvers": [TEAMMATE], "escalate_to": [LEAD], "escalate_at": 0.5}])
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    await thread.offered("Approve")
    await office.skip(2000)
    await thread.sees("may now")
    await office.skip(2000)
    await thread.press("Reopen", user=TEAMMATE)
    await agent.next()

    rows = await audited(office)
    assert [row["event"] for row in rows] == ["request", "prompt", "escalated", "closed", "ended", "retried", "request"]
    first, _, escalated, _, ended, retried, second = rows
    assert escalated["to"] == [LEAD]
    assert (ended["state"], ended["cause"]) == ("expired", "expired")
    assert (retried["user"], retried["action"]) == (TEAMMATE, "reopen")
    assert (second["user"], second["requester"], second["retry_of"]) == (TEAMMATE, REQUESTER, first["run"])
    assert await audited(office, second["run"]) == [second]


async def test_a_refusal_keeps_its_reason_until_the_audit_expires(office):
    thread, task = await office.request()
    task.move("rejected", "Over the refund limit.")
    await thread.sees("Over the refund limit.")
    await office.request("still open")
    before = await audited(office)
    ended = before[1]
    assert (ended["cause"], ended["text"]) == ("agent_rejected", "Over the refund limit.")
    assert "helper" in ended["reason"]

    await office.write("UPDATE threads SET flushed = head")
    await office.write("UPDATE runs SET ended = ended - 10 * 86400")
    await office.engine.store.prune(1)
    await office.engine.store.expire_audit(11)
    assert await audited(office) == before
    await office.engine.store.expire_audit(9)
    assert [row["text"] for row in await audited(office)] == ["still open"]
    assert len(query(office.home, "bot", "SELECT id FROM runs")) == 1


async def test_a_run_is_named_by_the_start_of_its_id(office):
    for text in ("one", "two"):
        await office.request(text)
    await office.attached()
    await office.stop()
    for text, run_id in (("one", "abc1"), ("two", "abc2")):
        await office.write(f"UPDATE runs SET id = '{run_id}00' WHERE request LIKE '%\"{text}\"%'")
        await office.write(f"UPDATE timeline SET run_id = '{run_id}00' WHERE data LIKE '%\"{text}\"%'")
    one, several, unknown = await asyncio.gather(*(audit(office.home, "--run", id_) for id_ in ("ABC1", "abc", "f")))
    assert json.loads(one[1])["text"] == "one"
    assert several[:2] == unknown[:2] == (2, "")
    assert "abc100, abc200" in several[2]
    assert "no run" in unknown[2]
