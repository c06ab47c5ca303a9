import logging

import pytest

from tests.support.conversation import Conversation
from tests.support.daiops import Daiops
from tests.support.databases import everything_stored

SECRET = "s3cr3t-value-0042"


@pytest.fixture
async def service():
    async with Daiops() as running:
        yield running


@pytest.fixture
async def office(closed_office, service):
    closed_office.env = {"THREADESK_AGENT_URL": service.card_url, "THREADESK_AGENT_TOKEN": service.key}
    await closed_office.start(windows={"response_seconds": 30})
    return closed_office


@pytest.mark.parametrize(("label", "ending"), [("Approve", "(allowed)"), ("Reject", "(denied)")])
async def test_an_approval_survives_a_restart_and_the_context_is_reused(office, slack, service, label, ending):
    thread = await Conversation.begin(slack, "approval please")
    await thread.offered(label)
    await office.restart()
    await thread.press(label)
    await thread.sees(ending)
    await thread.reply("and a report")
    await thread.sees("Answer to: and a report")
    assert (len(service.answers), len(service.sessions)) == (1, 1)
    assert any("the report" in text for text in thread.texts)
    assert list(service.sent[0]) == ["message"]


async def test_a_secret_reaches_the_agent_and_nothing_else(office, slack, service, caplog):
    caplog.set_level(logging.INFO)
    thread = await Conversation.begin(slack, "needs a secret")
    await thread.offered("Enter secret")
    await thread.reply("typed-in-the-wrong-place")
    await thread.sees("did not keep that reply")
    await thread.press("Enter secret")
    await slack.until(slack.modal)
    await slack.submit({"secret": SECRET})
    await thread.sees("(secret provided)")
    await thread.sees("Provided by @Requester")
    assert service.answers == [{"action": "provide", "value": SECRET}]
    stored = everything_stored(office.home, "bot")
    assert b"needs a secret" in stored
    assert b"typed-in-the-wrong-place" not in stored
    assert SECRET not in f"{stored}{slack.calls}{caplog.text}"


async def test_a_repeated_secret_is_masked_by_a_process_that_never_held_it(office, slack, service):
    thread = await Conversation.begin(slack, "needs a secret, blab")
    await thread.press("Enter secret")
    await slack.until(slack.modal)
    await slack.submit({"secret": SECRET})
    await thread.sees("Provided by")
    await office.restart()
    service.release.set()
    await thread.sees("It was ••••.")
    await thread.sees("KEY=••••")
    assert SECRET not in f"{everything_stored(office.home, 'bot')}{slack.calls}"


async def test_a_secret_can_be_skipped(office, slack):
    thread = await Conversation.begin(slack, "needs a secret")
    await thread.press("Skip")
    await thread.sees("(secret skipped)")


async def test_a_secret_that_was_not_sent_before_a_restart_is_asked_for_again(office, slack, service):
    thread = await Conversation.begin(slack, "needs a secret, elsewhere")
    await thread.press("Enter secret")
    await slack.until(slack.modal)
    await slack.submit({"secret": SECRET})
    await thread.offered("Retry")
    await office.restart()
    await thread.press("Retry")
    await thread.sees("Please enter it again")
    await thread.offered("Enter secret")
    assert service.strays == []


async def test_a_late_answer_is_delivered(office, slack, service):
    await office.restart(windows={"response_seconds": 0.2})
    thread = await Conversation.begin(slack, "slow one")
    await thread.sees("Still working")
    service.release.set()
    await thread.sees("Answer to: slow one")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("on leave", "owner must bring it back"),
        ("asleep", "set not to wake"),
        ("waking", "Answer to"),
        ("limited", "Answer to"),
    ],
)
async def test_each_error_has_its_advice_or_retry(office, slack, words, shown):
    await (await Conversation.begin(slack, words)).sees(shown)


async def test_a_decision_that_comes_too_late_closes_the_card_and_the_answer_arrives(office, slack, service):
    service.approval_seconds = 0.01
    thread = await Conversation.begin(slack, "approval please")
    await thread.offered("Approve")
    [session] = service.sessions.values()
    await session.run
    await thread.press("Approve")
    await thread.sees("(denied)")
    await thread.reply("and then")
    await thread.sees("Answer to: and then")
    assert (service.answers, len(service.sessions)) == ([], 1)
    assert not any("Approved by" in text for text in thread.texts)
