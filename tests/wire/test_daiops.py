import traceback
from contextlib import aclosing

import pytest

from tests.wire.daiops import Daiops
from tests.wire.talking import request, settled
from threadesk.adapters.a2a.dialects import daiops
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.reading import result


@pytest.fixture(params=[{}, {"terse": True, "bare": True, "replays": True}], ids=["generous", "terse"])
async def service(request):
    async with Daiops(**request.param) as running:
        yield running


@pytest.fixture
def peer(service, connect):
    return connect(service.card_url, service.key)


async def resumed(peer, task):
    return await settled(peer.follow(task.id, answering=task.pause, cursor=task.cursor))


@pytest.mark.parametrize("tail", ["", "/agent-card", "/a2a"])
async def test_the_card_is_found_from_any_of_the_workspaces_addresses(service, connect, tail):
    assert (await connect(service.base + tail, service.key).card()).daiops


async def test_the_window_becomes_a_budget_beside_the_message(service, peer):
    assert result(await settled(peer.send(request("hi"), within=45))) == "Answer to: hi"
    [params] = service.sent
    assert (params["max_response_seconds"], params["max_turns"], len(service.calls)) == (45, 6, 1)


@pytest.mark.parametrize("signal", ["working", "completed", "error"])
async def test_the_late_answer_arrives(service, peer, signal):
    service.signal = signal
    async for task in peer.send(request("slow"), within=1):
        if len(service.calls) > 1 or task.message or (signal == "error" and task.artifacts):
            service.release.set()
    assert (task.state, result(task), len(service.sent)) == ("completed", "Answer to: slow", 1)


async def test_an_answer_that_is_ready_by_the_time_of_the_signal_replaces_it(service, peer):
    service.signal = "completed"
    service.release.set()
    assert result(await settled(peer.send(request("slow"), within=1))) == "Answer to: slow"


async def test_an_answer_may_itself_say_still_processing(peer):
    assert result(await settled(peer.send(request("still processing")))) == "Answer to: still processing"


async def test_a_cut_stream_resumes_from_its_last_event(service, peer):
    task = await settled(peer.send(request("cut")))
    assert (result(task), service.resumes, task.gaps) == ("Answer to: cut", ["2"], set())


@pytest.mark.parametrize(("approved", "outcome"), [(True, "allowed"), (False, "denied")])
async def test_an_approval_and_then_a_secret(service, peer, approved, outcome):
    task = await settled(peer.send(request("approval secret")))
    await peer.post_answer(daiops.read(task), Answer(approved=approved))
    prompt = daiops.read(task := await resumed(peer, task))
    assert (prompt.kind, "DEPLOY_KEY" in prompt.text) == ("secret", True)
    await peer.post_answer(prompt, Answer(approved=approved), "hunter2" if approved else None)
    ending = f"({outcome}) (secret {'provided' if approved else 'skipped'})"
    assert result(await resumed(peer, task)) == f"Answer to: approval secret {ending}"
    assert service.answers[1] == ({"action": "provide", "value": "hunter2"} if approved else {"action": "skip"})


async def test_a_pause_is_found_again_after_a_restart(service, peer, connect):
    task = await settled(peer.send(request("approval")))
    again = await settled(connect(service.card_url, service.key).follow(task.id))
    assert (again.pause, daiops.read(again).ref) == (task.pause, daiops.read(task).ref)


async def test_a_refusal_that_quotes_the_secret_is_not_repeated(peer):
    prompt = daiops.read(await settled(peer.send(request("secret"))))
    await peer.post_answer(prompt, Answer(approved=False))
    secret = "hunter2"
    with pytest.raises(Refused, match="409") as caught:
        await peer.post_answer(prompt, Answer(approved=True), secret)
    assert secret not in "".join(traceback.format_exception(caught.value))


async def test_an_answer_goes_to_no_other_origin(service, peer):
    prompt = daiops.read(await settled(peer.send(request("secret elsewhere"))))
    with pytest.raises(Refused, match=service.elsewhere):
        await peer.post_answer(prompt, Answer(approved=True), "hunter2")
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
