"""The wire as other people's clients use it."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import pytest
from a2a.types import a2a_pb2 as pb
from google.protobuf.json_format import MessageToDict, ParseDict
from hypothesis import given
from hypothesis import strategies as st

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import agent_config, answer, calling, in_process, request, settled
from threadesk.adapters.a2a.types import File, Message, Part
from threadesk.adapters.a2a.wire import encode
from threadesk.agents.host import bounds, wire


@asynccontextmanager
async def posting(url, method, params, caller="bot"):
    headers = {"Authorization": f"Bearer {caller}>solo"} | ({} if "/" in method else {"A2A-Version": "1.0"})
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    async with aiohttp.request("POST", url, headers=headers, json=body) as response:
        yield response


async def call(*args, **options):
    async with posting(*args, **options) as response:
        reply = await response.json()
    return reply["result"] if "result" in reply else reply["error"]["code"]


async def events(response):
    async for line in response.content:
        if line.startswith(b"data:"):
            yield json.loads(line[5:])["result"]


async def stream(*args):
    async with posting(*args) as response:
        return [each async for each in events(response)]


def old(*steps):
    return encode.message(script(*steps), legacy=True)


@pytest.fixture
async def url(solo):
    return (await solo.card()).url


async def test_a_03_client_finds_the_agent_and_holds_a_conversation(url):
    async with aiohttp.request("GET", f"{url}.well-known/agent-card.json") as response:
        card = await response.json()
    assert (card["url"], card["protocolVersion"], card["security"]) == (url, "0.3", [{"bearer": []}])
    assert card["securitySchemes"]["bearer"]["scheme"] == "Bearer"
    *_, pause = await stream(url, "message/stream", {"message": old(["question", "Name?"])})
    assert (pause["status"]["state"], pause["final"]) == ("input-required", True)
    task = {"id": pause["taskId"]}
    assert [each["kind"] for each in await stream(url, "tasks/resubscribe", task)] == ["task"]
    without_id = {"role": "user", "taskId": task["id"], "parts": [{"kind": "text", "text": "Kim"}]}
    done = await call(url, "message/send", {"message": without_id})
    assert done["artifacts"][0]["parts"][1]["data"] == {"results": ["Kim"]}
    assert await call(url, "tasks/get", task) == done
    assert await call(url, "tasks/cancel", task) == -32002


async def test_a_body_that_is_not_json_is_refused_by_its_type(url):
    async with aiohttp.request("POST", url, headers={"Authorization": "Bearer bot>solo"}, data="hello") as response:
        assert (await response.json())["error"]["code"] == -32005


async def test_a_subscription_to_a_paused_task_sees_it_finish(solo, url):
    task = await settled(solo.send(script(["question", "?"])))
    async with posting(url, "SubscribeToTask", {"id": task.id}) as response:
        news = events(response)
        assert (await anext(news))["task"]["status"]["state"] == "TASK_STATE_INPUT_REQUIRED"
        await settled(solo.send(answer(task, "yes")))
        assert [each async for each in news][-1]["statusUpdate"]["status"]["state"] == "TASK_STATE_COMPLETED"


async def test_tasks_are_listed_for_their_caller_filtered_and_paged(journal, tmp_path):
    async with in_process(journal.agent("solo", accepts_from=["bot", "ci"]), tmp_path) as url:
        async with calling("solo", url) as bot:
            made = [await settled(bot.send(script(context_id=context))) for context in "aabb"]
            made.append(await settled(bot.send(script(["question", "?"], context_id="a"))))

        async def listed(**params):
            page = await call(url, "ListTasks", params)
            return [[task.id for task in made].index(each["id"]) for each in page["tasks"]], page

        order, first = await listed(pageSize=3)
        assert (order, first["totalSize"]) == ([4, 3, 2], 5)
        assert not any(task.get("artifacts") for task in first["tasks"])
        order, last = await listed(pageSize=2, pageToken=first["nextPageToken"], includeArtifacts=True, historyLength=0)
        assert (order, last["nextPageToken"]) == ([1, 0], "")
        assert all(task["artifacts"] and not task.get("history") for task in last["tasks"])
        assert (await listed(contextId="a", status="TASK_STATE_COMPLETED"))[0] == [1, 0]
        assert (await listed(status="TASK_STATE_INPUT_REQUIRED"))[0] == [4]
        assert (await listed(statusTimestampAfter=first["tasks"][1]["status"]["timestamp"]))[0] == [4, 3]
        assert (await call(url, "ListTasks", {}, caller="ci"))["tasks"] == []
        for bad in ({"pageSize": 0}, {"pageSize": 101}, {"pageToken": "x"}, {"historyLength": -1}, {"status": 99}):
            assert await call(url, "ListTasks", bad) == -32602


async def test_past_the_response_window_the_work_goes_on(solo, url, tmp_path):
    wait = ["wait", str(tmp_path / "go")]
    top, nested, streamed = await asyncio.gather(
        call(url, "message/send", {"message": old(wait), "max_response_seconds": 0.001}),
        call(url, "SendMessage", {"message": encode.message(script(wait)), "metadata": {"max_response_seconds": 1}}),
        stream(url, "message/stream", {"message": old(wait), "max_response_seconds": 1}),
    )
    assert top["status"]["state"] == streamed[-1]["status"]["state"] == "working"
    assert nested["task"]["status"]["state"] == "TASK_STATE_WORKING"
    (tmp_path / "go").touch()
    for task_id in (top["id"], nested["task"]["id"], streamed[0]["id"]):
        assert results(await settled(solo.follow(task_id))) == [None]


async def test_max_turns_bounds_the_model_calls_of_the_whole_chain(model, journal, tmp_path):
    ask = ["complete", "hello"]
    async with (
        in_process(journal.agent("low", accepts_from=["solo"], model={}), tmp_path) as low,
        in_process(journal.agent("solo", delegates={"low": low}, model={}), tmp_path) as url,
    ):
        for turns, state in [(2, "rejected"), (3, "completed"), (0, "completed"), ("few", "completed")]:
            message = old(ask, ["delegate", "low", [ask, ask]])
            status = (await call(url, "message/send", {"message": message, "max_turns": turns}))["status"]
            assert status["state"] == state
            assert state == "completed" or "model calls (2)" in status["message"]["parts"][0]["text"]


@given(st.none() | st.booleans() | st.text() | st.floats() | st.integers() | st.lists(st.integers()))
def test_a_bound_is_clamped_or_unset(value):
    found = bounds.stated({"max_turns": value, "max_response_seconds": value})
    if type(value) in (int, float) and value > 0:
        assert found["max_turns"] in range(1, 101)
        assert found["max_response_seconds"] == sorted((1, value, 600))[1]
    else:
        assert found == {}


async def test_files_go_in_and_out_and_a_link_is_named(tmp_path):
    files = (File("a.png", "image/png", b"\x00\xff\x01"), File("b.png", "image/png", url="http://127.0.0.1/b.png"))
    async with (
        in_process(agent_config("solo", "tests.agents.host.graphs:mirror"), tmp_path) as url,
        calling("solo", url) as bot,
    ):
        task = await settled(bot.send(Message("m", tuple(Part(file=each) for each in files))))
        assert (await bot.card()).skills[0].tags == ("flip", "뒤집기")
    assert [part.file for part in task.artifacts["result"].parts] == [File("a.png", "image/png", b"\x01\xff\x00")]
    [note] = [said.text for said in task.history.values() if said.mark]
    assert "`b.png` was not read: only a link" in note


async def test_a_remark_comes_back_as_a_bare_message(url):
    message = encode.message(request("thanks", {"outcome": {"as_message": True}}))
    assert (await call(url, "SendMessage", {"message": message}))["message"]["parts"][0] == {"text": "done"}


async def test_a_plain_stream_is_what_the_sdk_would_send(url):
    def scrubbed(node):
        varying = ("id", "taskId", "contextId", "messageId", "timestamp")
        if isinstance(node, dict):
            return {key: key in varying or scrubbed(each) for key, each in node.items()}
        return [*map(scrubbed, node)] if isinstance(node, list) else node

    async def heard(steps, **unusual):
        said = await stream(url, "SendStreamingMessage", {"message": encode.message(script(*steps)), **unusual})
        for event in said:
            ParseDict(event, pb.StreamResponse())  # refuses a field that A2A does not have
        return scrubbed(said[-1])

    for steps in ([["say", "hello"]], [["approval", "ok?"]]):
        assert await heard(steps) == await heard(steps, configuration={})


@pytest.mark.parametrize("microseconds", [1798873306998001, 1798873306998000, 1798873306000000])
def test_a_pause_has_the_same_time_in_a_stream_and_in_a_snapshot(microseconds):
    status = wire.status("input-required", microseconds, None)
    assert MessageToDict(ParseDict(status, pb.TaskStatus())) == status
