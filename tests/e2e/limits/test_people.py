import asyncio

import pytest

from tests.e2e.limits.inputs import mention
from tests.support.conversation import REQUESTER, TEAMMATE, Conversation, told
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.core.runs.limits import REFUSALS_PER_MINUTE
from threadesk.bot.model.errors import OverLimit
from threadesk.bot.model.requests import Place, Request


async def run_count(office):
    return len(await office.database.all("SELECT id FROM runs"))


async def test_at_both_limits_a_person_can_still_answer_decide_retry_and_stop(closed_office, slack, agent):
    await closed_office.start(limits={"open_runs": 1, "requests_per_minute": 1})
    thread, task = await closed_office.request()
    await Conversation.begin(slack, "하나 더")
    await told(slack, "분당 1건")
    task.ask("Which?")
    await thread.sees("Which?")
    await thread.reply("this one")
    await agent.next()
    task.ask("Deploy?", APPROVAL)
    await thread.press("Approve")
    await agent.next()
    task.move("failed")
    await thread.press("Retry")
    await agent.next()
    await thread.reply("stop")
    await thread.sees("Stopped by")
    await closed_office.request(user=TEAMMATE)
    assert (len(slack.private()), await run_count(closed_office)) == (1, 3)


async def test_open_runs_outlast_a_restart_and_an_ended_one_makes_room(closed_office, slack):
    await closed_office.start(limits={"open_runs": 2})
    (thread, _), _ = await closed_office.request(), await closed_office.request()
    await closed_office.restart()
    await slack.slash(thread.channel, "/desk a third")
    await told(slack, "limit of 2 open requests")
    await thread.reply("stop")
    await closed_office.request()
    assert len(await closed_office.desk.queries.open_runs(REQUESTER)) == 2


async def test_a_redelivery_neither_counts_nor_overturns_a_refusal(closed_office, slack):
    await closed_office.start(limits={"requests_per_minute": 2})
    events = [await mention(slack, slack.add_channel(), "go") for _ in range(4)]
    for number in (0, 0, 0, 1, 2, 2):
        await slack.deliver("events_api", events[number])
    await told(slack, "2 new requests a minute")
    assert await run_count(closed_office) == 2
    async with closed_office.database.transaction() as transaction:
        await transaction.run("UPDATE tallies SET since = since - 60")
    for event in events[2:]:
        await slack.deliver("events_api", event)
    assert (await run_count(closed_office), len(slack.private())) == (3, 1)


@pytest.mark.parametrize("limit", ["open_runs", "requests_per_minute"])
async def test_racing_requests_never_pass_a_limit(closed_office, limit):
    await closed_office.start(limits={limit: 7})
    request = Request(user=REQUESTER, text="go")
    heard = (closed_office.desk.receive(str(n), Place("local", "local", str(n)), request) for n in range(30))
    results = await asyncio.gather(*heard, return_exceptions=True)
    assert (sum(isinstance(each, OverLimit) for each in results), await run_count(closed_office)) == (23, 7)


async def test_a_full_queue_refuses_a_reply_but_not_a_stop(closed_office, slack):
    await closed_office.start(limits={"queued_replies": 2})
    thread, _ = await closed_office.request()
    for number in range(REFUSALS_PER_MINUTE + 5):
        await thread.reply(f"also {number}")
    await thread.reply("stop")
    await thread.sees("now not sent: 2")
    await told(slack, "2 replies waiting")
    await slack.until(lambda: len(slack.private()) >= REFUSALS_PER_MINUTE)
    assert len(slack.private()) == REFUSALS_PER_MINUTE


async def test_a_long_request_is_refused_on_every_console(closed_office, slack, local):
    await closed_office.start(limits={"request_characters": 5})
    await Conversation.begin(slack, "123456")
    await told(slack, "6 characters, and the limit is 5")
    await slack.slash(slack.add_channel(), "/desk schedule add hourly 1234567")
    await told(slack, "7 characters")
    for text, expected, words in [("123456", 409, "한도(5자)"), ("x" * (4 << 20), 413, "한도(4 MiB)")]:
        status, body = await local("messages?language=ko", {"key": "first-key", "text": text})
        assert (status, words in body["error"]) == (expected, True)
    assert (await local("messages", {"key": "first-key", "text": "12345"}))[0] == 200
