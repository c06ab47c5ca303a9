"""What each framework's own server does with the client's calls, with no bot in between."""

import asyncio
from base64 import b64encode
from contextlib import aclosing
from dataclasses import replace

import pytest

from tests.adapters.a2a.wire.talking import request, settled
from tests.frameworks.model import Reply, call
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.quirks.unanswerable import unanswerable_approval
from threadesk.adapters.a2a.reading import last_words, result
from threadesk.adapters.a2a.types import QUOTED, File, Part
from threadesk.adapters.a2a.wire.http import open_session
from threadesk.config.peers import PeerConfig

PICTURE = File("chart.png", "image/png", b"\x89PNG\r\n\x1a\n\0\0")


@pytest.fixture
async def connect(agent):
    """Each peer is as new as after a restart of the bot."""
    async with open_session() as session:
        yield lambda: Peer(PeerConfig(name="shop", url=agent.url), session)


def with_parts(text, *parts):
    message = request(text)
    return replace(message, parts=(*message.parts, *parts))


def interrupts(task):
    return [part.data for each in task.artifacts.values() if each.name == "Interrupt" for part in each.parts]


def resume(task):
    values = {each["id"]: True for each in interrupts(task)}
    return replace(request(task_id=task.id, context_id=task.context_id), parts=(Part(data={"resume": values}),))


async def test_the_request_the_quotation_and_a_text_file_reach_the_model(connect, model):
    model.will("Seen.", "Again.")
    peer = connect()
    quoted = Part(text="ALERT disk full", metadata=QUOTED)
    file = Part(file=File("notes.txt", "text/plain", "원인은 logs".encode()))
    task = await settled(peer.send(with_parts("what happened?", quoted, file)))
    assert result(task).strip() == "Seen."
    for words in ("what happened?", "ALERT disk full", "원인은 logs"):
        assert words in model.read("user")
    task = await settled(peer.send(request("and now?", context_id=task.context_id)))
    assert result(task).strip() == "Again."
    assert "what happened?" in model.read("user")


@pytest.mark.frameworks("langgraph-interrupt", "agno")
async def test_the_request_comes_last_and_a_picture_arrives_intact(connect, model):
    await settled(connect().send(with_parts("why?", Part(text="ALERT", metadata=QUOTED), Part(file=PICTURE))))
    sent = str(model.requests[-1]["messages"])
    assert "ALERT\\n\\nwhy?" in sent
    assert b64encode(PICTURE.content).decode() in sent


@pytest.mark.frameworks("agno")
async def test_a_file_that_would_be_garbled_is_refused_by_name(connect, model):
    with pytest.raises(Refused, match=r"plan\.pdf"):
        await settled(connect().send(with_parts("read", Part(file=File("plan.pdf", "application/pdf", b"%PDF")))))
    assert model.requests == []


@pytest.mark.frameworks("agno")
@pytest.mark.parametrize(
    ("reply", "reason"), [(Reply(status=400), "out of order"), (call("refund", order=21, amount=30), "confirmation")]
)
async def test_a_run_that_did_not_finish_is_not_reported_as_done(connect, model, reply, reason):
    model.will(reply)
    task = await settled(connect().send(request()))
    assert task.state == "failed"
    assert reason in last_words(task)


@pytest.mark.frameworks("agno")
async def test_a_cancel_goes_to_its_own_address(connect, model):
    model.will(Reply("one two three four five six", seconds=3))
    peer = connect()
    async with aclosing(peer.send(request())) as news:
        task = await anext(news)
        await peer.cancel(task.id)
        assert (await peer.get(task.id)).state == "canceled"
        assert (await settled(news)).state == "canceled"


@pytest.mark.frameworks("langgraph-interrupt", "langgraph-middleware")
async def test_a_pause_reads_the_same_from_a_stream_and_after_a_restart(connect, model):
    model.will(call("refund", order=21, amount=30))
    streamed = await settled(connect().send(request()))
    assert interrupts(streamed)
    for again in (await connect().get(streamed.id), await settled(connect().follow(streamed.id))):
        assert (again.pause, interrupts(again)) == (streamed.pause, interrupts(streamed))


@pytest.mark.frameworks("langgraph-interrupt")
async def test_following_after_an_answer_reaches_the_next_pause_and_the_result(connect, model, agent):
    model.will("Hello.", call("refund", order=21, amount=30), call("refund", order=22, amount=5), "Both are done.")
    greeted = await settled(connect().send(request()))
    task = await settled(connect().send(request(context_id=greeted.context_id)))
    for state in ("input-required", "completed"):
        following = asyncio.create_task(settled(connect().follow(task.id, answering=task.pause)))
        streamed = await settled(connect().send(resume(task), answering=task.pause))
        task = await following
        assert (task.state, task.pause_id) == (state, streamed.pause_id)
    assert result(task) == "Both are done."
    assert len(agent.refunds) == 2


@pytest.mark.frameworks("langgraph-interrupt")
async def test_an_answered_interrupt_is_not_read_again_beside_an_open_one(connect, model):
    model.will(Reply(calls=[("refund", {"order": order, "amount": 5}) for order in (21, 22)]))
    both = await settled(connect().send(request()))
    assert (await connect().get(both.id)).pause == both.pause
    first, second = interrupts(both)
    answer = replace(resume(both), parts=(Part(data={"resume": {first["id"]: True}}),))
    streamed = await settled(connect().send(answer, answering=both.pause))
    assert interrupts(streamed) == interrupts(await connect().get(both.id)) == [second]


@pytest.mark.frameworks("langgraph-interrupt")
async def test_a_pause_beside_a_step_that_finishes_is_not_taken_for_the_end(connect, model, agent):
    model.will(Reply(calls=[("refund", {"order": 21, "amount": 5}), ("lookup", {"order": 21})]), "Refunded.")
    task = await settled(connect().send(request()))
    assert (task.state, task.pause) == ("input-required", (await connect().get(task.id)).pause)
    assert result(await settled(connect().send(resume(task), answering=task.pause))) == "Refunded."
    assert len(agent.refunds) == 1


@pytest.mark.frameworks("agno", "pydantic-ai")
async def test_only_the_tools_that_await_approval_are_named(connect, model):
    refunds = [("refund", {"order": order, "amount": 30}) for order in (21, 22)]
    model.will(Reply(calls=[("lookup", {"order": 21}), *refunds]))
    task = await settled(connect().send(request()))
    assert unanswerable_approval(task).tools == ("refund",)
