import pytest

from tests.support.conversation import TEAMMATE

THREADESK = "urn:threadesk:a2a:v1"
NONE = {"calls": 0, "tokens": 0, "cost": 0}


def left(message):
    return {(limit["scope"], limit["meter"]): limit["left"] for limit in message["metadata"][THREADESK]["limits"]}


@pytest.fixture
async def office(closed_office, agent):
    agent.extensions = [THREADESK]
    await closed_office.start(budgets={"per_person": NONE | {"calls": 3}, "per_channel": NONE | {"tokens": 1000}})
    return closed_office


async def test_what_is_left_goes_with_each_request_and_survives_a_restart(office, agent):
    thread, task = await office.request()
    task.spend(calls=2, tokens=300, cost=0.1)
    await office.attached()
    await office.restart()  # the same report is heard again
    task.finish("done")
    await thread.sees("done")
    await office.request(channel=thread.channel)
    await office.request(channel=thread.channel, user=TEAMMATE)
    assert [left(message) for message in agent.heard] == [
        {("person", "calls"): 3, ("channel", "tokens"): 1000},
        {("person", "calls"): 1, ("channel", "tokens"): 700},
        {("person", "calls"): 3, ("channel", "tokens"): 700},
    ]
    assert thread.texts == ["done"]


async def test_runs_side_by_side_cannot_each_spend_the_whole_allowance(office):
    (first, one), (second, other) = await office.request(), await office.request()
    one.spend(calls=3)
    one.finish("done")
    await first.sees("done")
    other.spend(calls=1)
    await second.sees("your daily cap on model calls (3)")
    await office.idle()
    assert other.state == "canceled"
