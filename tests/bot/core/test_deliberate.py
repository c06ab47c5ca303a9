"""Only a deliberate act answers."""

import json

import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, eventually, told
from tests.support.databases import query
from tests.support.pausing import draft, interrupt, resume_value
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown

TWO = [{"approvers": [LEAD, TEAMMATE], "approvals": 2}]
LINK = "https://id.example/sign-in?state=abc123"


def words(message):
    return message["parts"][0]["text"]


@pytest.mark.parametrize("policies", [[], TWO])
async def test_no_thread_text_answers_an_interrupt(closed_office, slack, agent, policies):
    await closed_office.start(policies=policies)
    thread, task = await closed_office.request()
    await thread.reply("check with finance first")
    interrupt(task, "Refund 40?")
    card = await thread.offered("Approve")
    assert buttons(card) == ["Approve", "Reject", "Answer…"]
    for text in ("no, do not refund", "@lead is this safe?", "yes"):
        await thread.reply(text)
    await thread.sees("does not decide this")
    await closed_office.idle()
    assert len(agent.heard) == 1
    await slack.click(card, "Reject", LEAD if policies else REQUESTER)
    assert resume_value((await agent.next())[1]) is False


async def test_an_answer_to_an_interrupt_counts_as_an_approval(closed_office, slack, agent):
    await closed_office.start(policies=TWO)
    thread, task = await closed_office.request()
    interrupt(task, "Which account?")
    stale = await thread.offered("Answer…")
    await slack.click(stale, "Answer…")
    await told(slack, "can decide this")
    await slack.click(stale, "Answer…", LEAD)
    assert "counts as approving" in shown(await slack.until(lambda: slack.modal(LEAD)))
    await slack.submit({"field0": "the old card"}, LEAD)
    await thread.sees("the old card")
    await slack.click(stale, "Approve", TEAMMATE)
    await told(slack, "use the newest card", TEAMMATE)
    await thread.press("Approve", TEAMMATE)
    assert resume_value((await agent.next())[1]) == "the old card"


async def test_settings_can_make_an_interrupt_a_question(closed_office, agent):
    await closed_office.start(agents=[{"name": "helper", "url": agent.url, "interrupts": {"kind": "question"}}])
    thread, task = await closed_office.request()
    interrupt(task, "Which city?")
    await thread.sees("reply in this thread")
    await thread.reply("Busan")
    assert resume_value((await agent.next())[1]) == "Busan"


async def test_unknown_data_is_rejected_by_cancelling(office, agent):
    thread, task = await office.request()
    task.move("input-required", "May I?", {"data": {"action": "drop", "table": "users"}})
    await thread.press("Reject")
    await thread.sees("Rejected by")
    await office.idle()
    assert (task.state, len(agent.heard)) == ("canceled", 1)


@pytest.mark.parametrize(
    "text",
    [
        "@teammate is it prod?",
        "@teammate",
        "hey @teammate, prod?",
        "@here prod?",
        "@teammate ask @threadesk",
        "@sam prod?",
    ],
)
async def test_words_for_someone_else_leave_a_question_open(office, slack, agent, text):
    thread, task = await office.request()
    task.ask("Which database?")
    await thread.sees("Which database?")
    await thread.reply(text)
    await told(slack, "addressing someone else")
    await thread.reply("the one that @teammate owns")
    assert words((await agent.next())[1]).startswith("the one that")


async def test_words_typed_before_a_question_wait_for_the_person_to_use_them(office, agent):
    thread, task = await office.request()
    await thread.reply("yes")
    task.ask("This drops the table. Proceed?")
    assert "not sent:\nyes" in shown(await thread.offered("Use it as my answer"))
    await office.idle()
    assert len(agent.heard) == 1
    await thread.press("Use it as my answer")
    assert words((await agent.next())[1]) == "yes"


async def test_early_words_that_are_not_used_are_never_sent(office, agent):
    thread, task = await office.request()
    await thread.reply("yes")
    task.ask("This drops the table. Proceed?")
    await thread.offered("Use it as my answer")
    await thread.reply("no")
    assert words((await agent.next())[1]) == "no"
    task.finish("Kept.")
    await thread.sees("Written before the question, and not sent")
    await office.idle()
    assert len(agent.heard) == 2


async def test_words_typed_while_the_card_waits_for_slack_answer_nothing(office, slack, agent):
    thread, task = await office.request()
    slack.fail("chat.postMessage", "429")
    task.ask("This drops the table. Proceed?")
    await eventually(lambda: query(office.home, "bot", "SELECT id FROM prompts"))
    await thread.reply("yes")
    await thread.offered("Use it as my answer")
    await office.idle()
    assert len(agent.heard) == 1


async def test_words_that_slack_delivers_late_answer_nothing(office, slack, agent):
    thread, task = await office.request()
    task.ask("This drops the table. Proceed?")
    card = await thread.sees("Proceed?")
    await office.idle()
    typed = f"{float(card['ts']) - 0.001:.6f}"
    event = {"type": "message", "user": REQUESTER, "channel": thread.channel, "thread_ts": thread.root}
    await slack.deliver("events_api", {"type": "event_callback", "event": event | {"ts": typed, "text": "yes"}})
    await thread.sees("written before the question appeared")
    assert len(agent.heard) == 1


async def test_a_reply_to_a_card_whose_response_was_lost_is_the_answer(office, slack, agent):
    thread, task = await office.request()
    slack.fail("chat.postMessage", "drop")
    task.ask("Which city?")
    await thread.sees("Which city?")
    await thread.reply("Busan")
    assert words((await agent.next())[1]) == "Busan"


async def test_an_answer_in_words_needs_the_approvers_sign_off(closed_office, slack, agent):
    await closed_office.start(policies=TWO)
    thread, task = await closed_office.request()
    task.ask("Shall I refund?")
    await thread.sees("sent once it is approved")
    await thread.reply("sure")
    await thread.press("Reject", LEAD)
    await slack.until(lambda: len([text for text in thread.texts if "helper asks\n" in text]) == 2)
    await thread.reply("yes, go ahead")
    card = await thread.sees("yes, go ahead")
    assert "Shall I refund?" in shown(card)
    await slack.click(card, "Approve", LEAD)
    await closed_office.restart()
    await closed_office.idle()
    assert len(agent.heard) == 1
    await slack.click(card, "Approve", TEAMMATE)
    assert words((await agent.next())[1]) == "yes, go ahead"
    await thread.sees("Approved by @Lead, @Teammate")


@pytest.mark.parametrize(("rule", "schema"), [({"sign_off_answers": False}, None), ({}, {"type": "string"})])
async def test_a_marked_question_or_a_policy_key_leaves_the_answer_to_the_requester(closed_office, agent, rule, schema):
    await closed_office.start(policies=[TWO[0] | rule])
    thread, task = await closed_office.request()
    task.ask("Which city?", schema)
    await thread.sees("Which city?")
    await thread.reply("Busan")
    assert "Busan" in json.dumps((await agent.next())[1]["parts"])


@pytest.mark.parametrize("ending", ["stop", "expiry", "stop as it pauses"])
async def test_a_context_that_was_left_waiting_is_not_used_again(office, agent, ending):
    thread, task = await office.request()
    await office.attached()
    if ending == "stop as it pauses":
        task.streams.clear()
    interrupt(task, "Refund 40?")
    if ending != "stop as it pauses":
        await thread.offered("Approve")
    await (office.skip(4000) if ending == "expiry" else thread.reply("stop"))
    await thread.reply("never mind")
    assert "contextId" not in (await agent.next())[1]
    await thread.sees("starts a new one")


@pytest.mark.parametrize("schema", [None, APPROVAL])
async def test_a_draft_is_shown_with_its_prompt_and_covered_by_the_hash(office, schema):
    thread, task = await office.request()
    draft(task, "Dear customer")
    task.ask("Send this draft?", schema)
    assert "Dear customer" in shown(await thread.sees("Send this draft?"))
    assert "Dear customer" in str(query(office.home, "bot", "SELECT prompt FROM prompts"))


async def test_a_draft_is_shown_with_a_failure(office):
    thread, task = await office.request()
    draft(task, "Dear customer")
    task.move("failed", "The mail server is down.")
    assert "Dear customer" in shown(await thread.sees("mail server is down"))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_sign_in_link_goes_to_the_requester_alone_and_the_result_arrives(office, slack, agent, restart):
    thread, task = await office.request("book the room")
    task.move("auth-required", f"Sign in at {LINK}")
    await told(slack, LINK)
    await thread.press("Show me how", TEAMMATE)
    await told(slack, "can decide this", TEAMMATE)
    if restart:
        await office.restart()
    task.finish("Booked.")
    await thread.sees("Booked.")
    await office.idle()
    assert len(agent.heard) == 1
    stored = [query(office.home, "bot", f"SELECT * FROM {table}") for table in ("timeline", "prompts")]
    assert "abc123" not in str((thread.posts, slack.private(TEAMMATE), stored))


async def test_an_agent_that_waits_to_be_told_of_a_sign_in_is_told_on_the_same_task(office, agent):
    thread, task = await office.request("book the room")
    task.move("auth-required", f"Sign in at {LINK}")
    await thread.press("I have signed in")
    assert (await agent.next())[0] is task
    task.finish("Booked.")
    await thread.sees("Booked.")


async def test_a_sign_in_that_expires_cancels_the_task(office):
    thread, task = await office.request("book the room")
    task.move("auth-required", f"Sign in at {LINK}")
    await thread.offered("I have signed in")
    await office.skip(10**6)
    await eventually(lambda: task.state == "canceled")
