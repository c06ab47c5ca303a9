"""A tool call's card, and the forms behind its buttons."""

from tests.adapters.a2a.dialects.samples import REFUND
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, told
from tests.support.pausing import call_tools, resume_value
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.store.audit import trail


async def fill(thread, label, values, user=REQUESTER):
    """Opens a form, and submits it with values by label."""
    slack = thread.slack
    await thread.press(label, user)
    view = await slack.until(lambda: slack.modal(user))
    ids = {block["label"]["text"]: block["block_id"] for block in view["blocks"] if block["type"] == "input"}
    return await slack.submit({ids[name]: value for name, value in values.items()}, user)


def edited(**arguments):
    return {"type": "edit", "edited_action": {"name": "refund", "args": REFUND | arguments}}


async def test_the_edited_call_is_what_is_shown_sent_and_audited(office, slack, agent):
    thread, task = await office.request()
    call_tools(task, REFUND)
    assert buttons(await thread.offered("Edit")) == ["Approve", "Reject", "Edit", "Reject with reason…"]
    assert "Enter a number" in str(await fill(thread, "Edit", {"amount": "half"}))
    await slack.submit({"field0": "15"})
    assert resume_value((await agent.next())[1]) == {"decisions": [edited(amount=15)]}
    assert "amount: 40 → 15" in shown(await thread.sees("Approved by")).replace("`", "")
    rows = {row["event"]: row async for row in trail(office.database, None, None, None, None)}
    assert "amount: `40`" in rows["prompt"]["text"]
    assert rows["decision"]["calls"][0]["arguments"] == {"order": 21, "amount": 15}


async def test_an_edit_needs_every_signature_again(closed_office, slack, agent):
    await closed_office.start(policies=[{"approvers": [LEAD, TEAMMATE], "approvals": 2}])
    thread, task = await closed_office.request()
    call_tools(task, REFUND)
    original = await thread.offered("Approve")
    await slack.click(original, "Approve", LEAD)
    await thread.sees("1 of 2 approvals: @Lead")
    await fill(thread, "Edit", {"amount": "400"}, TEAMMATE)
    await thread.sees("1 of 2 approvals: @Teammate")
    await slack.click(original, "Approve", LEAD)
    await told(slack, "use the newest card", LEAD)
    assert len(agent.heard) == 1
    await thread.press("Approve", LEAD)
    assert resume_value((await agent.next())[1]) == {"decisions": [edited(amount=400)]}


async def test_a_second_approver_who_changes_nothing_in_the_form_signs_the_same_call(closed_office, agent):
    await closed_office.start(policies=[{"approvers": [LEAD, TEAMMATE], "approvals": 2}])
    thread, task = await closed_office.request()
    call_tools(task, REFUND)
    await thread.press("Approve", LEAD)
    await thread.sees("1 of 2")
    await fill(thread, "Edit", {}, TEAMMATE)
    assert resume_value((await agent.next())[1]) == {"decisions": [{"type": "approve"}]}


async def test_calls_are_decided_one_by_one(office, agent):
    thread, task = await office.request()
    call_tools(task, REFUND, REFUND | {"order": 22})
    choices = {
        "1. refund": "Approve",
        "1. refund: amount": "15",
        "2. refund": "Reject",
        "2. refund: why you reject it": "a twin",
    }
    await fill(thread, "Decide one by one…", choices)
    expected = [edited(amount=15), {"type": "reject", "message": "a twin"}]
    assert resume_value((await agent.next())[1]) == {"decisions": expected}
    card = shown(await thread.sees("in part"))
    assert all(words in card for words in ("✅ 1. refund", "❌ 2. refund", "a twin"))


async def test_a_rejection_carries_its_reason(office, agent):
    thread, task = await office.request()
    call_tools(task, REFUND)
    await fill(thread, "Reject with reason…", {"Reason": "already refunded"})
    assert resume_value((await agent.next())[1]) == {"decisions": [{"type": "reject", "message": "already refunded"}]}
    assert "already refunded" in shown(await thread.sees("Rejected by"))
