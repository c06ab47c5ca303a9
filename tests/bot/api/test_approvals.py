"""A caller asks for an approval in its own channel."""

import asyncio
import base64
import hashlib

from tests.bot.core.test_tool_calls import fill
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, eventually, told
from threadesk.adapters.playground import buttons, pings, shown
from threadesk.bot.store.audit import trail

REFUND = {"name": "refund", "arguments": {"order": 21, "amount": 40}}


def upload(name, content):
    return {"name": name, "base64": base64.b64encode(content).decode()}


async def age_the_decision(office, seconds):
    await office.write(f"UPDATE prompts SET decided_at = decided_at - {seconds}")
    await office.write(f"UPDATE runs SET due = due - {seconds}")


async def test_an_approval_has_its_people_and_the_hash_of_the_audit_trail(open_office, ci, deploys):
    office = await open_office({"approvers": [LEAD, TEAMMATE], "approvals": 2})
    waiting = ci.waiting()
    await deploys.press("Approve", LEAD)
    await deploys.sees("1 of 2 approvals")
    assert (await ci.ask())["status"] == "pending"
    await deploys.press("Approve", TEAMMATE)
    outcome = await waiting
    assert (outcome["status"], outcome["approvers"], outcome["decided_by"]) == ("approved", [LEAD, TEAMMATE], TEAMMATE)
    await deploys.sees("Approved by @Lead, @Teammate")
    assert len(deploys.messages) == 1
    rows = {row["event"]: row async for row in trail(office.database, None, None, outcome["id"], None)}
    assert (rows["request"]["user"], rows["request"]["via"]) == ("caller:ci", "caller:ci")
    assert rows["decision"]["hash"] == outcome["hash"]


async def test_only_an_approver_decides_and_only_by_a_button(office, slack, ci, deploys):
    await ci.ask()
    await deploys.press("Approve", REQUESTER)
    await told(slack, "Only @Lead can decide")
    await office.shown()
    await (await deploys.thread()).reply("yes, approved", LEAD)
    await told(slack, "use the buttons", LEAD)
    assert (await ci.ask())["status"] == "pending"


async def test_a_rejection_carries_its_comment(office, slack, ci, deploys):
    waiting = ci.waiting()
    await deploys.press("Request changes")
    view = await slack.until(lambda: slack.modal(LEAD))
    [field] = [block["block_id"] for block in view["blocks"] if block["type"] == "input"]
    await slack.submit({field: "Not on a Friday"}, LEAD)
    outcome = await waiting
    assert (outcome["status"], outcome["comment"], outcome["approvers"]) == ("rejected", "Not on a Friday", [])


async def test_a_call_can_be_edited_only_if_its_caller_says_so(office, ci, deploys):
    await ci.ask(key="fixed", tool=REFUND, text="fixed")
    assert "Edit" not in buttons(await deploys.sees("fixed"))
    await deploys.press("Reject")
    assert (await ci.ask(5, key="fixed", tool=REFUND, text="fixed"))["arguments"] is None
    waiting = ci.waiting(tool=REFUND | {"editable": True}, text="")
    await fill(deploys, "Edit", {"amount": "15"}, LEAD)
    outcome = await waiting
    assert (outcome["status"], outcome["edited"]) == ("approved", True)
    assert outcome["arguments"] == {"order": 21, "amount": 15}


async def test_files_stand_before_the_card_which_names_their_digests(office, ci, deploys):
    await ci.ask(files=[upload("plan.txt", b"drop table")])
    thread = await deploys.thread("Deploy?")
    card = await thread.offered("Approve")
    assert hashlib.sha256(b"drop table").hexdigest() in shown(card)
    assert "```" not in shown(card)
    assert thread.posts[0]["files"][0]["name"] == "plan.txt"
    status, error = await ci.post(files=[upload("plan.txt", b"drop tables")])
    assert (status, error["error"]) == (409, "key_reused")


async def test_text_stays_text(office, ci, deploys):
    text = "<!channel> <@UTEAMMATE> rm *.log *.tmp [ok](http://127.0.0.1/x) ``` &amp;"
    await ci.ask(text=text)
    await ci.ask(key="tool", text=text, tool=REFUND)
    await office.slack.until(lambda: len(deploys.messages) == 2)
    for card in deploys.messages:
        assert text in shown(card)
        assert set(pings(card)) == {f"<@{LEAD}>"}


async def test_one_key_gives_one_card_and_one_outcome_to_all(office, ci, deploys):
    twins = [ci.waiting() for _ in range(8)]
    await deploys.press("Approve")
    outcomes = await asyncio.gather(*twins)
    await office.restart()
    assert [*outcomes, await ci.ask()] == [outcomes[0]] * 9
    assert outcomes[0]["status"] == "approved"
    await office.idle()
    assert len(deploys.messages) == 1


async def test_an_old_yes_releases_nothing(office, ci, deploys):
    waiting = ci.waiting()
    await deploys.press("Approve")
    assert (await waiting)["status"] == "approved"
    await age_the_decision(office, 601)
    outcome = await ci.ask()
    assert (outcome["status"], outcome["approvers"]) == ("expired", [])


async def test_an_approval_that_nobody_collects_lapses_on_its_card(office, ci, deploys):
    await ci.ask()
    await deploys.press("Approve")
    await deploys.sees("has responded")
    await age_the_decision(office, 601)
    await office.engine.sweep_soon()
    await deploys.sees("No decision took effect")
    await (await deploys.thread()).sees("did not collect the approval in time")
    assert (await ci.ask())["status"] == "expired"


async def test_silence_reminds_and_then_expires_with_no_reopen(office, ci, deploys):
    waiting = ci.waiting()
    thread = await deploys.thread()
    await office.skip(1801)
    await thread.sees("Reminder for @Lead")
    await office.skip(1800)
    assert (await waiting)["status"] == "expired"
    assert buttons(await thread.sees("must ask anew")) == []


async def test_withdrawing_voids_an_approval_that_was_not_collected(office, ci, deploys):
    path = f"requests/{(await ci.ask())['id']}"
    await deploys.press("Approve")
    assert (await ci.call("DELETE", path))[1]["status"] == "withdrawn"
    assert (await ci.call("GET", path))[1]["status"] == "withdrawn"
    await deploys.sees("No decision took effect")


async def test_a_program_that_has_gone_collects_nothing(office, ci, deploys):
    waiting = ci.waiting()
    await deploys.thread()
    waiting.cancel()
    await asyncio.wait([waiting])
    await deploys.press("Approve")
    await deploys.sees("has responded")
    assert (await office.database.one("SELECT state FROM prompts"))["state"] == "decided"


async def test_a_shutdown_answers_the_long_poll(office, ci, deploys):
    waiting = ci.waiting()
    await deploys.thread()
    await office.stop()
    assert (await waiting)["status"] == "pending"


async def test_a_channel_that_takes_no_posts_fails_the_request(office, slack, ci, deploys):
    slack.fail("chat.postMessage", "not_in_channel", times=10)
    outcome = await ci.ask(30)
    assert outcome["status"] == "failed"
    assert deploys.id in outcome["reason"]


async def test_a_post_whose_answer_was_lost_is_not_made_twice(office, slack, ci, deploys):
    slack.fail("chat.postMessage", "drop")
    waiting = ci.waiting()
    await deploys.press("Approve")
    assert (await waiting)["status"] == "approved"
    await deploys.sees("Approved by")
    await office.idle()
    assert (len(deploys.messages), (await deploys.thread()).posts) == (1, [])


async def test_it_waits_on_home(office, slack, ci):
    await ci.ask()
    await slack.open_home(LEAD)
    await eventually(lambda: "Deploy?" in shown(slack.home(LEAD) or {}))
