"""Versions, bindings, cards and credentials."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import a2a_pb2 as pb
from aiohttp import web
from starlette.applications import Starlette
from yarl import URL

from tests.adapters.a2a.wire.talking import canned, request, settled, snapshot
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused
from threadesk.adapters.a2a.reading import result
from threadesk.adapters.a2a.wire.origin import at_home
from threadesk.config.files import ConfigError
from threadesk.config.peers import PeerConfig

DONE = [[snapshot("completed", "done")]]


class Greeter(AgentExecutor):
    async def execute(self, context, event_queue):
        updater = TaskUpdater(event_queue, context.task_id, context.context_id)
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
            return await updater.requires_input(updater.new_agent_message([pb.Part(text="Who?")]))
        await updater.add_artifact([pb.Part(text="Hello, ")], "a")
        await updater.add_artifact([pb.Part(text=context.get_user_input())], "a", append=True)
        return await updater.complete()

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


@asynccontextmanager
async def sdk_agent(binding, version, streaming):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        interface = {"url": f"{url}/v", "protocol_binding": binding, "protocol_version": version}
        card = pb.AgentCard(name="sdk", supported_interfaces=[interface], capabilities={"streaming": streaming})
        handler = DefaultRequestHandler(Greeter(), InMemoryTaskStore(), card)
        rest = binding == "HTTP+JSON"
        routes = create_rest_routes(handler, path_prefix="/v") if rest else create_jsonrpc_routes(handler, "/v")
        app = Starlette(routes=[*create_agent_card_routes(card), *routes])
        config = uvicorn.Config(app, log_config=None, lifespan="off")
        config.load()
        server = uvicorn.Server(config)
        server.lifespan = config.lifespan_class(config)
        await server.startup([listener])
        try:
            yield url
        finally:
            await asyncio.wait_for(server.shutdown(), 5)


@pytest.mark.parametrize("streaming", [True, False])
@pytest.mark.parametrize(("binding", "version"), [("JSONRPC", "1.0"), ("HTTP+JSON", "1.0"), ("JSONRPC", "0.3")])
async def test_a_conversation_with_the_1_0_sdk(connect, binding, version, streaming):
    """The server speaks only 1.0, so the card that says 0.3 is wrong."""
    async with sdk_agent(binding, version, streaming) as url:
        peer, opening = connect(url), request()
        paused = await settled(peer.send(opening))
        assert [(await peer.find(each)).task_id for each in (opening, request())] == [paused.id, ""]
        answer = request("Ada", task_id=paused.id, context_id=paused.context_id)
        assert result(await settled(peer.send(answer, answering=paused.pause))) == "Hello, Ada"
        await peer.cancel(paused.id)
        with pytest.raises(Refused) as caught:
            await peer.get("no-such-task")
        assert caught.value.code == TASK_NOT_FOUND


async def test_0_2_results_need_no_kind_or_message_id(connect):
    said = {"role": "agent", "parts": [{"type": "text", "text": "done"}]}
    events = [{"taskId": "t", "status": {"state": "completed", "message": said}}]
    async with canned({"message/stream": [events]}, protocolVersion="0.2.5", at="/.well-known/agent.json") as agent:
        task = await settled(connect(agent.url).send(request()))
    assert (task.id, result(task)) == ("t", "done")


async def test_a_card_that_claims_1_0_is_tried_the_other_way_once(connect):
    async with canned({"message/stream": DONE}, protocolVersion="1.0") as agent:
        peer = connect(agent.url)
        for _ in range(2):
            await settled(peer.send(request()))
    assert agent.calls == ["SendStreamingMessage", "message/stream", "message/stream"]


async def test_an_agent_that_knows_neither_version_is_named(connect):
    async with canned({}) as agent:
        with pytest.raises(Refused, match="neither") as caught:
            await settled(connect(agent.url).send(request()))
    assert caught.value.advice == "version"


async def test_an_error_that_may_follow_a_run_is_not_tried_another_way(connect):
    async with canned({"message/stream": [-32603]}) as agent:
        with pytest.raises(Refused):
            await settled(connect(agent.url).send(request()))
    assert agent.calls == ["message/stream"]


async def test_a_card_that_promises_streams_in_vain(connect):
    async with canned({"message/stream": [-32004], "message/send": DONE[0]}) as agent:
        assert result(await settled(connect(agent.url).send(request()))) == "done"


async def test_a_changed_card_is_read_again(connect):
    async with canned({"message/stream": DONE, "SendStreamingMessage": DONE}, at="/cards/7") as agent:
        peer = connect(f"{agent.url}/cards/7")
        await settled(peer.send(request()))
        agent.card |= {"url": "/moved", "protocolVersion": "1.0"}
        await settled(peer.send(request()))
    assert agent.calls == ["message/stream", "SendStreamingMessage"]


async def test_a_credential_goes_in_its_header_and_into_no_error(connect):
    def refusal():
        return web.json_response({"error": {"message": "s3cret is not valid"}}, status=403)

    async with canned({"message/stream": [refusal]}) as agent:
        with pytest.raises(Refused, match=r"^\[hidden\] is not valid"):
            await settled(connect(agent.url, "s3cret", header="X-API-Key").send(request()))
    assert {(each.headers["X-API-Key"], "Authorization" in each.headers) for each in agent.requests} == {
        ("s3cret", False)
    }


async def test_a_card_cannot_send_the_credential_elsewhere(connect):
    async with canned({"message/stream": DONE}) as other, canned({}, url=f"{other.url}/rpc") as agent:
        with pytest.raises(Refused, match=other.url):
            await connect(agent.url, "s3cret").card()
        assert other.requests == []
        assert result(await settled(connect(agent.url).send(request()))) == "done"


@pytest.mark.parametrize(
    ("stated", "home", "expected"),
    [
        ("http://localhost:81/a?b=%26", "http://127.0.0.1:81/card", "http://127.0.0.1:81/a?b=%26"),
        ("http://0.0.0.0:9/a", "https://agent.test", "https://agent.test/a"),
        ("http://localhost:9/a", "https://agent.test", "https://agent.test/a"),
        ("http://agent.test/a", "https://agent.test", "https://agent.test/a"),
        ("http://localhost:82/a", "http://127.0.0.1:81", None),
        ("https://agent.test:8443/a", "https://agent.test", None),
        ("https://agent.test@other.test/a", "https://agent.test", None),
    ],
)
def test_which_addresses_are_the_agents_own(stated, home, expected):
    assert at_home(URL(stated), URL(home)) == (expected and URL(expected, encoded=True))


@pytest.mark.parametrize("value", ["", "s3cret\n", "s3cret\r\nX: y"])
def test_a_bad_credential_is_named_and_not_shown(monkeypatch, value):
    monkeypatch.setenv("WIRE_TOKEN", value)
    with pytest.raises(ConfigError, match="WIRE_TOKEN") as caught:
        PeerConfig(name="far", url="http://127.0.0.1:1", token_env="WIRE_TOKEN").credentials()
    assert "s3cret" not in str(caught.value)
