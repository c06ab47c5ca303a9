import pytest

from tests.bot.slack.test_home import home
from tests.e2e.operations.probing import get, scrape
from tests.support.conversation import REQUESTER, eventually
from tests.support.ports import free_port
from tests.support.screen import script
from threadesk.adapters.playground import shown
from threadesk.bot.core import dispatcher
from threadesk.bot.slack.outbox import parking, posting


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(dispatcher, "SOON", 0.01)
    monkeypatch.setattr(parking, "LOOK", 0.05)
    monkeypatch.setattr(posting, "SETTLE", 0)


def posts_to(slack, channel):
    return [
        args["text"] for method, args in slack.calls if (method, args.get("channel")) == ("chat.postMessage", channel)
    ]


async def park(office, slack):
    """A run that has ended with three posts waiting."""
    thread, task = await office.request("ship it")
    slack.fail("chat.postMessage", "is_archived", 1000, thread.channel)
    task.verdict("one", 1, False)
    await slack.until(lambda: posts_to(slack, REQUESTER))
    task.verdict("two", 2, True)
    task.finish("three")
    await eventually(lambda: office._none("runs WHERE ended IS NULL"))
    return thread


async def delivered(office, thread):
    await office.idle()
    assert [text.split()[-1] for text in thread.texts] == ["one", "two", "three"]
    assert await office._none("threads WHERE parked IS NOT NULL")


async def test_parked_posts_cost_nothing_block_nothing_are_shown_and_come_after_a_reply(closed_office, slack):
    office, metrics = closed_office, free_port()
    office.env = {"THREADESK_METRICS_PORT": str(metrics)}
    await office.start()
    thread = await park(office, slack)
    await office.restart()
    slack.fail("chat.postMessage", "429", channel=(elsewhere := slack.add_channel()), retry_after=0)
    other, task = await office.request(channel=elsewhere)
    task.ask("Which?")
    await other.sees("Which?")

    await home(slack, REQUESTER, "posts are waiting (is_archived)")
    await slack.slash(elsewhere, "/desk status")
    status = shown((await slack.until(slack.private))[-1])
    assert "could not deliver: 1" in status
    assert "is_archived" in status
    env = {"THREADESK_HOME": str(office.home)}
    _, listed, _ = await script(office.home, "runs", env=env)
    assert listed.count("is_archived") == 1
    figures = await scrape(metrics)
    assert (figures["threads_parked"], figures["open_runs waiting"], figures["open_runs working"]) == (1, 1, 0)
    assert figures["slack_calls_total chat.postMessage"] > figures["slack_rate_limited_total chat.postMessage"] > 0
    assert (await get(office.port, "/metrics"))[0] == 404
    [told] = posts_to(slack, REQUESTER)
    assert "ship it" in told
    assert len(posts_to(slack, thread.channel)) == 1

    slack.api.faults.clear()
    await thread.reply("it is open again", user="UTEAMMATE")
    await delivered(office, thread)
    assert (await scrape(metrics))["threads_parked"] == 0


async def test_the_slow_retry_outlives_a_restart_and_tells_nobody_twice(office, slack, monkeypatch):
    monkeypatch.setattr(parking, "FIRST_RETRY", 0.1)
    thread = await park(office, slack)
    await slack.until(lambda: len(posts_to(slack, thread.channel)) > 1)
    await office.stop()
    slack.api.faults.clear()
    await office.start()
    await delivered(office, thread)
    assert len(posts_to(slack, REQUESTER)) == 1


async def test_a_post_whose_response_was_lost_is_not_repeated_after_parking(office, slack):
    thread, task = await office.request()
    slack.fail("chat.postMessage", "drop", channel=thread.channel)
    slack.fail("conversations.replies", "not_in_channel")
    task.finish("only once")
    await slack.until(lambda: posts_to(slack, REQUESTER))
    await thread.reply("invited it again", user="UTEAMMATE")
    await office.idle()
    assert thread.texts == ["only once"]
