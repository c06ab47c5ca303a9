"""What an approver is shown and sends, whose signature counts, and who is told."""

import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation, eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, pings, shown
from threadesk.bot.present.cards import present_card
from threadesk.bot.slack.client import people
from threadesk.bot.slack.inbound.shortcuts import SEND

SECOND = "USECOND"
TWO = {"approvers": [LEAD, TEAMMATE, SECOND], "approvals": 2}
OPTIONAL = {
    "limit": {"type": "integer", "default": 5},
    "region": {"type": "string"},
    "notify": {"type": "array", "items": {"enum": ["ops", "sales"]}, "default": ["ops"]},
}


def approval_with(properties, required=()):
    return APPROVAL | {"properties": APPROVAL["properties"] | properties, "required": ["approved", *required]}


@pytest.fixture
def asking(closed_office):
    async def ask(rule, schema=APPROVAL):
        await closed_office.start(policies=[rule])
        thread, task = await closed_office.request()
        task.ask("Deploy?", schema)
        await thread.offered("Approve")
        return thread

    return ask


async def fill_in(thread, button, values, user=REQUESTER):
    await thread.press(button, user)
    await thread.slack.until(lambda: thread.slack.modal(user))
    await thread.slack.submit(values, user)


async def sent(agent):
    return (await agent.next())[1]["parts"][0]["data"]


async def test_the_second_approver_sees_all_that_the_first_filled_in(asking, agent):
    schema = approval_with({"memo": {"type": "string"}, "amount": {"type": "integer"}}, ["memo", "amount"])
    thread = await asking(TWO, schema)
    memo = "m" * 1300 + "\namount: 1"
    await fill_in(thread, "Approve", {"field0": memo, "field1": "98765"}, LEAD)
    card = shown(await thread.sees("1 of 2"))
    assert f"{'m' * 1300}\n    amount: 1\namount: 98765" in card
    await thread.press("Approve", TEAMMATE)
    assert await sent(agent) == {"approved": True, "memo": memo, "amount": 98765}


async def test_entries_too_long_for_a_message_are_attached_whole(asking, slack):
    names = [f"part{number}" for number in range(25)]
    thread = await asking(TWO, approval_with({name: {"type": "string"} for name in names}, names))
    entries = {f"field{number}": f"{number}" + "x" * 2900 for number in range(25)}
    await fill_in(thread, "Approve", entries, LEAD)
    await thread.sees("1 of 2")
    [attached] = [file.content.decode() for file in slack.files.values()]
    assert all(entry in attached for entry in entries.values())


async def test_a_plain_approve_sends_the_defaults_that_the_card_shows(asking, agent):
    thread = await asking({}, approval_with(OPTIONAL))
    await thread.sees("unless you change it:\nlimit: 5\nnotify: ops")
    await thread.press("Approve")
    assert await sent(agent) == {"approved": True, "limit": 5, "notify": ["ops"]}


async def test_optional_fields_can_be_filled_and_cleared(asking, agent):
    thread = await asking({}, approval_with(OPTIONAL))
    await fill_in(thread, "Fill in and approve…", {"field0": "500", "field1": "eu", "field2": []})
    assert await sent(agent) == {"approved": True, "limit": 500, "region": "eu", "notify": []}
    assert "limit: 5\n" not in shown(await thread.sees("limit: 500"))


async def test_two_plain_approvals_from_one_copy_of_the_card_agree(asking, slack, agent):
    thread = await asking(TWO, approval_with(OPTIONAL))
    card = await thread.offered("Approve")
    await slack.click(card, "Approve", LEAD)
    await slack.click(card, "Approve", TEAMMATE)
    assert (await sent(agent))["limit"] == 5


async def test_a_gate_names_who_used_the_shortcut(closed_office, slack):
    await closed_office.start(policies=[{"gate": True, "approvers": [LEAD]}])
    channel = slack.add_channel()
    message = await slack.say(channel, "wipe the staging database", user=TEAMMATE)
    await slack.shortcut(message, SEND, REQUESTER)
    card = await Conversation(slack, channel, message["ts"]).offered("Approve")
    assert "It is from @Requester" in shown(card)


async def test_a_signature_lapses_when_the_policy_drops_its_signer(asking, closed_office, agent):
    thread = await asking(TWO, approval_with(OPTIONAL))
    await fill_in(thread, "Fill in and approve…", {"field0": "500"}, LEAD)
    await thread.sees("1 of 2")
    await closed_office.restart(policies=[TWO | {"approvers": [TEAMMATE, SECOND]}])
    await thread.sees("The approval by @Lead no longer counts")
    await thread.sees("0 of 2")
    await thread.press("Approve", TEAMMATE)
    await thread.sees("1 of 2 approvals: @Teammate")
    assert len(agent.heard) == 1
    await thread.press("Approve", SECOND)
    assert (await sent(agent))["limit"] == 5


async def test_a_signature_lapses_when_its_signer_leaves_the_group(asking, slack, agent, monkeypatch):
    monkeypatch.setattr(people, "GROUP_SECONDS", 0)
    slack.groups["SAPPROVERS"] = {LEAD, TEAMMATE, SECOND}
    thread = await asking(TWO | {"approvers": ["SAPPROVERS"]})
    await thread.press("Approve", LEAD)
    await thread.sees("1 of 2")
    slack.groups["SAPPROVERS"] = {TEAMMATE, SECOND}
    await thread.press("Approve", TEAMMATE)
    await thread.sees("1 of 2 approvals: @Teammate.")
    assert len(agent.heard) == 1


async def test_a_signature_is_enough_once_the_policy_needs_only_one(asking, closed_office, agent):
    thread = await asking(TWO)
    await thread.press("Approve", LEAD)
    await thread.sees("1 of 2")
    await closed_office.restart(policies=[{"approvers": [LEAD]}])
    assert await sent(agent) == {"approved": True}
    await thread.sees("the approval by @Lead is now enough")
    await thread.sees("Approved by @Lead")


async def test_a_dropped_signer_is_not_enough_for_a_policy_of_one(asking, closed_office, agent):
    thread = await asking(TWO)
    await thread.press("Approve", LEAD)
    await thread.sees("1 of 2")
    await closed_office.restart(policies=[{"approvers": [TEAMMATE]}])
    await thread.sees("no longer counts")
    await closed_office.idle()
    assert len(agent.heard) == 1


@pytest.mark.parametrize(
    ("escalate_to", "expected"),
    [
        ([REQUESTER, "UGUEST", LEAD], [[f"<@{LEAD}>"]]),
        (["SMIXED"], [[f"<@{LEAD}>"]]),
        (["SLEADS"], [["<!subteam^SLEADS>"]]),
        ([REQUESTER], []),
    ],
)
async def test_an_escalation_tells_only_those_who_can_decide(asking, closed_office, slack, escalate_to, expected):
    slack.groups |= {"SMIXED": {REQUESTER, LEAD}, "SLEADS": {LEAD}}
    rule = {"approvers": [TEAMMATE], "self_approval": False, "remind_at": 0, "approval_seconds": 100}
    thread = await asking(rule | {"escalate_to": escalate_to})
    await closed_office.idle()
    await closed_office.skip(80)
    await eventually(lambda: closed_office.database.one("SELECT 1 FROM prompts WHERE escalated = 1"))
    await closed_office.idle()
    assert [pings(post) for post in thread.posts if "may now decide" in shown(post)] == expected


async def test_expiry_names_who_had_signed_and_claims_no_cancellation(asking, closed_office):
    thread = await asking(TWO | {"remind_at": 0})
    await thread.press("Approve", LEAD)
    assert "cancel" not in shown(await thread.sees("1 of 2"))
    await closed_office.skip(4000)
    notice = shown(await thread.offered("Reopen"))
    assert "Only @Lead approved in time" in notice
    assert "cancel" not in notice
    assert not buttons(await thread.sees("Only @Lead had signed"))


@pytest.mark.parametrize(("button", "key"), [("Approve", "approved_unknown"), ("Reject", "rejected_unknown")])
async def test_a_card_whose_outcome_is_unknown_says_what_was_decided(asking, closed_office, agent, button, key):
    thread = await asking({})
    await thread.press(button)
    await agent.next()
    queries = closed_office.desk.queries
    [run] = await queries.open_runs(REQUESTER)
    prompt = await queries.prompt(run.prompt_id)
    prompt.state = "unknown"
    [status] = present_card(queries.policy(run), run, prompt, "en").status
    assert status.key == key


async def test_an_inbox_says_when_it_cannot_tell(closed_office, slack, monkeypatch):
    monkeypatch.setattr(people, "GROUP_SECONDS", 0)
    slack.groups["SAPPROVERS"] = {LEAD}
    await closed_office.start(policies=[{"approvers": ["SAPPROVERS"]}])
    thread, task = await closed_office.request()
    task.ask("Deploy?", APPROVAL)
    await thread.offered("Approve")
    inbox = await closed_office.desk.inbox_of(LEAD, 5)
    assert (len(inbox.waiting), inbox.unchecked) == (1, "")
    slack.fail("usergroups.users.list", "missing_scope", times=50)

    async def unsure_inbox():  # the cache drops the group only on a later turn of the loop
        inbox = await closed_office.desk.inbox_of(LEAD, 5)
        return inbox if inbox.unchecked else None

    inbox = await eventually(unsure_inbox)
    assert not inbox.waiting
    assert "missing_scope" in inbox.unchecked
