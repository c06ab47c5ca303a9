"""Runs get through outages, silence and lost responses by themselves, and nothing is done twice."""

import asyncio

import aiohttp
import pytest

from tests.support.conversation import Conversation, eventually
from tests.support.payer import Payer
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import Message, Part
from threadesk.adapters.playground import buttons
from threadesk.config.peers import PeerConfig

PATIENCE = 0.1


@pytest.fixture(params=["streamed", "polled"])
async def payer(request, closed_office):
    async with Payer(streaming=request.param == "streamed").serving() as serving:
        await closed_office.start(agents=[{"name": "payer", "url": serving.url, "patience_seconds": PATIENCE}])
        yield serving
        await closed_office.stop()


async def paid(slack, text="pay the first bill"):
    thread = await Conversation.begin(slack, text)
    await thread.sees("Paid.")
    return thread


async def test_five_tasks_outlast_an_outage_that_each_thread_is_told_of_once(office, agent):
    runs = [await office.request() for _ in range(5)]
    await office.attached()
    await agent.stop()
    for thread, _ in runs:
        await thread.sees("I will keep trying")
        assert len(thread.posts) == 1
    await agent.start()
    for thread, task in runs:
        await eventually(lambda thread=thread: not thread.posts)
        task.finish("result")
        await thread.sees("result")
    assert len(agent.heard) == 5


async def test_a_request_waits_for_its_agent_across_a_restart_of_the_bot(office, slack, agent):
    await agent.stop()
    thread = await Conversation.begin(slack, "go")
    await thread.sees("I will keep trying")
    await office.stop()
    await agent.start()
    await office.start()
    task, _ = await agent.next()
    await eventually(lambda: not thread.posts)
    task.finish("result")
    await thread.sees("result")
    assert len(agent.heard) == 1


async def test_a_request_stopped_during_an_outage_is_never_sent(office, slack, agent):
    await agent.stop()
    thread = await Conversation.begin(slack, "go")
    await thread.sees("I will keep trying")
    await thread.press("Stop")
    await office.idle()
    await agent.start()
    await office.request("another")
    assert [message["parts"] for message in agent.heard] == [[{"text": "another"}]]


async def test_a_task_that_ends_behind_a_silent_stream_is_found(office):
    thread, task = await office.request()
    await eventually(lambda: task.streams)
    task.artifacts.append({"artifactId": "answer", "parts": [{"text": "result"}]})
    task.state = "completed"
    await thread.sees("result")


@pytest.mark.parametrize("is_stored", [True, False])
async def test_an_event_that_is_broken_json_is_read_from_the_task_or_named_as_a_gap(office, is_stored):
    thread, task = await office.request()
    await eventually(lambda: task.streams)

    def chunk(text):
        task._emit("", "artifactUpdate", artifact={"artifactId": "a", "parts": [{"text": text}]}, append=True)

    chunk("Do ")
    task.send_raw('{"result": {"artifactUpdate": {"artifact": {"parts": [{"text": "NOT ')
    chunk("restart")
    if is_stored:
        task.artifacts.append({"artifactId": "a", "parts": [{"text": "Do NOT restart"}]})
    task.move("completed")
    await office.idle()
    if is_stored:
        assert thread.texts == ["Do NOT restart"]
    else:
        assert "may be missing" in thread.texts[0]


async def test_a_send_may_block_for_longer_than_any_read():
    async with Payer(streaming=False).serving() as payer:
        serve = payer._app

        async def slowly(scope, receive, send):
            if scope["method"] == "POST" and not payer.payments:
                await asyncio.sleep(1.5)
            await serve(scope, receive, send)

        payer._app = slowly
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(sock_read=1)) as session:
            peer = Peer(PeerConfig(name="payer", url=payer.url), session)
            states = [task.state async for task in peer.send(Message("m", (Part(text="pay"),)))]
    assert (states[-1], len(payer.payments)) == ("completed", 1)


async def test_an_agent_that_is_slow_after_an_approval_is_asked_once_and_pays_once(slack, payer):
    thread = await Conversation.begin(slack, "ask, then pay")
    await thread.press("Approve")
    await eventually(lambda: payer.payments)
    await asyncio.sleep(10 * PATIENCE)
    payer.may_finish.set()
    await thread.sees("Paid.")
    await thread.sees("Approved by")
    assert (len(thread.posts), len(payer.payments)) == (2, 1)


@pytest.mark.parametrize("lost", ["request", "response"])
async def test_a_lost_request_is_looked_for_and_runs_once_with_no_retry(slack, payer, lost):
    await paid(slack)
    payer.faults = [lost]
    thread = await paid(slack, "pay the second bill")
    assert (thread.texts, len(payer.payments)) == (["Paid."], 2)


async def test_an_agent_that_has_forgotten_its_tasks_is_not_sent_a_request_again(slack, payer):
    await paid(slack)
    payer.faults = ["response"]
    payer.on_fault = payer.forget
    thread = await Conversation.begin(slack, "pay the second bill")
    await thread.offered("Retry")
    assert "cannot tell" in thread.texts[0]
    assert len(payer.payments) == 2


async def test_retry_looks_for_the_first_try(slack, payer):
    remembering = payer._app
    payer.faults = ["response"]
    payer.on_fault = payer.forget
    thread = await Conversation.begin(slack, "pay")
    await thread.offered("Retry")
    payer._app = remembering
    await thread.press("Retry")
    await thread.sees("Paid.")
    assert len(payer.payments) == 1


@pytest.mark.parametrize("lost", ["request", "response"])
async def test_a_lost_approval_pays_once_with_no_retry(slack, payer, lost):
    payer.may_finish.set()
    thread = await Conversation.begin(slack, "ask, then pay")
    await thread.offered("Approve")
    payer.faults = [lost]
    await thread.press("Approve")
    await thread.sees("Paid.")
    assert len(payer.payments) == 1
    assert not any(map(buttons, thread.posts))
    assert "No decision took effect" not in thread.texts[0]


async def test_an_agent_that_will_not_cancel_at_expiry_is_named(office, agent):
    agent.refuses_cancels = True
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    await thread.offered("Approve")
    await office.skip(10**6)
    await thread.sees("did not cancel its task, which is still paused")
    assert not any("was cancelled" in text for text in thread.texts)
