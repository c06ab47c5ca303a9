"""Cut streams, lost responses and reused task ids."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.adapters.a2a.wire.talking import CUT, canned, chunk, request, settled, snapshot, status
from threadesk.adapters.a2a.errors import Unclear
from threadesk.adapters.a2a.reading import result
from threadesk.adapters.a2a.types import THREADESK, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.bot.core.driver.progress import NewMessages

EVENTS = [status("working"), chunk("ha", append=False), chunk("ha"), chunk("ha"), chunk("!"), status("completed")]
NUMBERED = list(enumerate(EVENTS, 1))
VERDICT = {THREADESK: {"kind": "verdict"}}


@pytest.mark.parametrize("cut", range(1, len(EVENTS)))
@pytest.mark.parametrize("get", [snapshot("completed"), -32601], ids=["get omits artifacts", "no get"])
@pytest.mark.parametrize("style", ["resumes", "replays", "replays with no ids"])
async def test_a_cut_stream_loses_and_doubles_nothing(connect, style, get, cut):
    events = EVENTS if "no ids" in style else NUMBERED
    rest = events[cut:] if style == "resumes" else events
    replies = {"message/stream": [[*events[:cut], CUT]], "tasks/resubscribe": [rest], "tasks/get": [get]}
    async with canned(replies) as agent:
        task = await settled(connect(agent.url).send(request()))
    assert (result(task), task.gaps, agent.calls.count("message/stream")) == ("hahaha!", set(), 1)


@pytest.mark.parametrize(("kept", "text", "gaps"), [(["a"], "a", set()), ([], "ha", {"a"})])
async def test_a_task_that_ended_during_the_cut(connect, kept, text, gaps):
    replies = {"message/stream": [[*EVENTS[:2], CUT]], "tasks/get": [snapshot("completed", *kept)]}
    async with canned(replies | {"tasks/resubscribe": [-32004]}) as agent:
        task = await settled(connect(agent.url).send(request()))
    assert (result(task), task.gaps) == (text, gaps)


async def test_a_task_is_followed_without_get(connect):
    async with canned({"tasks/resubscribe": [[*EVENTS[:2], CUT], EVENTS]}) as agent:
        assert result(await settled(connect(agent.url).follow("t"))) == "hahaha!"


@given(st.lists(st.text(), min_size=1))
def test_chunks_join_to_one_text(texts):
    task = Task()
    for text in texts:
        decode.apply(task, chunk(text))
    assert [part.text for part in task.artifacts["a"].parts] == ["".join(texts)]


async def test_a_settled_stream_leaves_its_connection_for_the_next(connect):
    async with canned({"message/stream": [EVENTS]}) as agent:
        peer, left = connect(agent.url), asyncio.Event()
        agent.before_end = left.wait
        await settled(peer.send(request()))
        left.set()
        async with asyncio.timeout(5):
            while peer._session.connector._acquired:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        await settled(peer.send(request()))
    assert (len(agent.ports), len(agent.calls)) == (1, 2)


@pytest.mark.parametrize("listed", [True, False])
async def test_a_lost_first_send_is_looked_up_and_never_repeated(connect, listed):
    message = request()
    done = snapshot("completed", "done", history=[{"messageId": message.id, "role": "user"}])
    pages = [{"tasks": [], "nextPageToken": "2"}, {"tasks": [done] if listed else []}]
    replies = {"SendStreamingMessage": [CUT], "ListTasks": pages, "GetTask": [done]}
    async with canned(replies, protocolVersion="1.0") as agent:
        sending = settled(connect(agent.url).send(message))
        if listed:
            assert result(await sending) == "done"
        else:
            with pytest.raises(Unclear):
                await sending
    assert agent.calls.count("SendStreamingMessage") == 1


async def test_a_lost_answer_counts_only_if_the_task_moved_on(connect):
    replies = {"message/stream": [CUT], "tasks/get": [snapshot("input-required"), snapshot("completed", "done")]}
    async with canned(replies) as agent:
        peer = connect(agent.url)
        with pytest.raises(Unclear):
            await settled(peer.send(request(task_id="t"), answering="@"))
        assert result(await settled(peer.send(request(task_id="t"), answering="@"))) == "done"


@pytest.mark.parametrize("streaming", [True, False])
async def test_a_reused_task_gives_only_the_new_answer(connect, streaming):
    first = snapshot("completed", "one") | {"status": {"state": "completed", "timestamp": "1"}}
    second = snapshot("completed", "one", "two")
    replies = {"message/stream": [[first], [first, second]], "message/send": [first], "tasks/get": [first, second]}
    async with canned(replies, capabilities={"streaming": streaming}) as agent:
        peer = connect(agent.url)
        assert [result(await settled(peer.send(request(context_id="c")))) for _ in range(2)] == ["one", "two"]


def verdict(number):
    return {"messageId": f"v{number}", "role": "agent", "parts": [{"text": str(number)}], "metadata": VERDICT}


def verdict_event(number, state="working"):
    return status(state) | {"status": {"state": state, "message": verdict(number)}}


@pytest.mark.parametrize("rest", [[verdict_event(3), status("completed")], [verdict_event(3, "completed")]])
async def test_verdicts_keep_their_order_when_a_subscription_opens_with_no_snapshot(connect, rest):
    history = [verdict(number) for number in (1, 2, 3)]
    replies = {
        "message/stream": [[verdict_event(1), CUT]],
        "tasks/resubscribe": [rest],
        "tasks/get": [snapshot("completed", "done", history=history)],
    }
    unseen = NewMessages()
    async with canned(replies) as agent:
        shown = [said.text async for task in connect(agent.url).send(request()) for said in unseen.of(task)]
    assert shown == ["1", "2", "3"]


@pytest.mark.parametrize("resubscribed", [False, True])
async def test_a_stream_that_closes_after_a_message_has_ended_its_task(connect, resubscribed):
    events = [snapshot("working"), {"kind": "message", "messageId": "m", "role": "agent", "parts": [{"text": "done"}]}]
    first = [events[0], CUT] if resubscribed else events
    replies = {"message/stream": [first], "tasks/resubscribe": [events], "tasks/get": [snapshot("working")]}
    async with canned(replies) as agent:
        task = await settled(connect(agent.url).send(request()))
    assert (task.state, result(task)) == ("completed", "done")
