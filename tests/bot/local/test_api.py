import base64
import hashlib
import json

import aiohttp
import pytest

from tests.support.scripted_agent import APPROVAL
from threadesk.bot.core import search
from threadesk.bot.local.people import LOCAL
from threadesk.bot.model.requests import Place, Request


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


def upload(name="a.csv", content=b"x,y"):
    return {"name": name, "media_type": "text/csv", "content": base64.b64encode(content).decode()}


async def send(api, key, **message):
    return await (await api.post("/api/messages", json={"key": f"key-{key}-0000", "text": ""} | message)).json()


async def stored_files(office):
    return [row["run_id"] for row in await office.database.all("SELECT run_id FROM files")]


async def test_a_queued_file_goes_with_the_run_that_takes_it_and_is_erased_with_it(api, office, agent):
    first = await send(api, 1, text="go")
    task, _ = await agent.next()
    for _ in range(2):
        await send(api, 2, thread=first["thread"], files=[upload()])
    assert await stored_files(office) == [first["id"]]
    task.finish("Done.")
    _, message = await agent.next()
    assert message["parts"][-1]["raw"] == upload()["content"]
    second, _ = await (await api.get("/api/runs")).json()
    assert await stored_files(office) == [second["id"]]
    await api.post("/api/erasures", json={"run": second["id"], "confirmed": True})
    assert await stored_files(office) == []


async def test_retention_removes_the_largest_file_that_is_taken(api, office, agent):
    most = (await (await api.get("/api/me")).json())["most_bytes"]
    for too_much in ([upload(content=bytes(most + 1))], [upload()] * 11):
        assert "at most 10 files, of 3 MB" in (await send(api, 1, files=too_much))["error"]
    run = await send(api, 1, files=[upload(content=bytes(most))])
    task, message = await agent.next()
    assert len(base64.b64decode(message["parts"][-1]["raw"])) == most
    task.finish("Done.")
    await row(api, run["thread"], "ended")
    await office.engine.store.prune(0)
    assert await stored_files(office) == []


async def test_a_gate_signs_the_content_of_a_file(api, address, office, agent):
    await office.restart(policies=[{"gate": True}], web_port=int(address["url"].rpartition(":")[2]))
    run = await send(api, 1, text="load it", files=[upload()])
    card = (await row(api, run["thread"], "prompt"))["card"]
    assert hashlib.sha256(b"x,y").hexdigest()[:8] in card["text"]
    await api.post(f"/api/prompts/{card['id']}", json={"hash": card["hash"], "approved": True})
    assert (await agent.next())[1]["parts"][-1]["raw"] == upload()["content"]


async def test_a_search_reads_a_bounded_stretch_and_takes_text_as_text(api, office, agent, monkeypatch):
    agent.react = lambda task, _: task.finish("ok")
    texts = ["a_b", "axb", "50%", "50 c", 'it\'s \\ "so"', "배포 Plan", "last"]
    for number, text in enumerate(texts):
        await office.desk.receive(str(number), Place(LOCAL, LOCAL, str(number)), Request(user="local:z", text=text))
    await office.write("UPDATE runs SET created = 1")
    monkeypatch.setattr(search, "SLICE", 2)
    monkeypatch.setattr(search, "MOST_READ", 4)

    async def find(**wanted):
        first = await (await api.get("/api/search", params=wanted)).json()
        second = await (await api.get("/api/search", params=wanted | first["next"])).json()
        assert second["next"] is None
        return sorted(run["request"] for run in first["runs"] + second["runs"])

    assert await find() == sorted(texts)
    assert await find(text="_") == ["a_b"]
    assert await find(text="%") == ["50%"]
    assert await find(text="' \\ \"") == [texts[4]]
    assert await find(text="plan 배포") == ["배포 Plan"]
    assert await find(agent="other") == []
