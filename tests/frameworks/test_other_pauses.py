"""The pauses that only one framework has."""

import json

import aiohttp
import pytest

from tests.frameworks import oauth
from tests.frameworks.model import call
from tests.frameworks.watching import CLOSING, REFUND, ends_with, exposed, fill_in
from tests.support.conversation import LEAD, REQUESTER, Conversation
from threadesk.adapters.playground import buttons, shown
from threadesk.adapters.playground.model import walk

on_adk = pytest.mark.frameworks("adk", "adk-newer")
on_kagent = pytest.mark.frameworks("kagent")
on_bare_interrupt = pytest.mark.frameworks("langgraph-interrupt")


@on_bare_interrupt
@pytest.mark.parametrize(("button", "refunds"), [("Approve", [{"order": 21, "amount": 100}]), ("Reject", [])])
async def test_an_interrupt_with_a_sentence_is_an_approval(office, slack, model, agent, button, refunds):
    model.will(call("refund_in_full", order=21), CLOSING)
    thread = await Conversation.begin(slack, "please sort out my order")
    card = await thread.offered("Approve")
    assert "Refund all of order 21?" in shown(card)
    assert {"Approve", "Reject", "Answer…"} <= set(buttons(card))
    await thread.reply("no, do not refund")
    await office.idle()
    assert agent.refunds == []
    await thread.press(button)
    await ends_with(thread, CLOSING)
    assert agent.refunds == refunds


@on_bare_interrupt
async def test_an_interrupt_takes_words_through_its_dialog(office, slack, model):
    model.will(call("ask_address"), CLOSING)
    thread = await Conversation.begin(slack, "send the parcel")
    await fill_in(thread, "Answer…", "Busan")
    await ends_with(thread, CLOSING)
    assert "Send it to Busan." in model.read("tool")


@on_bare_interrupt
async def test_interrupts_that_are_set_to_be_questions_take_a_reply(office, slack, model, agent):
    await office.restart(agents=[{"name": "shop", "url": agent.url, "interrupts": {"kind": "question"}}])
    model.will(call("ask_address"), CLOSING)
    thread = await Conversation.begin(slack, "send the parcel")
    await thread.sees("Where should the parcel go?")
    await office.idle()
    await thread.reply("Busan")
    await ends_with(thread, CLOSING)
    assert "Send it to Busan." in model.read("tool")


@on_adk
@pytest.mark.parametrize(("button", "word"), [("Approve", "true"), ("Reject", "false")])
async def test_a_long_running_tool_gets_the_decision(office, slack, model, button, word):
    model.will(call("ask_manager", **REFUND), CLOSING)
    thread = await Conversation.begin(slack, "ask a manager")
    card = await thread.offered("Approve")
    assert "ask_manager" in shown(card)
    assert {"Approve", "Reject", "Answer…"} <= set(buttons(card))
    await thread.press(button)
    await ends_with(thread, CLOSING)
    assert word in model.read("tool")


@on_adk
async def test_a_long_running_tool_takes_words_through_its_dialog(office, slack, model):
    model.will(call("ask_manager", **REFUND), CLOSING)
    thread = await Conversation.begin(slack, "ask a manager")
    await fill_in(thread, "Answer…", "Only half of it")
    await ends_with(thread, CLOSING)
    assert "Only half of it" in model.read("tool")


@on_adk
async def test_a_sign_in_is_private_and_the_task_goes_on(office, slack, model):
    model.will(call("calendar"), CLOSING)
    thread = await Conversation.begin(slack, "what is on my calendar?")
    await thread.offered("Finish sign-in…")

    def private_links():
        return [node["url"] for node in walk(slack.private(REQUESTER)) if "/authorize" in node.get("url", "")]

    links = await slack.until(private_links)
    assert "/authorize" not in json.dumps(thread.posts)
    assert not slack.private(LEAD)

    async with aiohttp.request("GET", links[0]) as page:
        ended_on = str(page.url)
    await fill_in(thread, "Finish sign-in…", ended_on)
    await ends_with(thread, CLOSING)
    assert oauth.ACCESS_TOKEN in model.read("tool")
    assert len(model.requests) == 2
    secrets = (oauth.CODE, oauth.ACCESS_TOKEN, "shop-client-secret")
    assert [secret for secret in secrets if exposed(office, secret)] == []


@on_kagent
async def test_ask_user_is_the_requesters_question_under_any_policy(office, slack, model):
    await office.restart(policies=[{"approvers": [LEAD], "self_approval": False}])
    model.will(call("ask_user", questions=[{"question": "Where should the parcel go?"}]), CLOSING)
    thread = await Conversation.begin(slack, "send the parcel")
    question = await thread.sees("Where should the parcel go?")
    assert "Approve" not in buttons(question)
    await office.idle()
    await thread.reply("Busan")
    await ends_with(thread, CLOSING)
    assert "Busan" in model.read("tool")


@on_kagent
async def test_ask_user_offers_its_choices(office, slack, model):
    model.will(call("ask_user", questions=[{"question": "By which way?", "choices": ["Sea", "Air"]}]), CLOSING)
    thread = await Conversation.begin(slack, "send the parcel")
    await thread.press("Air")
    await ends_with(thread, CLOSING)
    assert "Air" in model.read("tool")
    assert "Sea" not in model.read("tool")
