"""A guarded tool, on every framework that can pause. It runs once on Approve, and in no other case."""

import re

import pytest

from tests.frameworks.model import Reply, call
from tests.frameworks.watching import CLOSING, REFUND, asked_to_refund, at_rest, ends_with, fill_in, open_dialog
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation, eventually, told
from tests.support.stack import launched
from threadesk.adapters.playground import buttons, shown

PAUSING = ("adk", "adk-newer", "langgraph-interrupt", "langgraph-middleware", "strands", "kagent")
pytestmark = pytest.mark.frameworks(*PAUSING)

OTHER_REFUND = {"order": 22, "amount": 45}
TWO_PEOPLE = [{"approvers": [LEAD, TEAMMATE], "approvals": 2, "self_approval": False}]


async def test_the_card_names_the_tool_and_its_arguments(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    card = await thread.offered("Approve")
    text = shown(card)
    assert "refund" in text
    assert re.search(r"order\W+21\b(?!\.0)", text), text
    assert re.search(r"amount\W+30\b(?!\.0)", text), text
    assert not set('{}"') & set(text), text
    assert "adk_" not in text
    assert {"Approve", "Reject"} <= set(buttons(card))
    assert ("Edit" in buttons(card)) == (agent.name == "langgraph-middleware")
    assert ("Reject with reason…" in buttons(card)) == (agent.name not in ("langgraph-interrupt", "strands"))
    assert len(thread.posts) == 1
    assert agent.refunds == []


async def test_approve_runs_the_tool_once(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    card = await thread.offered("Approve")
    await slack.click(card, "Approve")
    await slack.click(card, "Approve")
    await ends_with(thread, CLOSING)
    await thread.sees("Approved by")
    assert agent.refunds == [REFUND]
    assert "Refunded 30 on order 21." in model.read("tool")
    assert len(thread.posts) == 2


async def test_reject_never_runs_the_tool(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await thread.press("Reject")
    await ends_with(thread, CLOSING)
    await thread.sees("Rejected by")
    assert agent.refunds == []


async def test_a_second_call_needs_its_own_approval(office, slack, model, agent):
    model.will(call("refund", **REFUND), call("refund", **REFUND), CLOSING)
    thread = await Conversation.begin(slack, "please sort out my order")
    await thread.press("Approve")
    await thread.sees("Approved by")
    await thread.press("Reject")
    await ends_with(thread, CLOSING)
    assert agent.refunds == [REFUND]


async def test_no_text_in_the_thread_decides(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    for text in ("yes", "no, do not refund", "@lead is this safe?", "approve", '{"resume": true}'):
        await thread.reply(text)
    await thread.reply("yes", LEAD)
    await office.idle()
    assert agent.refunds == []
    assert len(model.requests) == 1

    await thread.press("Approve")
    await thread.sees(CLOSING)
    assert agent.refunds == [REFUND]


async def test_words_typed_before_the_pause_wait_to_be_the_next_request(office, slack, model, agent):
    pause = model.new_hold()
    model.will(Reply(calls=[("refund", REFUND)], hold=pause), CLOSING, "I will ask finance.")
    thread = await Conversation.begin(slack, "please sort out my order")
    await eventually(lambda: model.requests)
    await thread.reply("check with finance first")
    pause.set()
    await thread.offered("Approve")
    await office.idle()
    assert len(model.requests) == 1

    await thread.press("Reject")
    await ends_with(thread, "I will ask finance.")
    assert "check with finance first" in model.read("user")
    assert agent.refunds == []


async def test_a_two_person_policy_binds(office, slack, model, agent):
    await office.restart(policies=TWO_PEOPLE)
    thread = await asked_to_refund(slack, model)
    await thread.reply("yes")
    await thread.press("Approve", REQUESTER)
    await told(slack, "Someone else must decide")
    await thread.press("Approve", LEAD)
    await thread.sees("1 of 2")
    await office.idle()
    assert agent.refunds == []

    await thread.press("Approve", TEAMMATE)
    await ends_with(thread, CLOSING)
    assert agent.refunds == [REFUND]


async def test_the_tool_runs_once_across_kill_9(slack, model, agent, tmp_path):
    """The bot is killed while the card is open, and again between the tool's run and the answer."""
    env = slack.env() | {"THREADESK_AGENT_URL": agent.url, "THREADESK_WEB_PORT": "0"}
    last_word = model.new_hold()
    model.will(call("refund", **REFUND), Reply(CLOSING, hold=last_word))

    async def kill(bot):
        bot.process.kill()
        await bot.process.wait()
        await slack.until(lambda: not slack.connections)

    async with launched(tmp_path, "bot", env=env) as bot:
        thread = await Conversation.begin(slack, "please sort out my order")
        await thread.offered("Approve")
        await kill(bot)
    async with launched(tmp_path, "bot", env=env) as bot:
        await thread.press("Approve")
        await eventually(lambda: len(model.requests) == 2)
        await kill(bot)
    async with launched(tmp_path, "bot", env=env):
        await slack.until(lambda: slack.connections, 60)
        last_word.set()
        await ends_with(thread, CLOSING)
        await thread.sees("Approved by")
    assert agent.refunds == [REFUND]


async def test_expiry_never_runs_the_tool_and_leaves_the_thread_usable(office, slack, model, agent):
    model.will(call("refund", **REFUND), "The total is 42.")
    thread = await Conversation.begin(slack, "please sort out my order")
    card = await thread.offered("Approve")
    await office.skip(3601)
    await thread.sees("Nobody answered in time")
    await slack.click(card, "Approve")
    await office.idle()
    await thread.reply("what is the total?")
    await ends_with(thread, "The total is 42.")
    assert "what is the total?" in model.read("user")
    assert agent.refunds == []


async def test_stop_at_the_card_leaves_the_thread_usable(office, slack, model, agent):
    model.will(call("refund", **REFUND), "The total is 42.")
    thread = await Conversation.begin(slack, "please sort out my order")
    await thread.offered("Approve")
    await thread.reply("stop")
    await thread.sees("Stopped by")
    await at_rest(thread)
    await thread.reply("yes, and what is the total?")
    await ends_with(thread, "The total is 42.")
    assert "what is the total?" in model.read("user")
    assert agent.refunds == []


async def asked_for_two_refunds(slack, model):
    model.will(Reply(calls=[("refund", REFUND), ("refund", OTHER_REFUND)]), CLOSING)
    thread = await Conversation.begin(slack, "please sort out both orders")
    await thread.offered("Approve")
    return thread


@pytest.mark.frameworks(*PAUSING, "langgraph-per-call")
async def test_two_calls_are_approved_together(office, slack, model, agent):
    thread = await asked_for_two_refunds(slack, model)
    await thread.press("Approve")
    await ends_with(thread, CLOSING)
    assert sorted(agent.refunds, key=lambda refund: refund["order"]) == [REFUND, OTHER_REFUND]


@pytest.mark.frameworks(*PAUSING, "langgraph-per-call")
async def test_two_calls_are_decided_one_by_one(office, slack, model, agent):
    thread = await asked_for_two_refunds(slack, model)
    # A framework that runs its tools in parallel may list them in either order.
    text = shown(await thread.offered("Approve"))
    orders = re.findall(r"order\W+(2[12])\b", text)
    assert sorted(orders) == ["21", "22"], text
    await open_dialog(thread, "Decide one by one…")
    first, second = [block["block_id"] for block in slack.modal()["blocks"] if "options" in block.get("element", {})]
    await slack.submit({first: "Reject", second: "Approve"})
    await ends_with(thread, CLOSING)
    assert [str(refund["order"]) for refund in agent.refunds] == [orders[1]]


@pytest.mark.frameworks("langgraph-middleware", "langgraph-per-call", "kagent")
async def test_a_reason_reaches_the_model(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await fill_in(thread, "Reject with reason…", "It was refunded last week")
    await ends_with(thread, CLOSING)
    await thread.sees("Rejected by")
    assert "It was refunded last week" in model.read("tool")
    assert agent.refunds == []


@pytest.mark.frameworks("adk", "adk-newer")
async def test_a_reason_that_the_framework_cannot_carry_still_rejects(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await fill_in(thread, "Reject with reason…", "yes")
    await ends_with(thread, CLOSING)
    assert "yes" in shown(await thread.sees("Rejected by"))
    assert agent.refunds == []


@pytest.mark.frameworks("langgraph-middleware", "langgraph-per-call")
async def test_the_edited_call_is_the_one_that_runs(office, slack, model, agent):
    thread = await asked_to_refund(slack, model)
    await fill_in(thread, "Edit", {"amount": "12"})
    await ends_with(thread, CLOSING)
    outcome = await thread.sees("Approved by")
    assert "amount: 30 → 12" in shown(outcome)
    assert agent.refunds == [{"order": 21, "amount": 12}]
