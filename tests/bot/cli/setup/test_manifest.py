import ast
import json
import re
from urllib.parse import parse_qs, urlsplit

import jsonschema
import pytest
import yaml

from tests.support.paths import ROOT
from threadesk.bot.cli.setup.start import initialise, print_manifest
from threadesk.bot.slack.inbound.receiver import MESSAGE_EVENTS
from threadesk.bot.slack.manifest import EVENTS, METHODS, build_manifest, scopes
from threadesk.config.agent import load_agent
from threadesk.config.bot import load_bot
from threadesk.config.files import ConfigError

SCHEMA = ROOT.parent / "shared/data/slack-manifest-schema/manifest.schema.1.0.0.json"


@pytest.mark.skipif(not SCHEMA.exists(), reason="needs Slack's manifest schema")
@pytest.mark.parametrize("url", [None, "https://desk.example.com"])
@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("agent_surface", [True, False])
def test_it_fits_slacks_schema(write, url, language, agent_surface):
    write("bot.yaml", f"language: {language}")
    jsonschema.validate(build_manifest(load_bot(), url, agent_surface=agent_surface), json.loads(SCHEMA.read_bytes()))


def test_it_lists_the_methods_and_events_in_the_source_and_no_others():
    sources = [path.read_text() for path in (ROOT / "bot/slack").rglob("*.py") if path.name != "manifest.py"]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    areas = {path.stem for path in (ROOT / "config/messages").iterdir()}
    dotted = {text for text in texts if re.fullmatch(r"[a-z]+(\.[a-zA-Z]+)+", text)}
    names = {
        text for text in dotted if text.partition(".")[0] not in areas and not text.endswith((".com", ".md", ".txt"))
    }
    assert names == set(METHODS)
    heard = " ".join(re.findall(r'@app\.event\(.*?"(.+?)"', "".join(sources)))
    assert {*heard.split(), *MESSAGE_EVENTS} == {event.partition(".")[0] for event in EVENTS}


def test_email_is_read_only_when_an_agent_is_given_it(write):
    without = set(scopes(load_bot()))
    write("bot.yaml", "agents: [{name: helper, url: 'http://127.0.0.1:1', share_email: true}]")
    assert set(scopes(load_bot())) - without == {"users:read.email"}
    assert {"usergroups:read", "mpim:history"} <= without


def test_without_the_agent_surface_nothing_declares_it():
    whole = build_manifest(load_bot())
    del whole["features"]["agent_view"]
    whole["oauth_config"]["scopes"]["bot"].remove("assistant:write")
    whole["settings"]["event_subscriptions"]["bot_events"].remove("agent_session_stopped")
    assert build_manifest(load_bot(), agent_surface=False) == whole


@pytest.mark.parametrize("url", ["https://a.example", "https://a.example/", "https://a.example/slack/events"])
async def test_http_has_every_request_url(url, capsys):
    await print_manifest(url, "yaml")
    text = capsys.readouterr().out
    assert text.count("url: https://a.example/slack/events\n") == 3
    assert yaml.safe_load(text)["settings"]["socket_mode_enabled"] is False


@pytest.mark.parametrize("url", ["", "a.example", "http://a.example", "https://[", "https://me:pw@a.example"])
def test_an_address_that_slack_cannot_use_is_refused(url):
    with pytest.raises(ConfigError, match="--url"):
        build_manifest(load_bot(), url)


async def test_init_changes_no_default_and_overwrites_nothing(place, capsys):
    before = load_bot(), load_agent("worker")
    await initialise(None)
    link = re.search(r"https://\S+", capsys.readouterr().out)[0]
    assert json.loads(parse_qs(urlsplit(link).query)["manifest_json"][0]) == build_manifest(load_bot())
    assert (load_bot(), load_agent("worker")) == before
    assert (place / ".env").stat().st_mode & 0o777 == 0o600
    for name in (".env", "threadesk/bot.yaml"):
        (place / name).write_text("# mine")
    await initialise(None)
    assert (place / ".env").read_text() == (place / "threadesk/bot.yaml").read_text() == "# mine"
