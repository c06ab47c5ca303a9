"""A stop holds whatever order its messages arrive in, and a stopped run no longer counts as working."""

import pytest

from tests.support.conversation import REQUESTER, TEAMMATE, Conversation
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Place, Request


@pytest.fixture
async def post(office, slack):
    """A thread under a post that the bot has not been given as a request."""
    channel = slack.add_channel()
    return Conversation(slack, channel, (await slack.say(channel, "deploy it"))["ts"])


async def deliver(office, thread, typed_at):
    request = Request(user=REQUESTER, text="deploy it", typed_at=typed_at)
    return await office.desk.receive(f"late:{typed_at}", Place("slack", thread.channel, thread.root), request)


@pytest.mark.parametrize("words", ["stop", "@threadesk stop"])
async def test_a_mention_that_arrives_after_its_own_stop_is_stopped(office, post, agent, words):
    await post.reply(words)
    run = await deliver(office, post, float(post.root))
    await post.sees("Stopped by @Requester")
    await office.idle()
    assert (run.state, agent.heard) == ("canceled", [])


async def test_a_stop_holds_neither_for_a_later_request_nor_for_another_person(office, post, agent):
    await post.reply("stop", user=TEAMMATE)
    await deliver(office, post, float(post.root))
    await agent.next()
    await post.reply("stop")
    await post.sees("Stopped by")
    await post.reply("@threadesk again")
    assert (await agent.next())[1]["parts"][0]["text"] == "again"
    with pytest.raises(Refusal, match="overtaken_by_stop"):
        await deliver(office, post, float(post.root) + 1e-6)


async def test_cancels_that_cannot_be_delivered_do_not_crowd_a_channel(office, slack, agent):
    channel = slack.add_channel()
    for _ in range(6):
        await office.request(channel=channel)
    await office.attached()
    queries = office.desk.queries
    assert await queries.has_more_working_than(5, channel)
    await agent.stop()
    for run in await queries.open_runs(REQUESTER):
        await office.desk.stop(run.id, REQUESTER)
    assert len(await queries.runs_to_drive("slack")) == 6
    assert not await queries.has_more_working_than(0, channel)
