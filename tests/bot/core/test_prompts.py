import asyncio

import pytest

from tests.support.conversation import TEAMMATE, told
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown


@pytest.fixture
async def pending(office):
    thread, task = await office.request()
    task.ask("Deploy `v2`?", APPROVAL)
    return thread, task, await thread.offered("Approve")


def value(message):
    return message["parts"][0]["data"]


async def test_the_card_says_what_who_and_until_when(pending):
    _, _, card = pending
    assert buttons(card) == ["Approve", "Reject", "Request changes"]
    assert "Deploy v2?\n@Requester may decide until" in shown(card)


@pytest.mark.parametrize(
    ("label", "approved", "outcome"), [("Approve", True, "Approved"), ("Reject", False, "Rejected")]
)
async def test_a_decision_reaches_the_agent_and_closes_the_card(pending, agent, label, approved, outcome):
    thread, _, card = pending
    await thread.press(label)
    assert value((await agent.next())[1]) == {"approved": approved}
    closed = await thread.sees(f"{outcome} by @Requester")
    assert (closed["ts"], buttons(closed)) == (card["ts"], [])


async def test_changes_are_requested_in_a_dialog(pending, slack, agent):
    thread, _, _ = pending
    await thread.press("Request changes")
    await slack.until(slack.modal)
    assert (await slack.submit({"comment": "  "}))["response_action"] == "errors"
    await slack.submit({"comment": "use <v3>"})
    assert value((await agent.next())[1]) == {"approved": False, "comment": "use <v3>"}
    assert shown(await thread.sees("Changes requested by @Requester")).endswith("use <v3>")


@pytest.mark.parametrize("label", ["Approve", "Reject", "Request changes"])
async def test_anyone_else_is_refused_privately(pending, office, slack, agent, label):
    thread, _, _ = pending
    await thread.press(label, user=TEAMMATE)
    await told(slack, "Only @Requester can decide", TEAMMATE)
    await office.idle()
    assert (len(agent.heard), slack.modal(TEAMMATE), buttons(thread.posts[0])[0]) == (1, None, "Approve")


async def test_words_never_approve(pending, office, agent):
    thread, _, _ = pending
    await thread.reply("yes, approve")
    await thread.sees("use the buttons")
    await office.idle()
    assert len(agent.heard) == 1


async def test_racing_clicks_decide_once_and_never_the_next_prompt(pending, office, slack, agent):
    thread, _, card = pending
    agent.react = lambda task, _: task.ask("And v3?", APPROVAL)
    await asyncio.gather(*(slack.click(card, label) for label in ["Approve", "Reject"] * 4))
    await thread.sees("And v3?")
    await slack.click(card, "Approve")
    await slack.until(lambda: len(slack.private()) == 8)
    await office.idle()
    assert len(agent.heard) == 2


async def test_the_card_says_approved_only_once_the_agent_has_it(pending, office, agent):
    thread, _, _ = pending
    await agent.stop()
    await thread.press("Approve")
    await thread.sees("I cannot reach")
    assert "Waiting for the agent" in thread.texts[0]
    await agent.start()
    await thread.sees("Approved by")


async def test_choices_are_buttons_and_may_be_typed(office, agent):
    thread, task = await office.request()
    schema = {"type": "object", "properties": {"size": {"enum": ["Small", "Large"]}}, "required": ["size"]}
    task.ask("Which size?", schema)
    await thread.press("Large")
    assert value((await agent.next())[1]) == {"size": "Large"}
    task.ask("And now?", schema)
    await thread.sees("And now?")
    await thread.reply("small")
    assert value((await agent.next())[1]) == {"size": "Small"}


@pytest.mark.parametrize("down", [False, True])
async def test_silence_cancels(closed_office, slack, agent, down):
    await closed_office.start(windows={"approval_seconds": 100})
    thread, task = await closed_office.request()
    task.ask("Deploy?", APPROVAL)
    card = await thread.offered("Approve")
    if down:
        await closed_office.stop()
    else:
        await closed_office.idle()
    await closed_office.skip(100)
    if down:
        await closed_office.start()
    await slack.until(lambda: "Expired" in thread.texts[0])
    await slack.click(card, "Approve")
    await told(slack, "time to decide has passed")
    await closed_office.idle()
    assert (task.state, len(agent.heard), buttons(thread.posts[0])) == ("canceled", 1, [])


async def test_stop_closes_the_card_and_cancels(pending, office, slack):
    thread, task, card = pending
    await thread.reply("Stop")
    await office.idle()
    await slack.click(card, "Approve")
    await told(slack, "already ended")
    assert (task.state, buttons(thread.posts[0])) == ("canceled", [])


async def test_content_too_long_for_the_card_is_attached_whole(office):
    content = "\n".join(f"step {n}" for n in range(3000))
    thread, task = await office.request()
    task.ask(content, APPROVAL)
    await thread.offered("Approve")
    assert content in thread.texts[0]


FORM = {
    "type": "object",
    "properties": {
        "host": {"type": "string", "title": "Host"},
        "replicas": {"type": "integer", "minimum": 1},
        "tier": {"enum": ["free", "paid"]},
        "zones": {"type": "array", "items": {"enum": ["a", "b", "c"]}},
        "public": {"type": "boolean"},
    },
    "required": ["host", "replicas"],
}


async def test_a_form_is_a_dialog_with_complaints_on_its_fields(office, slack, agent):
    thread, task = await office.request()
    task.ask("Describe the service", FORM)
    await thread.press("Fill in")
    await slack.until(slack.modal)
    entries = {"field0": "db", "field1": "0", "field2": "paid", "field3": ["a", "c"], "field4": "No"}
    assert list((await slack.submit(entries))["errors"]) == ["field1"]
    agent.react = lambda task, _: task.complain("host", "is taken")
    await slack.submit(entries | {"field1": "3"})
    assert value((await agent.next())[1]) == {
        "host": "db",
        "replicas": 3,
        "tier": "paid",
        "zones": ["a", "c"],
        "public": False,
    }
    await thread.sees("Host: is taken")
    await thread.press("Fill in")
    assert "is taken" in (await slack.until(slack.modal))["blocks"][0]["hint"]["text"]


async def test_a_kagent_tool_call_is_shown_and_approved(office, agent):
    uri, tool = "https://kagent.dev/extensions/hitl/v1", {"id": "a1", "name": "delete_file", "args": {"path": "/tmp/x"}}
    thread, task = await office.request()
    task.move(
        "input-required",
        "Needs approval",
        extensions=[uri],
        metadata={uri: {"type": "tool_approval_request", "tools": [tool]}},
    )
    await thread.sees("/tmp/x")
    await thread.press("Approve")
    assert (await agent.next())[1]["metadata"][uri]["approvals"] == [{"id": "a1", "approved": True}]
