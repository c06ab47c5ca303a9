"""`auth-required` is a pause, from which the agent carries on by itself."""

import asyncio

import pytest

from tests.adapters.a2a.wire.talking import CUT, canned, chunk, request, settled, snapshot, status
from threadesk.adapters.a2a import signing_in
from threadesk.adapters.a2a.reading import result

WAITING = snapshot("auth-required") | {"status": {"state": "auth-required", "timestamp": "1"}}
WAITING_AGAIN = snapshot("auth-required") | {"status": {"state": "auth-required", "timestamp": "2"}}
DONE = snapshot("completed", "booked")


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(signing_in, "_FIRST_POLL_SECONDS", 0.001)


async def test_following_passes_over_the_answered_sign_in(connect):
    async with canned({"tasks/get": [WAITING, WAITING, DONE]}) as agent:
        states = [task.state async for task in connect(agent.url).follow("t", answering="@1")]
    assert states == ["completed"]


async def test_sending_passes_over_the_answered_sign_in(connect):
    async with canned({"message/stream": [[WAITING, DONE]]}) as agent:
        task = await settled(connect(agent.url).send(request(task_id="t"), answering="@1"))
    assert result(task) == "booked"


@pytest.mark.parametrize("change", [DONE, snapshot("working"), WAITING_AGAIN, -32001])
async def test_the_wait_outlasts_failures_and_ends_at_any_change(connect, change):
    async with canned({"tasks/get": [WAITING, CUT, CUT, CUT, -32603, WAITING, change]}) as agent:
        await asyncio.wait_for(connect(agent.url, patience_seconds=0.01).wait_for_change("t", "@1"), 10)
    assert len(agent.calls) == 7


async def test_the_wait_subscribes_to_an_agent_without_get(connect):
    async with canned({"tasks/resubscribe": [[WAITING, chunk("a"), CUT], [chunk("a")], [status("working")]]}) as agent:
        await asyncio.wait_for(connect(agent.url).wait_for_change("t", "@1"), 10)
    assert agent.calls.count("tasks/resubscribe") == 3
