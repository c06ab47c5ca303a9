"""What an agent is told about who is asking, and who decided."""

import asyncio
import json

import aiohttp
import pytest

from tests.agents.host.serving import agent_config, in_process
from tests.support.conversation import LEAD, REQUESTER, TEAMMATE, Conversation
from tests.support.databases import everything_stored
from tests.support.scripted_agent import APPROVAL
from threadesk.bot.core import directory
from threadesk.bot.core.erasure import Eraser
from threadesk.bot.local.people import local_user
from threadesk.bot.slack.client.people import People
from threadesk.bot.store.erasing import ErasureStore

KEY = "urn:threadesk:identity:v1"
ANYONE = {"guests": True, "external": True}


async def next_identity(agent):
    task, message = await agent.next()
    return task, message["metadata"][KEY]


@pytest.fixture
def with_emails(monkeypatch):
    """Slack as it answers an app that has the scope users:read.email."""
    look_up = People._look_up

    async def with_email(self, method, key, **args):
        found = await look_up(self, method, key, **args)
        if method == "users.info":
            found["profile"]["email"] = f"{found['id'].lower()}@example.com"
        return found

    monkeypatch.setattr(People, "_look_up", with_email)


async def test_a_request_says_who_and_where_at_no_further_slack_call(office, agent, slack, with_emails):
    slack.zones[REQUESTER] = "Asia/Seoul"
    slack.locales[REQUESTER] = "ja-JP"
    thread = await Conversation.begin(slack, "list my tickets")
    _, message = await agent.next()
    identity = message["metadata"][KEY]

    assert identity["requester"].pop("name") not in ("", REQUESTER)
    assert identity == {
        "requester": {"id": REQUESTER, "language": "ja-JP", "timezone": "Asia/Seoul"},
        "console": "slack",
        "channel": thread.channel,
        "thread_url": f"{slack.url}/archives/{thread.channel}/p{thread.root.replace('.', '')}",
        "run_id": message["messageId"],
    }
    await Conversation.begin(slack, "and again")
    await agent.next()
    methods = [method for method, _ in slack.calls]
    assert (methods.count("users.info"), methods.count("chat.getPermalink")) == (1, 0)


async def test_a_slash_command_links_to_the_thread_that_it_opened(office, agent, slack):
    channel = slack.add_channel()
    await slack.slash(channel, "/desk list my tickets")
    _, identity = await next_identity(agent)
    assert identity["thread_url"].endswith(f"/{channel}/p{slack.messages(channel)[0]['ts'].replace('.', '')}")


async def test_email_goes_to_an_agent_that_is_set_to_get_it(closed_office, agent, slack, with_emails):
    await closed_office.start(agents=[{"name": "helper", "url": agent.url, "share_email": True}])
    await Conversation.begin(slack, "list my tickets")
    _, identity = await next_identity(agent)
    assert identity["requester"]["email"] == f"{REQUESTER.lower()}@example.com"


async def test_a_failed_look_up_leaves_the_id_and_is_not_repeated_at_once(closed_office, agent, slack):
    await closed_office.start(policies=[ANYONE])
    slack.fail("users.info", "missing_scope", times=9)
    for _ in range(2):
        await Conversation.begin(slack, "내 티켓을 보여줘")
        _, identity = await next_identity(agent)
        assert identity["requester"] == {"id": REQUESTER, "language": "ko"}
    assert [method for method, _ in slack.calls].count("users.info") == 1


async def test_a_look_up_that_hangs_is_not_waited_for(closed_office, agent, slack, monkeypatch):
    monkeypatch.setattr(directory, "BRIEF_SECONDS", 0.01)
    monkeypatch.setattr(People, "person", lambda self, user: asyncio.Event().wait())
    await closed_office.start(policies=[ANYONE])
    await Conversation.begin(slack, "go")
    _, identity = await next_identity(agent)
    assert identity["requester"]["id"] == REQUESTER


@pytest.mark.parametrize(("last", "approvers"), [("Approve", [LEAD, TEAMMATE]), ("Reject", [])])
async def test_a_decision_names_its_approvers(closed_office, agent, last, approvers, with_emails):
    await closed_office.start(policies=[{"approvers": [LEAD, TEAMMATE], "approvals": 2}])
    thread, task = await closed_office.request()
    task.ask("Deploy?", {"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]})
    await thread.press("Approve", LEAD)
    await closed_office.idle()
    await thread.press(last, TEAMMATE)
    _, identity = await next_identity(agent)

    assert (identity["requester"]["id"], identity["decision"]["by"]["id"]) == (REQUESTER, TEAMMATE)
    assert [each["id"] for each in identity["decision"]["approvers"] if each["name"]] == approvers
    assert "@" not in json.dumps(identity)


async def test_a_gated_request_names_its_approver(closed_office, agent, slack):
    await closed_office.start(policies=[{"approvers": [LEAD], "gate": True}])
    thread = await Conversation.begin(slack, "deploy")
    await thread.press("Approve", LEAD)
    task, identity = await next_identity(agent)
    assert [each["id"] for each in identity["decision"]["approvers"]] == [LEAD]

    task.ask("Really?", APPROVAL)
    await thread.sees("Really?")


async def test_the_terminal_and_the_web_page_say_who_is_logged_in(closed_office, agent, monkeypatch):
    monkeypatch.setattr("threadesk.bot.local.people.get_localzone_name", lambda: "Europe/Oslo")
    await closed_office.start()
    address = json.loads((closed_office.home / "console.json").read_text())
    async with aiohttp.ClientSession(address["url"], headers={"Authorization": f"Bearer {address['token']}"}) as api:
        await api.post("/api/messages", json={"key": "first-key", "text": "go"})
    _, identity = await next_identity(agent)
    name = local_user().removeprefix("local:")
    assert identity["requester"] == {"id": local_user(), "name": name, "language": "en", "timezone": "Europe/Oslo"}
    assert (identity["console"], identity.get("thread_url")) == ("local", None)


async def test_erasing_takes_each_person_out_of_our_agent(closed_office, slack, with_emails, tmp_path):
    async with in_process(agent_config("plain", "tests.agents.test_identity:asking"), tmp_path) as url:
        closed_office.env["THREADESK_TOKEN_TO_PLAIN"] = "bot>plain"
        agents = [{"name": "plain", "url": url, "share_email": True}]
        await closed_office.start(agents=agents, policies=[{"approvers": [LEAD]}])
        thread = await Conversation.begin(slack, "deploy")
        await thread.press("Approve", LEAD)
        await thread.sees(f"Signed by {LEAD}")
        await closed_office.idle()
        eraser = Eraser(closed_office.engine, ErasureStore(closed_office.database), tmp_path)

        for person in (LEAD, REQUESTER):
            email = f"{person.lower()}@example.com".encode()
            assert email in everything_stored(tmp_path, "plain")
            report = await eraser.erase(person, "", "local:ops")
            assert report.agents.gaps == []
            assert email not in everything_stored(tmp_path, "plain")
            assert email not in everything_stored(tmp_path, "bot")
