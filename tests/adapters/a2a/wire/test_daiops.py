import asyncio
import traceback
from contextlib import aclosing

import pytest

from tests.adapters.a2a.wire.talking import canned, request, settled, snapshot
from tests.support.daiops import Daiops
from threadesk.adapters.a2a.dialects.daiops import DaiopsDialect, following
from threadesk.adapters.a2a.dialects.daiops.prompts import read
from threadesk.adapters.a2a.errors import PauseClosed, Refused
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.reading import last_words, result

STYLES = {"generous": {}, "terse": {"terse": True, "bare": True, "replays": True}, "runner": {"runner": True}}


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(following, "FIRST_POLL_SECONDS", 0.1)


@pytest.fixture(params=STYLES)
async def service(request):
    async with Daiops(**STYLES[request.param]) as running:
        yield running


@pytest.fixture
def peer(service, connect):
    return connect(service.card_url, service.key)


async def resumed(peer, task):
    return await settled(peer.follow(task.id, answering=task.pause, cursor=task.cursor))


async def answer(peer, task, approved, secret=None):
    await peer.call_back(DaiopsDialect().answer(read(task), Answer(approved=approved), request(), secret))


@pytest.mark.parametrize("tail", ["", "/agent-card", "/a2a"])
async def test_it_is_recognised_from_any_of_the_workspaces_addresses(connect, tail):
    async with Daiops() as service:
        task = await settled(connect(service.base + tail, service.key).send(request("cut")))
    assert (result(task), service.resumes) == ("Answer to: cut", ["2"])


async def test_the_dialect_can_be_turned_off(service, connect):
    await settled(connect(service.card_url, service.key, dialect="standard", max_turns=3).send(request()))
    [params] = service.sent
    assert list(params) == ["message"]
    assert "contextId" not in params["message"]


async def test_the_dialect_can_be_named_for_an_agent_behind_a_gateway(connect):
    async with canned({"message/stream": [[snapshot("completed", "done")]]}) as agent:
        task = await settled(connect(agent.url, dialect="daiops").send(request()))
    assert task.context_id not in ("", "c")


async def test_a_long_job_meets_no_cap(service, peer):
    assert result(await settled(peer.send(request("rounds")))) == "Answer to: rounds"
    assert [list(params) for params in service.sent] == [["message"]]


async def test_configured_limits_go_beside_the_message(service, connect):
    peer = connect(service.card_url, service.key, max_turns=6, max_response_seconds=45)
    task = await settled(peer.send(request("rounds")))
    assert (task.state, last_words(task)) == ("failed", "Stopped at the cap of 6 turns.")
    assert service.sent[0]["max_response_seconds"] == 45


@pytest.mark.parametrize("signal", ["working", "completed", "error"])
@pytest.mark.parametrize("ready", [False, True], ids=["later", "ready by then"])
async def test_the_answer_follows_still_processing(service, connect, signal, ready):
    service.signal = signal
    async for task in connect(service.card_url, service.key, max_response_seconds=1).send(request("slow")):
        if task.artifacts and ready:
            service.release.set()
        elif task.artifacts:
            asyncio.get_running_loop().call_later(0.05, service.release.set)
    assert (task.state, result(task), len(service.sent)) == ("completed", "Answer to: slow", 1)


@pytest.mark.parametrize("limit", [None, 45])
async def test_an_answer_may_itself_say_still_processing(service, connect, limit):
    peer = connect(service.card_url, service.key, max_response_seconds=limit)
    assert result(await settled(peer.send(request("still processing")))) == "Answer to: still processing"


async def test_a_follow_up_finds_the_session_of_a_first_message(service, peer, connect):
    opening = request("one")
    first = await settled(peer.send(opening))
    second = await settled(peer.send(request("two", context_id=first.context_id)))
    assert (second.id, result(second)) == (first.id, "Answer to: two")
    assert (await settled(connect(service.card_url, service.key).send(opening))).context_id == first.context_id
    assert (await settled(peer.follow(first.id))).context_id == ""  # not the task's id, which is no key


async def test_a_prompt_closes_before_the_runner_gives_up(service, peer):
    task = await settled(peer.send(request("approval")))
    assert read(task).answer_within < service.approval_seconds
    assert task.pause == f"approval:{read(task).ref['id']}"


async def test_a_late_decision_is_told_apart_and_the_answer_still_arrives(service, peer):
    service.approval_seconds = 0.01
    task = await settled(peer.send(request("approval")))
    await service.sessions[task.id].run
    with pytest.raises(PauseClosed):
        await answer(peer, task, True)
    assert result(await resumed(peer, task)) == "Answer to: approval (denied)"


async def test_polls_find_what_a_silent_stream_leaves_out(connect):
    async with Daiops(mute=True) as service:
        peer = connect(service.card_url, service.key)
        task = await settled(peer.send(request("approval secret")))
        await answer(peer, task, True)
        task = await resumed(peer, task)
        await answer(peer, task, False)
        assert result(await resumed(peer, task)) == "Answer to: approval secret (allowed) (secret skipped)"


@pytest.mark.parametrize(
    ("words", "state", "said"),
    [("approval", "completed", "Answer to: approval (allowed)"), ("approval fail", "failed", "The tool crashed.")],
)
async def test_the_runners_events_are_enough_after_a_restart(connect, words, state, said):
    async with Daiops(runner=True, terse=True) as service:
        peer = connect(service.card_url, service.key)
        task = await settled(peer.send(request(words)))
        await answer(peer, task, True)
        task = await resumed(connect(service.card_url, service.key), task)
    assert (task.state, last_words(task)) == (state, said)


async def test_a_cut_stream_resumes_from_its_last_event(service, peer):
    task = await settled(peer.send(request("cut")))
    assert (result(task), service.resumes, task.gaps) == ("Answer to: cut", ["2"], set())


@pytest.mark.parametrize(("approved", "outcome"), [(True, "allowed"), (False, "denied")])
async def test_an_approval_and_then_a_secret(service, peer, approved, outcome):
    task = await settled(peer.send(request("approval secret")))
    await answer(peer, task, approved)
    task = await resumed(peer, task)
    prompt = read(task)
    assert (prompt.kind, "DEPLOY_KEY" in prompt.text) == ("secret", True)
    await answer(peer, task, approved, "hunter2" if approved else None)
    ending = f"({outcome}) (secret {'provided' if approved else 'skipped'})"
    assert result(await resumed(peer, task)) == f"Answer to: approval secret {ending}"
    assert service.answers[1] == ({"action": "provide", "value": "hunter2"} if approved else {"action": "skip"})


async def test_a_pause_is_found_again_after_a_restart(service, peer, connect):
    task = await settled(peer.send(request("approval")))
    again = await settled(connect(service.card_url, service.key).follow(task.id))
    assert (again.pause, read(again).ref) == (task.pause, read(task).ref)


async def test_a_refusal_that_quotes_the_secret_is_not_repeated(peer):
    task = await settled(peer.send(request("secret")))
    await answer(peer, task, False)
    secret = "hunter2"
    with pytest.raises(Refused, match="409") as caught:
        await answer(peer, task, True, secret)
    assert secret not in "".join(traceback.format_exception(caught.value))


async def test_an_answer_goes_to_no_other_origin(service, peer):
    task = await settled(peer.send(request("secret elsewhere")))
    with pytest.raises(Refused, match=service.elsewhere):
        await answer(peer, task, True, "hunter2")
    assert service.strays == []


@pytest.mark.parametrize("second", ["two", "cut"])
async def test_a_context_goes_on_under_one_task_id(peer, second):
    first = await settled(peer.send(request("one", context_id="thread")))
    task = await settled(peer.send(request(second, context_id=first.context_id)))
    assert (task.id, task.context_id, result(task)) == (first.id, "thread", f"Answer to: {second}")


@pytest.mark.parametrize("words", ["on leave", "asleep"])
async def test_an_absent_employee_is_not_asked_again(service, peer, words):
    with pytest.raises(Refused) as caught:
        await settled(peer.send(request(words)))
    assert (caught.value.advice, len(service.calls)) == (words.replace(" ", "_"), 1)


@pytest.mark.parametrize(("words", "advice"), [("waking", "waking"), ("limited", "rate_limited")])
async def test_not_now_is_waited_out_within_a_bound(service, connect, words, advice):
    peer, service.wakes_after = connect(service.card_url, service.key, busy_seconds=0.3), 1
    assert (await settled(peer.send(request(words)))).state == "completed"
    service.wakes_after, service.limited_for, service.retry_after = 99, 99, "3600"
    with pytest.raises(Refused) as caught:
        await settled(peer.send(request(words)))
    assert (caught.value.advice, len(service.sent)) == (advice, 1)


async def test_cancel_stops_it_and_may_come_too_late(peer):
    async with aclosing(peer.send(request("hold"))) as news:
        task = await anext(news)
    await peer.cancel(task.id)
    await peer.cancel(task.id)
    assert (await peer.get(task.id)).state == "canceled"


async def test_a_wrong_key_is_named(service, connect):
    with pytest.raises(Refused) as caught:
        await settled(connect(service.card_url, "dai_live_wrong").send(request()))
    assert caught.value.advice == "credentials"
