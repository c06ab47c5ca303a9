import pytest

from tests.support.conversation import LEAD, REQUESTER, TEAMMATE
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons, shown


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
