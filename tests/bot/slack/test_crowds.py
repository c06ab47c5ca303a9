import asyncio

from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import shown
from threadesk.bot.core import dispatcher
from threadesk.bot.slack.client import pacing


async def test_the_lowest_rank_posts_first_and_a_cancelled_post_takes_no_turn(monkeypatch):
    monkeypatch.setattr(pacing, "INTERVAL", 0.01)
    pacer, order = pacing.Pacer(), []
    pacer.hold(pacing.POST, "C1", 0.01)

    async def post(rank):
        await pacer.turn(pacing.POST, "C1", rank)
        order.append(rank)

    posts = [asyncio.create_task(post(rank)) for rank in (5, 3, 4, 1, 2)]
    await asyncio.sleep(0)
    posts[1].cancel()
    await asyncio.wait(posts)
    assert order == [1, 2, 4, 5]


async def test_a_crowded_channel_gets_verdicts_and_cards_but_no_progress(office, slack, monkeypatch):
    monkeypatch.setattr(pacing, "INTERVAL", 0.02)
    monkeypatch.setattr(dispatcher, "SOON", 0.02)
    channel = slack.add_channel()
    requests = [await office.request(channel=channel) for _ in range(2 * pacing.BURST)]
    for _, task in requests:
        task.move("working", "thinking")
    await asyncio.sleep(0.3)
    assert not [post for thread, _ in requests for post in thread.posts]
    for thread, task in requests:  # before any run pauses, since a channel that has emptied may show progress
        task.verdict("fine", 1, True)
        await thread.sees("fine")
    for _, task in requests:
        task.ask("Deploy?", APPROVAL)
    await office.idle()
    assert [len(thread.posts) for thread, _ in requests] == [2] * len(requests)
    assert not [message for message in slack.messages(channel) if "thinking" in shown(message)]
