import asyncio
import os

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from tests.support.paths import ROOT
from threadesk.adapters.database import open_database
from threadesk.adapters.playground import Playground
from threadesk.bot.cli.setup import findings
from threadesk.bot.cli.setup.doctor import examine
from threadesk.bot.cli.setup.models import check_model
from threadesk.config.model import ModelConfig

KEY = "right-key-123"


@pytest.fixture
async def far():
    """An agent with a public card, and a model server; both want KEY. It notes each method."""
    methods = []

    async def card(request):
        return web.json_response({"name": "Billing", "url": str(request.url.origin()), "protocolVersion": "0.3"})

    async def guarded(request):
        if (given := request.headers.get("Authorization")) != f"Bearer {KEY}":
            return web.json_response({"error": f"bad {given}"}, status=401)
        if request.method == "GET":
            return web.json_response({"data": [{"id": "gpt-6-luna"}, {"id": "other"}]})
        methods.append((await request.json())["method"])
        return web.json_response({"error": {"code": -32001, "message": "no such task"}})

    async def hang(_):
        await asyncio.Event().wait()

    app = web.Application()
    app.add_routes([web.get("/.well-known/agent-card.json", card), web.post("/", guarded)])
    app.add_routes([web.get("/v1/models", guarded), web.get("/slow.json", hang)])
    async with Server(app) as server:
        server.methods = methods
        yield server


@pytest.fixture
async def slack(far):
    async with Playground() as slack:
        os.environ.update(slack.env(), THREADESK_AGENT_URL=str(far.make_url("/")), THREADESK_AGENT_TOKEN=KEY)
        yield slack


async def failures(capsys):
    code, out = await examine(), capsys.readouterr().out
    assert not [name for name, value in os.environ.items() if "TOKEN" in name and value in out]
    lines = [" ".join(line.split()[1:]) for line in out.splitlines() if line.startswith("FAIL")]
    assert code == bool(lines)
    return lines


async def test_all_is_well_beside_a_running_bot(slack, far, write, capsys):
    write("bot.yaml", "channels: {CGENERAL: {}, '*': {}, local: {}}\npolicies: [{approvers: [SAPPROVERS, ULEAD]}]")
    async with open_database("bot", ROOT / "bot/store/migrations"):
        assert await failures(capsys) == []
    assert far.methods == ["tasks/get"]
    assert not slack.connections


async def test_each_failure_names_its_fix(slack, write, place, capsys):
    write("bot.yaml", "channels: {CRANDOM: {}, genral: {}}\npolicies: [{approvers: [SNONE, mina]}]")
    slack.scopes.remove("usergroups:read")
    os.environ.update(SLACK_APP_TOKEN="xapp-revoked", THREADESK_AGENT_TOKEN="wrong-key-123")
    (place / "data").mkdir()
    (place / "data/bot.db").write_text("not a database" * 99)
    fixes = ["connections:write", "Missing usergroups:read", "/invite", 'Did you mean "#general"?', '"@handle"']
    fixes += ["Copy member ID", "valid token in THREADESK_AGENT_TOKEN", "backup"]
    for line, fix in zip(await failures(capsys), fixes, strict=True):
        assert fix in line


@pytest.mark.parametrize(
    ("env", "fix"),
    [
        ({"SLACK_BOT_TOKEN": "xapp-1", "SLACK_APP_TOKEN": "xoxb-1"}, "swapped"),
        ({"SLACK_BOT_TOKEN": "xoxp-1"}, "another kind"),
        ({"SLACK_BOT_TOKEN": "“xoxb-1”"}, "curly quote"),
        ({"SLACK_BOT_TOKEN": "xoxb-revoked"}, "invalid_auth. Set SLACK_BOT_TOKEN"),
        ({"SLACK_API_URL": "http://127.0.0.1:1/"}, "Check the network"),
        ({"THREADESK_AGENT_URL": "http://127.0.0.1:1/"}, "no connection to http://127.0.0.1:1. Check that it runs"),
    ],
)
async def test_one_wrong_variable(slack, capsys, env, fix):
    os.environ.update(env)
    [line] = await failures(capsys)
    assert fix in line


@pytest.mark.parametrize("agent_surface", [True, False])
async def test_guests_need_an_app_without_the_agent_surface(slack, write, capsys, agent_surface):
    write("bot.yaml", "policies: [{guests: true}]")
    if not agent_surface:
        slack.scopes.remove("assistant:write")
    assert await examine() == 0
    assert ("--no-agent-surface" in capsys.readouterr().out) == agent_surface


async def test_the_groups_scope_is_only_advised_when_no_policy_needs_it(slack, capsys):
    slack.scopes.remove("usergroups:read")
    assert await examine() == 0
    assert "Without usergroups:read" in capsys.readouterr().out


async def test_a_silent_agent_does_not_hold_it_up(slack, far, capsys, monkeypatch):
    monkeypatch.setattr(findings, "SECONDS", 0.1)
    os.environ["THREADESK_AGENT_URL"] = str(far.make_url("/slow.json"))
    [line] = await failures(capsys)
    assert line.startswith("agent agent No answer")


async def test_without_a_token_slack_is_not_called_but_the_agent_is(slack, far, capsys):
    del os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_APP_TOKEN"]
    [line] = await failures(capsys)
    assert "Set SLACK_BOT_TOKEN" in line
    assert not slack.calls
    assert far.methods


async def test_the_built_in_agents_and_the_sandbox(write, capsys):
    write("worker.yaml", "options: {max_rework: 1}")
    assert await examine() == 1
    out = " ".join(capsys.readouterr().out.split())
    assert "worker.yaml: options.max_rework: unknown key; did you mean max_reworks?" in out
    assert "ok agent manager" in out
    assert "ok sandbox" in out


@pytest.mark.parametrize(
    ("key", "name", "state", "words"),
    [(KEY, "gpt-6-luna", "ok", "offers"), ("no", "gpt-6-luna", "FAIL", "API_KEY"), (KEY, "x", "FAIL", "OPENAI_MODEL")],
)
async def test_the_model(far, key, name, state, words):
    os.environ.update(BRAIN="openai", OPENAI_API_KEY=key, OPENAI_BASE_URL=str(far.make_url("/v1")))
    [finding] = [each async for each in check_model([ModelConfig(name=name)])]
    assert finding.state == state
    assert words in finding.text
