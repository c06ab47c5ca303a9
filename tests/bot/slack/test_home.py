import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown
from threadesk.bot.slack.client import people


async def home(slack, user, words):
    await slack.open_home(user)
    return await slack.until(lambda: (view := slack.home(user)) and words in shown(view) and view)


@pytest.fixture
async def pending(closed_office, slack):
    slack.groups["SAPPROVERS"] = {LEAD}
    await closed_office.start(policies=[{"approvers": ["SAPPROVERS"]}])
    thread, task = await closed_office.request("ship the release")
    task.spend(calls=2, tokens=1500, cost=0.01)
    return thread, task


async def test_what_waits_on_me_can_be_decided_there(pending, slack):
    thread, task = pending
    task.ask("Deploy v2?", APPROVAL)
    await thread.offered("Approve")
    assert "Deploy" not in shown(await home(slack, TEAMMATE, "Nothing waits on you"))
    await slack.click(await home(slack, LEAD, "Deploy v2?"), "Approve", LEAD)
    await thread.sees("Approved by @Lead")
    await slack.until(lambda: "Nothing waits on you" in shown(slack.home(LEAD)))


async def test_what_is_not_shown_whole_cannot_be_decided_there(pending, slack):
    thread, task = pending
    task.ask("step\n" * 1000, APPROVAL)
    await thread.offered("Approve")
    assert buttons(await home(slack, LEAD, "Too long to show here")) == []


async def test_it_shows_what_i_started_and_my_usage_in_my_language(pending, closed_office, slack):
    thread, task = pending
    task.finish("done")
    await thread.sees("done")
    assert "calls: 2 of 300\ntokens: 1,500 of 2,000,000" in shown(
        await home(slack, REQUESTER, "ship the release\ndone")
    )
    slack.locales[TEAMMATE] = "ko-KR"
    await home(slack, TEAMMATE, "나를 기다리는 요청")


@pytest.fixture
async def two_cards(pending, closed_office):
    second = await closed_office.request("pay the bill")
    for (thread, task), question in zip((pending, second), ("Deploy v2?", "Pay 9,000?"), strict=True):
        task.ask(question, APPROVAL)
        await thread.offered("Approve")


def position(view, words):
    return next(number for number, block in enumerate(view["blocks"]) if words in shown({"blocks": [block]}))


async def test_a_decided_card_keeps_its_place_so_a_double_click_approves_one(two_cards, agent, slack):
    before = await home(slack, LEAD, "Pay 9,000?")
    for _ in range(2):
        await slack.click(before, "Approve", LEAD)
    after = await slack.until(lambda: "Approved by @Lead" in shown(slack.home(LEAD)) and slack.home(LEAD))
    assert position(after, "Pay 9,000?") == position(before, "Pay 9,000?")
    assert buttons(after).count("Approve") == 1
    assert "⚠" not in shown(after)
    assert len(agent.heard) == 3
    await slack.click(after, "Refresh", LEAD)
    await slack.until(lambda: "Deploy v2?" not in shown(slack.home(LEAD)))


async def test_a_refusal_stands_in_place_of_the_buttons(two_cards, pending, slack):
    before = await home(slack, LEAD, "Pay 9,000?")
    thread, _ = pending
    await thread.reply("stop")
    await slack.click(before, "Approve", LEAD)
    after = await slack.until(lambda: "⚠" in shown(slack.home(LEAD)) and slack.home(LEAD))
    assert position(after, "Deploy v2?") < position(after, "⚠") < position(after, "Pay 9,000?")
    assert buttons(after).count("Approve") == 1


async def test_it_says_when_it_cannot_tell(closed_office, slack, monkeypatch):
    monkeypatch.setattr(people, "GROUP_SECONDS", 0)
    await closed_office.start(policies=[{"approvers": ["SAPPROVERS"]}])
    thread, task = await closed_office.request()
    task.ask("Deploy v2?", APPROVAL)
    await thread.offered("Approve")
    slack.fail("usergroups.users.list", "500", times=99)
    assert "Nothing waits" not in shown(await home(slack, LEAD, "I cannot tell"))
