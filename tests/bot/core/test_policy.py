import asyncio
import time

import pytest
from pydantic import ValidationError

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation, told
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, pings, shown
from threadesk.config.bot import BotConfig

TWO = {"approvers": ["SAPPROVERS"], "approvals": 2, "self_approval": False}


@pytest.fixture
def asking(closed_office, slack):
    """Starts the bot under one rule, and brings a request to its approval card."""
    slack.groups["SAPPROVERS"] = {REQUESTER, TEAMMATE, LEAD, "UGUEST", "UPARTNER"}

    async def ask(rule, text="Deploy?", schema=APPROVAL):
        await closed_office.start(policies=[rule])
        thread, task = await closed_office.request()
        task.ask(text, schema)
        return thread, task, await thread.offered("Approve")

    return ask


async def test_two_people_must_approve_even_across_a_restart(asking, closed_office, slack, agent):
    thread, _, card = await asking(TWO)
    assert ("0 of 2 approvals" in shown(card), pings(card)) == (True, ["<!subteam^SAPPROVERS>"])
    await slack.click(card, "Approve")
    await told(slack, "Someone else must decide")
    await slack.click(card, "Approve", LEAD)
    await thread.sees("1 of 2 approvals: @Lead")
    await closed_office.restart()
    await slack.click(card, "Approve", LEAD)
    await told(slack, "already approved", LEAD)
    assert len(agent.heard) == 1
    await slack.click(card, "Approve", TEAMMATE)
    await thread.sees("Approved by @Lead, @Teammate")
    assert agent.heard[1]["parts"][0]["data"] == {"approved": True}


async def test_any_rejection_is_final(asking, slack, agent):
    thread, _, card = await asking(TWO)
    await slack.click(card, "Approve", LEAD)
    await slack.click(card, "Reject", TEAMMATE)
    await thread.sees("Rejected by @Teammate")
    assert agent.heard[1]["parts"][0]["data"] == {"approved": False}


async def test_the_second_approver_signs_the_values_that_the_first_gave(asking, slack, agent):
    schema = APPROVAL | {
        "properties": APPROVAL["properties"] | {"limit": {"type": "integer"}},
        "required": ["approved", "limit"],
    }
    thread, _, card = await asking(TWO, schema=schema)
    await slack.click(card, "Approve", LEAD)
    await slack.until(lambda: slack.modal(LEAD))
    await slack.submit({"field0": "500"}, LEAD)
    await thread.sees("500")
    await thread.press("Approve", TEAMMATE)
    assert (await agent.next())[1]["parts"][0]["data"] == {"approved": True, "limit": 500}


@pytest.mark.parametrize(
    ("user", "why", "key"), [("UGUEST", "Guests", "guests"), ("UPARTNER", "other organisations", "external")]
)
async def test_guests_and_outsiders_neither_start_nor_approve_unless_allowed(
    asking, closed_office, slack, agent, user, why, key
):
    thread, _, card = await asking({"approvers": ["SAPPROVERS"]})
    await slack.click(card, "Approve", user)
    await told(slack, why, user)
    await (await Conversation.begin(slack, "go", user=user)).sees(why)
    assert len(agent.heard) == 1
    await closed_office.restart(policies=[{"approvers": ["SAPPROVERS"], key: True}])
    await slack.click(card, "Approve", user)
    await thread.sees("Approved by")


async def test_only_starters_start_and_only_where_the_rule_applies(closed_office, slack, agent):
    await closed_office.start(policies=[{"channels": ["CGENERAL"], "starters": [LEAD]}])
    await (await Conversation.begin(slack, "go", "CGENERAL")).sees("not among those who may start")
    await closed_office.request("one", channel="CGENERAL", user=LEAD)
    await closed_office.request("two")
    assert len(agent.heard) == 2


async def test_what_cannot_be_checked_is_refused_with_the_reason(closed_office, slack, agent):
    await closed_office.start(policies=[TWO])
    slack.fail("usergroups.users.list", "missing_scope", times=99)  # before the start, it would stop that
    thread, task = await closed_office.request()
    task.ask("Deploy?", APPROVAL)
    card = await thread.offered("Approve")
    await thread.sees("could not check with Slack who may approve")
    await slack.click(card, "Approve", LEAD)
    await told(slack, "missing_scope", LEAD)
    slack.fail("users.info", "missing_scope")
    other = await Conversation.begin(slack, "go", user=TEAMMATE)
    await other.sees("users.info: missing_scope")
    assert len(agent.heard) == 1
    await other.press("Retry", TEAMMATE)
    await agent.next()


async def test_a_policy_that_its_groups_cannot_meet_is_reported(asking):
    thread, _, _ = await asking(TWO | {"approvals": 3})
    await thread.sees("Approvals needed: 3. People who may give one: 2.")


@pytest.mark.parametrize("rule", [{"self_approval": False}, {"approvals": 2}, {"approvers": []}, {"agents": ["typo"]}])
def test_a_policy_that_can_never_be_met_stops_the_start(rule):
    with pytest.raises(ValidationError, match="policies"):
        BotConfig(agents=[{"name": "a", "url": "http://127.0.0.1:1"}], policies=[rule])


@pytest.mark.parametrize("label", ["Approve", "Reject"])
async def test_a_gate_holds_the_request_until_it_is_approved(closed_office, slack, agent, label):
    await closed_office.start(policies=[{"gate": True, "approvers": [LEAD]}])
    agent.react = lambda task, _: task.finish("dropped")
    thread = await Conversation.begin(slack, "drop the table users")
    assert "drop the table users" in shown(await thread.offered(label))
    await closed_office.restart()
    assert agent.heard == []
    await thread.press(label, LEAD)
    await thread.sees("Approved by @Lead" if label == "Approve" else "Rejected by @Lead")
    await thread.sees("dropped" if label == "Approve" else "was not sent")
    assert len(agent.heard) == (label == "Approve")


async def test_nothing_on_a_card_stays_hidden(asking):
    _, _, card = await asking({}, "pay\u202e 100 &#8203;to [our bank](https://example.com/x) ⚠️\n```\nif a\u200b:\n```")
    assert "pay⟨U+202E⟩ 100 ⟨U+200B⟩to our bank (https://example.com/x) ⚠️" in shown(card)
    assert "if a⟨U+200B⟩:" in shown(card)


async def test_changed_content_needs_a_new_decision(asking, slack, agent):
    thread, task, card = await asking({}, "Pay 100?")
    task.move("input-required", "Pay 9000?", task.message["parts"][1])  # under the same request id
    await slack.click(card, "Approve")
    await thread.sees("Pay 9000?")
    assert ("No decision took effect" in thread.texts[0], len(agent.heard)) == (True, 1)


async def test_a_click_on_other_content_decides_nothing(asking, slack, agent):
    _, _, card = await asking({})
    button = card["blocks"][-1]["elements"][0]
    button["value"] = button["value"].replace('"hash": "', '"hash": "0')
    await slack.click(card, "Approve")
    await told(slack, "not what is waiting")
    assert len(agent.heard) == 1


async def test_one_reminder_then_escalation_then_expiry_then_reopen(asking, closed_office, slack, agent):
    rule = {
        "approvers": [TEAMMATE],
        "escalate_to": [LEAD],
        "approval_seconds": 300,
        "remind_at": 0.3,
        "escalate_at": 0.6,
    }
    thread, task, card = await asking(rule)
    assert "<!date^" in str(card)
    for _ in range(3):
        await closed_office.idle()
        posts = len(thread.posts)
        await closed_office.skip(100)
        await slack.until(lambda posts=posts: len(thread.posts) > posts)
    await thread.offered("Reopen")
    await closed_office.idle()
    assert [pings(post)[:1] for post in thread.posts[1:]] == [[f"<@{TEAMMATE}>"], [f"<@{LEAD}>"], []]
    assert task.state == "canceled"
    await thread.press("Reopen", "USECOND")
    await told(slack, "can decide this", "USECOND")
    await thread.press("Reopen", LEAD)
    assert (await agent.next())[1]["parts"] == agent.heard[0]["parts"]


async def test_the_second_group_decides_only_after_escalation(asking, closed_office, slack):
    thread, _, card = await asking({"escalate_to": [LEAD], "approval_seconds": 100, "escalate_at": 0.4, "remind_at": 0})
    await slack.click(card, "Approve", LEAD)
    await told(slack, "Only @Requester", LEAD)
    await closed_office.idle()
    await closed_office.skip(40)
    await thread.sees("you may now decide it too")
    await slack.click(card, "Approve", LEAD)
    await thread.sees("Approved by @Lead")


async def test_a_click_that_races_the_deadline_either_decides_or_expires(closed_office, slack):
    await closed_office.start(policies=[{"approval_seconds": 100, "remind_at": 0}])

    async def race(thread, task, card, offset):
        [ask] = await closed_office.desk.queries.prompts_of(
            (await closed_office.desk.queries.runs_in(f"{thread.channel}:{thread.root}"))[0].id
        )
        await asyncio.sleep(ask.deadline + offset - time.time())
        await slack.click(card, "Approve")
        await slack.until(lambda: "Approved by" in thread.texts[0] or "Expired" in thread.texts[0])
        ask = await closed_office.desk.queries.prompt(ask.id)
        answered = sum(said["role"] == "ROLE_USER" for said in task.history) == 2
        assert (
            answered
            == ("Approved by" in thread.texts[0])
            == (ask.decided_at is not None and ask.decided_at < ask.deadline)
        )
        assert buttons(thread.posts[0]) == []

    requests = [await closed_office.request() for _ in range(12)]
    for _, task in requests:
        task.ask("Deploy?", APPROVAL)
    cards = [await thread.offered("Approve") for thread, _ in requests]
    await closed_office.idle()
    await closed_office.skip(99)
    await asyncio.gather(*(race(*each, cards[n], (n - 9) * 0.004) for n, each in enumerate(requests)))


async def test_a_configured_language_outranks_the_requests(closed_office):
    await closed_office.start(language="ko")
    thread, task = await closed_office.request("in English")
    task.ask("Deploy?", APPROVAL)
    assert buttons(await thread.offered("승인")) == ["승인", "거절", "수정 요청"]
