import json
import secrets

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.agents.host.serving import request, settled
from tests.e2e.limits.inputs import MENDED, UNFIT, mention, nested
from tests.support.conversation import REQUESTER, Conversation, told
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.types import THREADESK, Message, Part
from threadesk.adapters.a2a.wire import http
from threadesk.adapters.runtime import jsontext
from threadesk.agents.host import wire
from threadesk.agents.host.server import rpc

texts = st.text(st.characters(codec=None) | st.sampled_from("\0\ud83d\ude00"), max_size=5)
values = st.recursive(
    st.none() | st.floats() | st.integers() | st.just(10**400) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


@given(values)
def test_whatever_is_read_can_be_encoded_and_stays_as_it_is(value):
    read = jsontext.loads(json.dumps(value).encode())
    assert jsontext.loads(json.dumps(read, ensure_ascii=False, allow_nan=False).encode()) == read
    assert "\\u0000" not in json.dumps(read)
    assert wire.unpack(wire.pack(Message("m", (Part(data=[read]),)))).parts


def test_only_what_is_unfit_changes():
    payload = f'[NaN, -Infinity, 1e999, {"9" * 5000}, {10**30}, 0.5, "\\ud83d\\ude00"]'.encode()
    assert jsontext.loads(payload) == ["NaN", "-Infinity", "Infinity", "9" * 5000, 10**30, 0.5, "😀"]
    assert jsontext.sanitized(nested(64)) == nested(64)
    for depth in (65, 100_000):
        with pytest.raises(jsontext.TooDeep):
            jsontext.loads(b"[" * depth + b"]" * depth)


async def test_unfit_text_from_people_reaches_the_agent_mended(closed_office, slack, agent, local):
    await closed_office.start(socket_mode=True)
    channel = slack.add_channel()
    await slack.deliver("events_api", await mention(slack, channel, UNFIT))
    task, _ = await agent.next()
    await slack.slash(channel, f"/desk {UNFIT}")
    await agent.next()
    assert (await local("messages", {"key": "first-key", "text": UNFIT}))[0] == 200
    await agent.next()
    assert [said["parts"][0]["text"] for said in agent.heard] == [MENDED] * 3
    task.ask("Deploy?", APPROVAL)
    await Conversation(slack, channel, slack.messages(channel)[0]["ts"]).press("Request changes")
    await slack.until(slack.modal)
    await slack.submit({"comment": UNFIT})
    assert json.dumps(MENDED) in json.dumps((await agent.next())[1])
    await slack.slash(channel, f"/desk schedule add hourly {UNFIT}")
    await slack.click(await told(slack, "Is this right?"), "Confirm")
    assert [each.request for each in await closed_office.desk.queries.schedules_of(REQUESTER)] == [MENDED]


async def test_deep_or_broken_json_from_people_is_refused(office, slack, agent, local):
    await slack.deliver("events_api", await mention(slack, slack.add_channel(), "go", blocks=[nested(300)]))
    await told(slack, "more than 64 levels")
    for body, words in [("[" * 100_000, "more than 64 levels"), ("{", "not valid JSON")]:
        status, said = await local("messages", body)
        assert (status, words in said["error"]) == (400, True)
    assert not agent.heard


async def test_unfit_text_and_numbers_from_an_agent_are_stored_and_shown(closed_office, agent):
    unlimited = {"calls": 0, "tokens": 0, "cost": 0}
    await closed_office.start(budgets={"per_person": unlimited, "per_channel": unlimited})
    thread, task = await closed_office.request()
    for amount in (float("nan"), float("inf"), 1e308, 1e308, 10**30, 10**400, True):
        task.spend(calls=amount, tokens=amount, cost=amount, currency=UNFIT)
    task.verdict(UNFIT, float("nan"), True)
    task.move("working", "odd", metadata=["not", "an object"], messageId=10**30)
    amount = {"type": "number", "maximum": float("inf"), "default": float("nan"), "title": UNFIT}
    task.ask(f"Form {UNFIT}", {"type": "object", "properties": {"amount": amount}})
    await thread.sees(f"Form {MENDED}")
    await thread.reply("stop")
    await thread.reply("again")
    task, _ = await agent.next()
    file = {"raw": "eA==", "filename": f"{secrets.token_hex(4000)}.txt"}
    task.artifacts.append({"artifactId": "data", "parts": [{"data": {UNFIT: [float("nan"), 10**400]}}, file]})
    task.finish(f"Result {UNFIT}")
    await thread.sees(f"Result {MENDED}")
    await closed_office.idle()
    assert {row["tokens"] for row in await closed_office.database.all("SELECT tokens FROM usage")} == {3e15}


def stream_without_end(task):
    for _ in range(600):
        chunk = {"artifactId": "answer", "parts": [{"text": "x" * 100}]}
        task._emit("artifact-update", "artifactUpdate", artifact=chunk, append=True)


@pytest.mark.parametrize(
    ("misdeed", "words"),
    [
        (lambda task: task.move("completed", "deep", {"data": nested(300)}), "nested more than 64"),
        (lambda task: task.finish("x" * 30_000), "larger than"),
        (stream_without_end, "larger than"),
        (lambda task: task.move("working", "x", messageId=secrets.token_hex(4000)), "not valid A2A"),
    ],
)
async def test_an_answer_past_a_limit_stalls_its_run_which_can_be_stopped(office, monkeypatch, misdeed, words):
    monkeypatch.setattr(http, "MAX_EVENT_BYTES", 20_000)
    thread, task = await office.request()
    await office.attached()
    misdeed(task)
    await thread.sees(words)
    await thread.reply("stop")
    await office.idle()
    assert not await office.desk.queries.open_runs(REQUESTER)


async def test_an_agent_refuses_what_is_past_its_limits_and_takes_the_rest(solo):
    for message, words in [
        (request("x" * rpc.MAX_BODY_BYTES), "limit of 16 MiB"),
        (request("deep", nested(40)), "more than 32 levels"),
        (Message("x" * 1001, (Part(text="long id"),)), "longer than 1000 bytes"),
    ]:
        with pytest.raises(Refused, match=words):
            await settled(solo.send(message))
    deepest = request(UNFIT, [float("nan"), 10**400], metadata={THREADESK: nested(wire.MAX_DEPTH - 4)})
    task = await solo.get((await settled(solo.send(deepest))).id)
    text, data = task.history[deepest.id].parts
    assert (task.state, text.text, data.data) == ("completed", MENDED, ["NaN", str(10**400)])


async def test_an_agent_refuses_an_unmeasured_body_in_the_callers_language(solo):
    async def chunks():
        for _ in range(17):
            yield b" " * (1 << 20)

    headers = solo.credentials | {"Content-Type": "application/json", "Accept-Language": "ko-KR"}
    async with aiohttp.ClientSession() as session, session.post(solo.origin, data=chunks(), headers=headers) as reply:
        assert (reply.status, "한도(16 MiB)" in (await reply.json())["error"]["message"]) == (413, True)
