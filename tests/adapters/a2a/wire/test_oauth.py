"""OAuth client credentials, against oauthlib's authorization and resource server."""

import asyncio
import logging
import os
import subprocess
import sys
import time
from base64 import b64decode
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from oauthlib.oauth2 import BackendApplicationServer, RequestValidator
from pydantic import ValidationError

from tests.adapters.a2a.wire.talking import request, settled, snapshot
from threadesk.adapters.a2a.errors import Refused, Unreachable
from threadesk.adapters.a2a.reading import result
from threadesk.adapters.a2a.wire import proxy
from threadesk.bot.cli.topology import environments
from threadesk.config.files import ConfigError
from threadesk.config.peers import PeerConfig

SECRET = "s3cret+/&= value"
FLOWS = {"flows": {"clientCredentials": {"tokenUrl": "/cards-choice", "scopes": {"tickets": "", "admin": ""}}}}
SECURITY = {
    "0.3": {"securitySchemes": {"idp": {"type": "oauth2", **FLOWS}}, "security": [{"idp": ["tickets"]}]},
    "1.0": {
        "securitySchemes": {"idp": {"oauth2SecurityScheme": FLOWS}},
        "securityRequirements": [{"schemes": {"idp": {"list": ["tickets"]}}}],
    },
}


class Registry(RequestValidator):
    """One client, and the tokens that it was given."""

    def __init__(self):
        self.issued = []
        self.valid = {}

    def authenticate_client(self, request, *_):
        given = [request.client_id, request.client_secret]
        if "Authorization" in request.headers:
            given = [unquote(each) for each in b64decode(request.headers["Authorization"][6:]).decode().split(":")]
        request.client = SimpleNamespace(client_id="desk")
        return given == ["desk", SECRET]

    def validate_grant_type(self, client_id, grant_type, *_, **__):
        return grant_type == "client_credentials"

    def get_default_scopes(self, *_, **__):
        return ["card"]

    def validate_scopes(self, client_id, scopes, *_, **__):
        return set(scopes) <= {"card", "tickets", "admin"}

    def save_bearer_token(self, token, *_, **__):
        self.issued.append(token["scope"])
        self.valid[token["access_token"]] = token["scope"].split()

    def validate_bearer_token(self, token, scopes, _):
        return token in self.valid and set(scopes) <= set(self.valid[token])


class Site:
    """An agent and its token server."""

    def __init__(self):
        self.registry = Registry()
        self.oauth = BackendApplicationServer(self.registry, token_expires_in=3600)
        self.security = SECURITY["0.3"]
        self.guards_card = False
        self.needs = ["tickets"]
        self.token_response = None
        self.requests = []

    def _admits(self, incoming, scopes):
        return self.oauth.verify_request(str(incoming.url), "GET", None, dict(incoming.headers), scopes)[0]

    async def handle(self, incoming):
        self.requests.append(incoming)
        body = await incoming.text()
        if incoming.path == "/token":
            if self.token_response:
                return self.token_response()
            headers, text, status = self.oauth.create_token_response(
                str(incoming.url), "POST", body, dict(incoming.headers)
            )
            return web.Response(text=text, status=status, headers=headers)
        if incoming.method == "GET":
            if self.guards_card and not self._admits(incoming, []):
                return web.Response(status=401)
            return web.json_response({"name": "tickets", "url": "/rpc", "protocolVersion": "0.3.0", **self.security})
        if not self._admits(incoming, self.needs):
            return web.json_response({"error": f"bad {incoming.headers.get('Authorization')}"}, status=401)
        return web.json_response({"jsonrpc": "2.0", "id": 1, "result": snapshot("completed", "done")})

    def count(self, path):
        return sum(each.path == path for each in self.requests)


@pytest.fixture
async def site(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("TICKETS_CLIENT", SECRET)
    site = Site()
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", site.handle)
    async with Server(app, host="127.0.0.1") as server:
        site.url = f"http://127.0.0.1:{server.port}"
        yield site


def client_at(url, **settings):
    return {"token_url": f"{url}/token", "client_id": "desk", "client_secret_env": "TICKETS_CLIENT", **settings}


@pytest.fixture
def peer_of(site, connect):
    return lambda **settings: connect(site.url, oauth=client_at(site.url, **settings), patience_seconds=0.01)


async def ask(peer):
    return result(await settled(peer.send(request())))


@pytest.mark.parametrize(("version", "method"), [("0.3", "client_secret_basic"), ("1.0", "client_secret_post")])
async def test_one_token_with_the_cards_scopes_comes_from_the_configured_address(site, peer_of, version, method):
    site.security = SECURITY[version]
    peer = peer_of(auth_method=method)
    assert await asyncio.gather(*(ask(peer) for _ in range(5))) == ["done"] * 5
    assert (site.registry.issued, site.count("/cards-choice")) == (["tickets"], 0)


async def test_configured_scopes_win_and_a_guarded_card_is_read(site, peer_of):
    site.guards_card = True
    assert await ask(peer_of(scopes=["tickets", "admin"])) == "done"
    assert await ask(peer_of()) == "done"
    assert site.registry.issued == ["tickets admin", "card", "tickets"]


async def test_a_token_is_replaced_before_it_ends(site, peer_of, monkeypatch):
    peer = peer_of()
    await ask(peer)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 3570)
    await ask(peer)
    assert (len(site.registry.issued), site.count("/rpc")) == (2, 2)


async def test_a_revoked_token_is_renewed_once_for_all_callers(site, peer_of):
    peer = peer_of()
    await ask(peer)
    site.registry.valid.clear()
    assert await asyncio.gather(*(ask(peer) for _ in range(5))) == ["done"] * 5
    assert len(site.registry.issued) == 2


async def test_a_second_401_is_reported_without_the_token(site, peer_of):
    site.needs = ["admin"]
    with pytest.raises(Refused, match=r"^bad Bearer \[hidden\]$"):
        await ask(peer_of())
    assert (site.count("/token"), site.count("/rpc")) == (2, 2)


async def test_a_wrong_secret_is_named_as_the_cause(site, peer_of, monkeypatch):
    monkeypatch.setenv("TICKETS_CLIENT", "wrong")
    with pytest.raises(Refused, match=f"token server at {site.url} refused the client with invalid_client") as caught:
        await ask(peer_of())
    assert (caught.value.advice, site.count("/rpc")) == ("credentials", 0)


@pytest.mark.parametrize(
    ("response", "kind"),
    [
        (lambda: web.json_response({"error": SECRET, "error_description": SECRET}, status=400), Refused),
        (lambda: web.Response(status=307, headers={"Location": "/elsewhere"}), Refused),
        (lambda: web.Response(text=SECRET), Refused),
        (lambda: web.json_response({"access_token": "a\nb", "token_type": "Bearer"}), Refused),
        (lambda: web.json_response({"access_token": "a", "token_type": "mac"}), Refused),
        (lambda: web.json_response({"access_token": "a", "expires_in": "soon"}), Refused),
        (lambda: web.Response(text=SECRET, status=503), Unreachable),
        (lambda: web.Response(status=429), Unreachable),
    ],
)
async def test_a_failing_token_server_sends_nothing_on_and_leaks_nothing(site, peer_of, response, kind, caplog):
    caplog.set_level(logging.DEBUG)
    site.token_response = response
    with pytest.raises(kind, match="OAuth token server") as caught:
        await ask(peer_of())
    assert "s3cret" not in f"{caught.value} {caught.value.__context__} {caplog.text}"
    assert (site.count("/rpc"), site.count("/elsewhere")) == (0, 0)


async def test_the_token_call_goes_through_the_proxy(site, connect, monkeypatch):
    monkeypatch.setattr(proxy, "is_loopback", lambda host: False)
    monkeypatch.setenv("HTTP_PROXY", site.url.replace("//", "//user:pass@"))
    assert await ask(connect(site.url, oauth=client_at(site.url))) == "done"
    monkeypatch.setenv("NO_PROXY", "127.0.0.0/8")
    assert await ask(connect(site.url, oauth=client_at(site.url))) == "done"
    calls = [each.headers.get("Proxy-Authorization") for each in site.requests if each.path == "/token"]
    assert calls == ["Basic dXNlcjpwYXNz", None]


async def test_an_agent_that_wants_oauth_and_has_none_says_what_to_set(site, connect):
    with pytest.raises(Refused, match="needs `oauth` in its settings"):
        await ask(connect(site.url))
    assert (site.count("/token"), site.count("/cards-choice")) == (0, 0)


def test_unsafe_or_incomplete_settings_are_refused(monkeypatch):
    monkeypatch.delenv("TICKETS_CLIENT", raising=False)
    with pytest.raises(ValidationError, match="must be https"):
        PeerConfig(name="a", url="https://a.test", oauth=client_at("http://idp.test"))
    with pytest.raises(ValidationError, match="either oauth"):
        PeerConfig(name="a", url="https://a.test", oauth=client_at("https://idp.test"), token_env="KEY")
    with pytest.raises(ConfigError, match="TICKETS_CLIENT is not set"):
        PeerConfig(name="a", url="https://a.test", oauth=client_at("https://idp.test")).client_secret()


def test_only_the_caller_is_given_the_secret():
    tickets = PeerConfig(name="tickets", url="https://a.test", oauth=client_at("https://idp.test"))
    envs = environments({"bot": [], "manager": [tickets]}, {}, {}, {"TICKETS_CLIENT": SECRET})
    assert envs == {"bot": {}, "manager": {"TICKETS_CLIENT": SECRET}}


def test_the_library_is_not_imported_for_other_agents():
    code = (
        "import sys; from threadesk.adapters.a2a.peer import Peer, PeerConfig;"
        "Peer(PeerConfig(name='a', url='http://127.0.0.1:1'), None); sys.exit('authlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
