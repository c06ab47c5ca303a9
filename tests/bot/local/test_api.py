import json

import aiohttp
import pytest

from tests.support.scripted_agent import APPROVAL


@pytest.fixture
def address(office):
    return json.loads((office.home / "console.json").read_text())


@pytest.fixture
async def api(address):
    async with aiohttp.ClientSession(
        address["url"], headers={"Authorization": f"Bearer {address['token']}"}
    ) as session:
        yield session


async def row(api, thread, kind, after=0):
    async with api.get(f"/api/threads/{thread}/events", headers={"Last-Event-ID": str(after)}) as events:
        async for line in events.content:
            if line.startswith(b"data:") and (found := json.loads(line[5:]))["kind"] == kind:
                return found
    raise AssertionError(f"no {kind}")


async def test_a_request_runs_once_and_is_approved(api, agent):
    for _ in range(2):
        run = await (await api.post("/api/messages", json={"key": "first-key", "text": "go"})).json()
    task, _ = await agent.next()
    for number, code in enumerate(("a = 1\n", "a = 2\n"), 1):
        mark = {"kind": "verdict", "round": number, "passed": number == 2, "code": code}
        task.move("working", "said", metadata={"urn:threadesk:a2a:v1": mark})
    task.ask("Deploy?", APPROVAL)
    card = (await row(api, run["thread"], "prompt"))["card"]
    assert (await row(api, run["thread"], "verdict", after=2))["diff"] == "@@ -1 +1 @@\n-a = 1\n+a = 2"
    assert (await api.post(f"/api/prompts/{card['id']}", json={"hash": card["hash"], "approved": "yes"})).status == 400
    assert (await api.post(f"/api/prompts/{card['id']}", json={"hash": card["hash"], "approved": True})).status == 200
    assert (await row(api, run["thread"], "closed"))["card"]["status"].startswith("Approved by local:")
    assert len(agent.heard) == 2


async def test_slacks_runs_are_listed_but_bound_by_their_policy(api, office):
    thread, task = await office.request("from Slack")
    task.ask("Deploy?", APPROVAL)
    await thread.offered("Approve")
    [run] = await (await api.get("/api/runs")).json()
    card = (await (await api.get(f"/api/runs/{run['id'][:6]}")).json())["rows"][-1]["card"]
    refused = await api.post(f"/api/prompts/{card['id']}", json={"hash": card["hash"], "approved": True})
    assert (refused.status, (await refused.json())["error"]) == (409, card["barred"])
    assert (
        await api.post("/api/messages", json={"key": "other-key", "text": "x", "thread": run["thread"]})
    ).status == 409


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Origin": "http://example.com"}, 403),
        ({"Host": "example.com:80"}, 403),
    ],
)
async def test_only_the_tokens_holder_on_this_machine_is_served(api, headers, status):
    assert (await api.get("/api/runs", headers=headers)).status == status


async def test_it_is_not_on_the_public_port_and_its_token_is_private(api, office):
    assert (await api.get(f"http://127.0.0.1:{office.port}/api/runs")).status == 404
    assert (office.home / "console.json").stat().st_mode & 0o077 == 0
