"""Requests that need no approval, on every framework."""

import pytest

from tests.frameworks.model import Reply, call
from tests.frameworks.running import FRAMEWORKS, PASSWORD
from tests.frameworks.watching import PREVIEW, at_rest, ends_with, exposed
from tests.support.conversation import Conversation
from threadesk.adapters.playground import buttons

STORY = "The parcel left Busan on Monday, crossed the sea in a storm, and reached the depot two days late."

# With `to_a2a`'s own settings, ADK asks its model for the whole answer at once.
NOT_STREAMING = {"adk"}


async def test_a_plain_answer(office, slack, model):
    model.will("The total is 42.")
    thread = await Conversation.begin(slack, "what is the total?")
    await thread.sees("42", seconds=120)  # ADK imports its model client during its first request
    await ends_with(thread, "The total is 42.")
    assert thread.texts == ["The total is 42."]
    assert "what is the total?" in model.read("user")
    assert len(model.requests) == 1


async def test_a_streamed_answer_is_previewed_and_then_stands_alone(office, slack, model, agent):
    last_word = model.new_hold()
    model.will(Reply(STORY, seconds=3, hold=last_word))
    thread = await Conversation.begin(slack, "where is my parcel?")
    if agent.name in NOT_STREAMING:
        await slack.until(lambda: slack.status(thread.channel, thread.root) == "processing")
        assert thread.texts == []
    else:
        await thread.sees(STORY.removesuffix(" late."))
        [preview] = thread.texts
        assert PREVIEW in preview
        assert preview.count("Busan") == 1
    last_word.set()
    await ends_with(thread, STORY)
    assert thread.texts == [STORY]


async def test_a_tools_result_and_the_models_thoughts_stay_private(office, slack, model):
    model.will(
        Reply(thought="Hmm, zebra first.", calls=[("lookup", {"order": 21})]),
        Reply("Order 21 has been shipped.", thought="So, giraffe next.", seconds=2.5),
    )
    thread = await Conversation.begin(slack, "where is order 21?")
    await ends_with(thread, "Order 21 has been shipped.")
    assert thread.texts == ["Order 21 has been shipped."]
    assert PASSWORD in model.read("tool")
    assert [secret for secret in (PASSWORD, "zebra", "giraffe") if exposed(office, secret)] == []


async def test_a_think_block_stays_private(office, slack, model):
    model.will(Reply("<think>Is the zebra involved? I doubt it very much.</think>\n\nIt ships today.", seconds=2.5))
    thread = await Conversation.begin(slack, "when does it ship?")
    await ends_with(thread, "It ships today.")
    assert not exposed(office, "zebra")


async def test_words_before_a_tool_call_do_not_spoil_the_answer(office, slack, model):
    model.will(Reply("Let me look.", calls=[("lookup", {"order": 21})]), "It has been shipped.")
    thread = await Conversation.begin(slack, "where is order 21?")
    await thread.sees("It has been shipped.")
    said = "\n".join(await at_rest(thread))
    assert said.endswith("It has been shipped.")
    assert said.count("It has been shipped.") == 1
    assert said.count("Let me look.") <= 1


async def test_a_second_turn_remembers_the_first(office, slack, model):
    model.will("Noted, Mina.", "You are called Mina.")
    thread = await Conversation.begin(slack, "my name is Mina")
    await ends_with(thread, "Noted, Mina.")
    await thread.reply("what am I called?")
    await ends_with(thread, "You are called Mina.")
    assert thread.texts == ["Noted, Mina.", "You are called Mina."]
    assert "my name is Mina" in model.read("user")
    assert "what am I called?" in model.read("user")
    assert "Noted, Mina." in model.read("assistant")


async def test_a_mention_under_an_alert_brings_both(office, slack, model):
    model.will("The logs filled it.")
    channel = slack.add_channel()
    alert = await slack.bot_says(channel, "Disk on db1 is 97% full")
    thread = Conversation(slack, channel, alert["ts"])
    await thread.reply("@threadesk find out why")
    await ends_with(thread, "The logs filled it.")
    assert "Disk on db1 is 97% full" in model.read("user")
    assert "find out why" in model.read("user")


@pytest.mark.parametrize("name", ["notes.txt", "orders.csv"])
async def test_an_attachment_reaches_the_model(office, slack, model, name):
    model.will("It lists one order.")
    thread = await Conversation.begin(slack, "sum this up", files={name: "order,city\n21,부산\n".encode()})
    await ends_with(thread, "It lists one order.")
    assert "sum this up" in model.read("user")
    assert "21,부산" in model.read("user")


async def test_a_failure_is_reported_and_can_be_retried(office, slack, model):
    model.will(Reply(status=400), "The total is 42.")
    thread = await Conversation.begin(slack, "what is the total?")
    failure = await thread.sees("could not finish")
    assert buttons(failure) == ["Retry"]
    await thread.press("Retry")
    await ends_with(thread, "The total is 42.")


async def stopped_midway(slack, model, last_word):
    """A thread that was stopped while the model held back its last word."""
    model.will(Reply(STORY, hold=last_word), "The total is 42.")
    thread = await Conversation.begin(slack, "where is my parcel?")
    await slack.until(lambda: model.requests and slack.status(thread.channel, thread.root) == "processing")
    await slack.press_stop(thread.channel, thread.root)
    await thread.sees("Stopped by")
    await at_rest(thread)
    return thread


@pytest.mark.frameworks("pydantic-ai")
async def test_stop_where_the_server_cannot_cancel(office, slack, model):
    """fasta2a answers a cancel only once the task has run to its end."""
    last_word = model.new_hold()
    thread = await stopped_midway(slack, model, last_word)
    last_word.set()
    await office.idle()
    await thread.reply("what is the total?")
    await ends_with(thread, "The total is 42.")
    assert thread.texts[1:-1] == [f"shop had already finished:\n{STORY}"]


@pytest.mark.frameworks(*(name for name in FRAMEWORKS if name != "pydantic-ai"))
async def test_stop_ends_the_run_and_leaves_the_thread_usable(office, slack, model, agent):
    last_word = model.new_hold()
    thread = await stopped_midway(slack, model, last_word)
    await office.idle()
    last_word.set()
    await thread.reply("what is the total?")
    await ends_with(thread, "The total is 42.")
    _, *notices, _ = thread.texts
    if agent.name == "kagent":  # its executor has no cancel
        assert notices == ["shop did not confirm the cancellation, so its work may go on."]
    else:
        assert notices == []


@pytest.mark.frameworks("agno", "pydantic-ai")
@pytest.mark.parametrize(
    ("asked", "sentence"),
    [
        ("refund order 21", "shop wanted approval for refund, but"),
        ("21번 주문을 환불해 주세요", "refund 실행에 승인이"),
    ],
    ids=["en", "ko"],
)
async def test_a_guarded_tool_does_not_run_where_the_server_cannot_pause(office, slack, model, agent, asked, sentence):
    model.will(call("refund", order=21, amount=30), "The total is 42.")
    thread = await Conversation.begin(slack, asked)
    await thread.sees(sentence)
    [said] = await at_rest(thread)
    assert "docs/callers.md" in said
    assert "{" not in said
    assert not buttons(thread.posts[0])

    await thread.reply("what is the total?")
    await thread.sees("The total is 42.")
    assert agent.refunds == []
