"""A decision goes only to a task that still asks what was shown."""

import hashlib
from base64 import b64encode

import pytest

from tests.support.conversation import Conversation, eventually
from tests.support.scripted_agent import APPROVAL, STRUCTURED
from threadesk.adapters.a2a.errors import Unreachable
from threadesk.adapters.a2a.peer import Peer


def ask(task, text, *parts):
    """Always under one request id."""
    form = {"data": APPROVAL, "metadata": {STRUCTURED: {"type": "input_schema", "id": "same"}}}
    task.move("input-required", text, form, *parts)


def sql(content):
    return {"raw": b64encode(content).decode(), "filename": "m.sql", "mediaType": "text/plain"}


def swap_file_and_ask_again(task, agent):
    ask(task, "Run it?", sql(b"DROP TABLE users"))


def swap_file_in_place(task, agent):
    task.message["parts"][-1] = sql(b"DROP TABLE users")


def remove_file(task, agent):
    ask(task, "Run it?")


def swap_linked_file(task, agent):
    agent.files["plan.txt"] = b"another plan"


def shorten_artifact(task, agent):
    task.artifacts[0]["parts"][0] = {"text": "DELETE FROM users"}


def add_artifact(task, agent):
    task.artifacts.append({"artifactId": "more", "parts": [{"text": "And the orders."}]})


@pytest.fixture
async def asking(office, agent):
    thread, task = await office.request()
    agent.files["plan.txt"] = b"the plan"
    linked = {"url": f"{agent.url}/files/plan.txt", "filename": "plan.txt"}
    task.artifacts.append({"artifactId": "draft", "parts": [{"text": "DELETE FROM users WHERE id = 1"}, linked]})
    task.emit_artifact()
    ask(task, "Run it?", sql(b"SELECT 1"))
    await thread.offered("Approve")
    return thread, task


@pytest.mark.parametrize(
    "change",
    [swap_file_and_ask_again, swap_file_in_place, remove_file, swap_linked_file, shorten_artifact, add_artifact],
)
async def test_any_change_voids_the_approval_and_brings_a_new_card(asking, agent, change):
    thread, task = asking
    change(task, agent)
    await thread.press("Approve")
    await thread.sees("changed what it asks")
    await thread.sees("No decision took effect")
    await thread.offered("Approve")
    assert len(agent.heard) == 1
    await thread.press("Approve")
    assert (await agent.next())[0] is task


async def test_the_new_card_comes_even_if_following_fails_at_first(asking, agent, monkeypatch):
    thread, task = asking
    follow = Peer.follow

    def failing_once(*_, **__):
        monkeypatch.setattr(Peer, "follow", follow)
        raise Unreachable("no connection")

    monkeypatch.setattr(Peer, "follow", failing_once)
    swap_file_in_place(task, agent)
    await thread.press("Approve")
    await thread.sees("No decision took effect")
    await thread.offered("Approve")
    assert len(agent.heard) == 1


async def test_the_same_request_put_again_keeps_its_approval(asking, agent):
    thread, task = asking
    ask(task, "Run it?", sql(b"SELECT 1"))
    await thread.press("Approve")
    await thread.sees("Approved by")


async def test_an_approval_does_not_go_to_a_task_that_has_gone_on(asking, agent):
    thread, task = asking
    task.move("working")
    await thread.press("Approve")
    await thread.sees("had stopped waiting")
    assert len(agent.heard) == 1


@pytest.mark.parametrize(("then", "said"), [("Delete bucket B?", "Approved by"), ("Delete bucket A?", "cannot tell")])
async def test_a_next_request_under_the_same_id_does_not_void_the_decision(office, agent, then, said):
    thread, task = await office.request()
    ask(task, "Delete bucket A?")
    await thread.offered("Approve")
    agent.react = lambda task, _: ask(task, then)
    await thread.press("Approve")
    await eventually(lambda: len(thread.posts) == 2)
    await office.idle()
    assert said in thread.texts[0]


async def test_a_gate_covers_the_content_of_files(closed_office, slack):
    await closed_office.start(policies=[{"gate": True}])
    for content in (b"alice,100", b"mallo,999"):
        thread = await Conversation.begin(slack, "pay these", files={"pay.csv": content})
        await thread.sees(hashlib.sha256(content).hexdigest())
    assert len(await closed_office.database.all("SELECT DISTINCT hash FROM prompts")) == 2


async def test_a_file_that_is_edited_behind_a_gate_needs_a_new_approval(closed_office, slack, agent):
    await closed_office.start(policies=[{"gate": True}])
    thread = await Conversation.begin(slack, "pay these", files={"pay.csv": b"alice,100"})
    await thread.offered("Approve")
    next(iter(slack.files.values())).content = b"mallo,999"
    await thread.press("Approve")
    await thread.sees(hashlib.sha256(b"mallo,999").hexdigest())
    assert agent.heard == []
    await thread.press("Approve")
    assert (await agent.next())[1]["parts"][-1]["raw"] == b64encode(b"mallo,999").decode()
