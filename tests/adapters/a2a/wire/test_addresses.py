"""Wrong addresses, redirects and proxies."""

import json
import os
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from tests.adapters.a2a.wire.talking import canned, request, settled, snapshot
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused, Unreachable
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.reading import result
from threadesk.adapters.a2a.wire import proxy
from threadesk.adapters.a2a.wire.http import open_session
from threadesk.config.peers import PeerConfig

CARD = "/.well-known/agent-card.json"
AGENT = {"message/stream": [[snapshot("completed", "done")]], "tasks/get": [TASK_NOT_FOUND]}


async def ask(peer):
    return result(await settled(peer.send(request())))


@pytest.mark.parametrize("token", [None, "s3cret"])
async def test_a_card_that_names_an_inner_port_works(connect, token):
    async with canned(AGENT) as stranger, canned(AGENT, url=f"{stranger.url}/rpc") as agent:
        assert await ask(connect(agent.url, token)) == "done"
    assert stranger.requests == []


async def test_a_card_that_names_a_wrong_port_has_it_named(connect):
    async with canned({}, url="/other") as stranger, canned({}, url=f"{stranger.url}/rpc?key=s3cret") as agent:
        with pytest.raises(Refused) as caught:
            await ask(connect(agent.url))
    assert str(caught.value) == f"HTTP 404 at {stranger.url}/rpc"


async def test_a_directorys_card_is_not_taken_for_the_directorys_own_agent(connect):
    async with canned(AGENT) as listed, canned(AGENT, url=f"{listed.url}/rpc", at="/cards/7.json") as directory:
        assert await ask(connect(f"{directory.url}/cards/7.json")) == "done"
    assert (directory.calls, listed.calls) == ([], ["message/stream"])


async def test_an_address_with_no_card_is_named_without_its_keys(connect):
    async with canned({}) as agent:
        with pytest.raises(Refused) as caught:
            await connect(f"{agent.url}/hooks/Xk29dk30/a2a?key=s3cret").card()
    assert str(caught.value) == f"it has no Agent Card at {agent.url}/hooks/…/a2a"


async def test_an_address_that_is_down_is_named(connect):
    async with canned({}) as agent:
        pass
    with pytest.raises(Unreachable, match=f"^no connection to {agent.url}$"):
        await connect(agent.url, patience_seconds=0.01).card()


async def test_a_web_page_at_the_cards_address_is_named(connect):
    async with canned({"message/stream": [lambda: web.Response(text="<html>")]}) as agent:
        with pytest.raises(Refused, match=f"{agent.url}/rpc does not speak A2A"):
            await ask(connect(agent.url))


@pytest.mark.parametrize("code", [301, 307, 308])
async def test_redirects_on_the_same_origin_are_followed(connect, code):
    async with canned(AGENT, url="/a2a", at="/card") as agent:
        agent.endpoint = "/a2a/"
        agent.redirects = {CARD: (302, "/card"), "/a2a": (code, f"{agent.url}/a2a/")}
        assert await ask(connect(agent.url, "s3cret")) == "done"
    assert agent.requests[-1].headers["Authorization"] == "Bearer s3cret"


@pytest.mark.parametrize("path", [CARD, "/rpc"])
async def test_a_redirect_to_another_origin_is_named_and_not_followed(connect, path):
    async with canned(AGENT) as other, canned(AGENT) as agent:
        agent.redirects = {path: (307, f"{other.url}/rpc?key=s3cret")}
        with pytest.raises(Refused, match=f"redirects to {other.url}/rpc, "):
            await ask(connect(agent.url, "s3cret"))
    assert other.requests == []


@pytest.mark.parametrize("redirects", [{"/rpc": (302, "/login")}, {"/rpc": (307, "/rpc/"), "/rpc/": (307, "/rpc")}])
async def test_a_message_follows_no_sign_in_page_and_no_loop(connect, redirects):
    async with canned(AGENT) as agent:
        agent.endpoint = "/login"
        agent.redirects = redirects
        with pytest.raises(Refused, match="redirects"):
            await ask(connect(agent.url))
    assert agent.calls == []


@asynccontextmanager
async def serving(handler):
    runner = web.ServerRunner(web.Server(handler), shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def test_http_json_subscribes_by_get_after_a_405(connect):
    verbs = []

    async def handle(incoming):
        if incoming.path == CARD:
            interface = {"url": "/v", "protocolBinding": "HTTP+JSON", "protocolVersion": "1.0"}
            card = {"name": "rest", "supportedInterfaces": [interface], "capabilities": {"streaming": True}}
            return web.json_response(card)
        if incoming.path == "/v/tasks/t":
            return web.json_response(snapshot("completed" if "GET" in verbs else "working"))
        verbs.append(incoming.method)
        if incoming.method == "POST":
            return web.Response(status=405)
        event = json.dumps(snapshot("completed", "done"))
        return web.Response(text=f"data: {event}\n\n", content_type="text/event-stream")

    async with serving(handle) as url:
        assert result(await settled(connect(url).follow("t"))) == "done"
    assert verbs == ["POST", "GET"]


@pytest.fixture
def environment(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch


@pytest.fixture
def remote_loopback(monkeypatch):
    """Lets a local server pass for a remote one."""
    monkeypatch.setattr(proxy, "is_loopback", lambda host: False)


async def ask_in_new_session(url):
    async with open_session() as session:
        return await ask(Peer(PeerConfig(name="far", url=url, patience_seconds=0.01), session))


async def test_the_proxy_is_used_and_netrc_is_not(environment, remote_loopback, tmp_path):
    (tmp_path / "netrc").write_text("default login me password hunter2")
    environment.setenv("NETRC", str(tmp_path / "netrc"))
    async with canned(AGENT) as gateway, canned({}) as agent:
        environment.setenv("HTTP_PROXY", gateway.url.replace("//", "//user:pass@"))
        assert await ask_in_new_session(agent.url) == "done"
    assert agent.requests == []
    headers = gateway.requests[-1].headers
    assert (headers["Host"], headers["Proxy-Authorization"]) == (f"127.0.0.1:{agent.port}", "Basic dXNlcjpwYXNz")
    assert "Authorization" not in headers


@pytest.mark.parametrize("exempt", ["*", "other.test, 127.0.0.1", "127.0.0.0/8"])
async def test_no_proxy_is_heeded(environment, remote_loopback, exempt):
    async with canned({}) as gateway, canned(AGENT) as agent:
        environment.setenv("HTTP_PROXY", gateway.url)
        environment.setenv("NO_PROXY", exempt)
        assert await ask_in_new_session(agent.url) == "done"
    assert gateway.requests == []


async def test_loopback_is_never_proxied(environment):
    async with canned({}) as gateway, canned(AGENT) as agent:
        environment.setenv("HTTP_PROXY", gateway.url)
        assert await ask_in_new_session(agent.url) == "done"
    assert gateway.requests == []


async def test_a_refused_tunnel_is_named_without_the_proxys_password(environment, remote_loopback):
    tunnels = []

    async def refuse(incoming):
        tunnels.append(incoming.method)
        return web.Response(status=403)

    async with serving(refuse) as gateway, canned({}) as agent:
        environment.setenv("HTTPS_PROXY", gateway.replace("//", "//user:hunter2@"))
        with pytest.raises(PeerError) as caught:
            await ask_in_new_session(f"https://127.0.0.1:{agent.port}")
    assert str(caught.value) == f"no connection to https://127.0.0.1:{agent.port} through the proxy"
    assert set(tunnels) == {"CONNECT"}
