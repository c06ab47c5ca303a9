"""chat.update has a rate of its own."""

import pytest

from tests.support.conversation import eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.core import dispatcher
from threadesk.bot.slack.store import SlackStore


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(dispatcher, "SOON", 0.02)


async def posted(slack, thread, words):
    return await slack.until(lambda: next((post for post in thread.posts if words in shown(post)), None))


async def finished_behind_a_limit(office, slack, agent):
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    card = await posted(slack, thread, "Deploy?")
    slack.fail("chat.update", "429", retry_after=600)
    agent.react = lambda task, _: task.finish("deployed")
    await slack.click(card, "Approve")
    await posted(slack, thread, "deployed")
    await office.idle()
    assert "Approve" in buttons(card)
    return thread, card


async def test_a_result_passes_its_card_which_catches_up_even_after_a_restart(office, slack, agent):
    thread, card = await finished_behind_a_limit(office, slack, agent)
    await office.restart()
    await slack.until(lambda: "Approved by" in shown(card))

    async def nothing_owed():
        return not await SlackStore(office.database).unflushed_threads()

    await eventually(nothing_owed)
    assert len(thread.posts) == 2


async def test_a_card_that_cannot_be_changed_by_then_is_posted_anew_once(office, slack, agent):
    thread, _ = await finished_behind_a_limit(office, slack, agent)
    slack.fail("chat.update", "edit_window_closed", times=5)
    slack.fail("chat.postMessage", "drop")
    await office.restart()

    async def nothing_owed():
        return not await SlackStore(office.database).unflushed_threads()

    await eventually(nothing_owed)
    assert ["Approved by" in shown(post) for post in thread.posts] == [False, False, True]


async def test_a_card_catches_up_when_the_limit_ends(office, slack):
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    card = await posted(slack, thread, "Deploy?")
    slack.fail("chat.update", "429")
    await slack.click(card, "Approve")
    await slack.until(lambda: "Approved by" in shown(card))
    assert [method for method, _ in slack.calls].count("chat.update") == 2


async def test_a_result_does_not_wait_for_progress_to_be_updated(office, slack):
    thread, task = await office.request()
    task.move("working", "step one")
    await posted(slack, thread, "step one")
    slack.fail("chat.update", "429", retry_after=600)
    task.move("working", "step two")
    await slack.until(lambda: any(method == "chat.update" for method, _ in slack.calls))
    task.finish("all done")
    await posted(slack, thread, "all done")
    assert not [post for post in thread.posts if "step two" in shown(post)]
