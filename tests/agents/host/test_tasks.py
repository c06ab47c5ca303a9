import asyncio
from contextlib import aclosing

import httpx
import pytest
from a2a.client import ClientConfig, create_client
from a2a.types import a2a_pb2 as pb
from google.protobuf.json_format import Parse
from hypothesis import given
from hypothesis import strategies as st

from tests.agents.host.graphs import results, script
from tests.agents.host.serving import agent_config, calling, in_process, settled, until
from tests.support.databases import query
from threadesk.adapters.a2a.dialects.structured import URI
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused
from threadesk.adapters.a2a.types import THREADESK, Message, Part
from threadesk.adapters.runtime.process import bind
from threadesk.agents.host import data_of, wire
from threadesk.agents.host.wiring import serve
from threadesk.config.files import ConfigError


async def test_the_sdks_own_client_reads_the_card_and_the_stream(solo):
    card = await solo.card()
    assert card.extensions == {THREADESK, URI}
    async with httpx.AsyncClient(headers={"Authorization": "Bearer bot>solo"}, trust_env=False) as http:
        assert (await http.get(f"{card.url}readyz")).status_code == 200
        for streaming, kinds in [
            (True, ["task", "status_update", "artifact_update", "status_update"]),
            (False, ["task"]),
        ]:
            client = await create_client(card.url, client_config=ClientConfig(httpx_client=http, streaming=streaming))
            message = Parse(wire.pack(script(["say", "hello"])), pb.Message())
            events = [event async for event in client.send_message(pb.SendMessageRequest(message=message))]
            assert [event.WhichOneof("payload") for event in events] == kinds
            assert getattr(events[-1], kinds[-1]).status.state == pb.TASK_STATE_COMPLETED


async def test_callers_are_known_by_token_and_see_only_their_own(journal, tmp_path):
    async with (
        in_process(journal.agent("solo", accepts_from=["bot", "ci"]), tmp_path) as url,
        calling("solo", url) as bot,
        calling("solo", url, caller="ci") as ci,
        calling("solo", url, token="wrong") as stranger,
    ):
        with pytest.raises(Refused) as refusal:
            await settled(stranger.send(script()))
        assert refusal.value.status == 401
        assert query(tmp_path, "solo", "SELECT count(*) FROM tasks") == [(0,)]

        message = script(["earlier"], context_id="shared")
        task = await settled(bot.send(message))
        with pytest.raises(Refused) as refusal:
            await ci.get(task.id)
        assert refusal.value.code == TASK_NOT_FOUND
        other = await settled(ci.send(message))
        assert other.id != task.id
        assert results(other) == [[]]
        assert results(await settled(bot.send(script(["earlier"], context_id="shared")))) == [["go"]]


async def test_mistakes_in_the_configuration_are_named(journal, tmp_path):
    with pytest.raises(ConfigError, match="THREADESK_TOKEN_FROM_BOT is not set"):
        await serve(journal.agent("solo"), bind(0)).__aenter__()
    with pytest.raises(ConfigError, match="cannot load nowhere:agent"):
        await in_process(agent_config("solo", "nowhere:agent"), tmp_path).__aenter__()


async def test_a_repeated_message_runs_once(solo, journal):
    message = script(["note", "ran"])
    tasks = [*await asyncio.gather(*(settled(solo.send(message)) for _ in range(8))), await settled(solo.send(message))]
    assert len({(task.id, task.state) for task in tasks}) == 1
    assert journal.count("solo ran") == 1


@pytest.mark.parametrize(
    ("message", "state", "words"),
    [
        (script(["fail", "No luck."]), "failed", "No luck"),
        (script(["bug"]), "failed", "internal error (LookupError)"),
        (script(["slip"]), "failed", "internal error"),
        (script(end="rejected"), "rejected", "done"),
        (script(end="nonsense"), "failed", "internal error (ValueError)"),
        (script(["delegate", "cooking", []]), "failed", "no delegate with the skill cooking"),
    ],
)
async def test_each_bad_end_says_why(solo, message, state, words):
    task = await settled(solo.send(message))
    assert (task.state, task.artifacts) == (state, {})
    assert words in task.message.text
    assert "hunter2" not in task.message.text
    assert data_of(task) == ({"results": []} if state == "rejected" else {})


async def test_a_follower_hears_what_was_said_before_and_after_it_came(solo, journal, tmp_path):
    async with aclosing(solo.send(script(["say", "one"], ["wait", str(tmp_path / "gate")], ["say", "two"]))) as news:
        task = await anext(news)
    await until(lambda: journal.count("solo waiting"))
    async for seen in solo.follow(task.id):
        assert "one" in [said.text for said in seen.history.values()]
        (tmp_path / "gate").touch()
    assert [said.text for said in seen.history.values()] == ["go", "one", "two"]
    assert seen.state == "completed"


_JSON = st.recursive(
    st.booleans() | st.integers(-(2**53), 2**53) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(st.text(), _JSON)
def test_a_stored_message_reads_back_the_same(text, data):
    message = Message("m", (Part(text=text), Part(data=data)), metadata={"round": 2})
    stored = wire.unpack(wire.pack(message))
    assert stored == message
    assert type(stored.metadata["round"]) is int


def test_half_a_surrogate_pair_does_not_lose_the_message():
    assert wire.unpack(wire.pack(Message("m", (Part(text="a\ud83db"),)))).text == "a?b"
