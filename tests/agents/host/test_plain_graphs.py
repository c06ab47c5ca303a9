"""An existing LangGraph agent, served unchanged."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.host.serving import (
    AgentProcess,
    agent_config,
    answer,
    calling,
    in_process,
    request,
    resume,
    settled,
    until,
)
from tests.support.conversation import eventually
from tests.support.databases import query
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.reading import produced
from threadesk.adapters.a2a.types import QUOTED, File, Part
from threadesk.adapters.jobs import periodic
from threadesk.agents.host.loading import open_agent
from threadesk.agents.host.runtime.chat.answer import without_reasoning
from threadesk.bot.cli.topology import environments, own_agents
from threadesk.config.bot import load_bot
from threadesk.config.files import ConfigError

APPROVE = {"decisions": [{"type": "approve"}]}


@pytest.fixture(autouse=True)
def logging_to(journal, tmp_path, monkeypatch):
    monkeypatch.setenv("JOURNAL", str(tmp_path / "journal"))


def config_of(name):
    return agent_config("plain", f"tests.agents.host.plain_graphs:{name}")


@asynccontextmanager
async def serving(name, home):
    async with in_process(config_of(name), home) as url, calling("plain", url) as peer:
        yield peer


async def ask(peer, text):
    return await settled(peer.send(request(text, context_id="thread")))


async def recalled(peer):
    return json.loads(produced(await ask(peer, "recall")))[:-1]


def editing(order):
    return {"type": "edit", "edited_action": {"name": "refund", "args": {"order": order}}}


@pytest.mark.parametrize("graph", ["compiled", "nested"])
async def test_calls_are_edited_and_rejected_one_by_one(graph, journal, tmp_path):
    async with serving(graph, tmp_path) as peer:
        task = await ask(peer, "refund 21 22")
        [part] = task.message.parts
        assert [call["args"] for call in part.data["value"]["action_requests"]] == [{"order": 21}, {"order": 22}]
        assert produced(task) == "I will refund it."
        task = await settled(peer.send(resume(task, {"decisions": [editing(23), {"type": "reject"}]})))
        assert task.state == "completed"
        assert "hunter2" not in repr(task)
        assert [each.mark["name"] for each in task.history.values() if each.mark.get("kind") == "tool"] == ["refund"]
        assert await recalled(peer) == ["refund 21 22"]
    assert (tmp_path / "journal").read_text() == "refunded 23\n"


async def test_an_answer_that_fails_its_schema_is_asked_again_and_its_sibling_runs_once(journal, tmp_path):
    async with serving("per_call", tmp_path) as peer:
        task = await ask(peer, "refund 21 22")
        task = await settled(peer.send(resume(task, editing("many"), {"type": "approve"})))
        assert [part.data["value"]["args"] for part in task.message.parts] == [{"order": 21}]
        assert any("order: Input should be a valid integer" in said.text for said in task.history.values())
        task = await settled(peer.send(resume(task, editing(20))))
    assert produced(task) == "Done."
    assert (tmp_path / "journal").read_text() == "refunded 22\nrefunded 20\n"


async def test_only_an_answer_that_names_the_pending_interrupt_resumes(journal, tmp_path):
    async with serving("twice", tmp_path) as peer:
        first = await ask(peer, "go")
        for parts in [(Part(text="no"),), (Part(data={"resume": True}),), (Part(data={"resume": {"other": True}}),)]:
            with pytest.raises(Refused):
                await settled(peer.send(replace(resume(first, True), parts=parts)))
        yes = resume(first, 21)
        second = await settled(peer.send(yes))
        assert (await settled(peer.send(yes))).pause == second.pause
        with pytest.raises(Refused, match="each pending interrupt"):
            await settled(peer.send(resume(first, True)))
        assert produced(await settled(peer.send(resume(second, False)))) == "[21, false]"
    assert journal.count("acted on [21, False]") == 1


async def test_the_whole_state_continues_in_its_context_alone(tmp_path):
    async with serving("counting", tmp_path) as peer:
        await ask(peer, "a")
        await ask(peer, "b")
    async with serving("counting", tmp_path) as peer:
        assert produced(await ask(peer, "c")) == "5 messages, 2 turns, topics ['a', 'b']"
        assert produced(await settled(peer.send(request("d")))) == "1 messages, 0 turns, topics []"


async def test_overlapping_stopped_and_failed_tasks_leave_the_conversation_whole(journal, tmp_path):
    async with serving("compiled", tmp_path) as peer:
        first = await ask(peer, "refund 1")
        second = await ask(peer, "refund 2")
        await asyncio.gather(ask(peer, "a"), ask(peer, "b"))
        failed = await ask(peer, "fail")
        assert failed.state == "failed"
        assert "LookupError" in failed.message.text
        assert "hunter2" not in repr(failed)
        assert produced(await settled(peer.send(resume(first, APPROVE)))) == "Done."
        await peer.cancel(second.id)
        assert sorted(await recalled(peer)) == ["a", "b", "refund 1", "refund 2"]
    assert (tmp_path / "journal").read_text() == "refunded 1\n"


async def test_the_answer_streams_and_arrives_once_with_no_reasoning_or_tool_output(tmp_path):
    gate = tmp_path / "token"
    gate.touch()
    async with serving("compiled", tmp_path) as peer:
        async for task in peer.send(request("one|two")):
            assert "hunter2" not in repr(task)
            if produced(task) == "You said: one":
                gate.unlink(missing_ok=True)
        assert produced(task) == "You said: one|two"
        assert produced(await peer.get(task.id)) == "You said: one|two"
        assert {produced(task) async for task in peer.send(request("consult"))} == {"", "Done."}


@settings(derandomize=True, deadline=None)
@given(st.text(" \n", max_size=2), st.text("ab<>/ "), st.text("xy< "))
def test_a_draft_only_grows_toward_the_answer_wherever_the_tokens_are_cut(space, thought, words):
    written = f"{space}<think>{thought}</think>{words}"
    assert without_reasoning(written) == words.lstrip()
    for cut in range(len(written)):
        assert words.lstrip().startswith(without_reasoning(written[:cut]))


async def test_quoted_context_and_attachments_reach_the_graph(tmp_path):
    parts = (
        Part(text="Why?"),
        Part(text="Disk full", metadata=QUOTED),
        Part(file=File("a.json", "application/json", b'{"free": 0}')),
        Part(file=File("a.png", "image/png", b"\x89PNG")),
        Part(file=File("a.zip", "application/zip", b"\xff\xfe")),
    )
    async with serving("echo", tmp_path) as peer:
        task = await settled(peer.send(replace(request(""), parts=parts)))
    assert json.loads(produced(task)) == [
        {"type": "text", "text": 'Disk full\n\nWhy?\n\nAttached file a.json:\n```\n{"free": 0}\n```'},
        {"type": "image", "base64": "iVBORw==", "mime_type": "image/png"},
    ]
    assert any("`a.zip` was not read" in said.text for said in task.history.values())


async def test_kill_9_never_runs_an_approved_tool_twice(journal, tmp_path):
    async with AgentProcess(config_of("compiled"), tmp_path) as process, calling("plain", process.url) as peer:
        paused, past_tool, in_tool = [await ask(peer, f"refund {order}") for order in (1, 2, 3)]
        running = []
        for task, gate in [(past_tool, "model"), (in_tool, "tool")]:
            (tmp_path / gate).touch()
            running.append(asyncio.create_task(settled(peer.send(resume(task, APPROVE)))))
            await until(lambda gate=gate: journal.count(f"at {gate}"))
        await process.kill()
        (tmp_path / "model").unlink()
        (tmp_path / "tool").unlink()
        await process.start()
        finished, unknown = await asyncio.gather(*running)
        assert produced(finished) == "Done."
        assert unknown.state == "failed"
        assert "may or may not" in unknown.message.text
        assert produced(await settled(peer.send(resume(paused, APPROVE)))) == "Done."
        assert sorted(await recalled(peer)) == ["refund 1", "refund 2", "refund 3"]
    assert [journal.count(f"refunded {order}") for order in (1, 2, 3)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("graph", "answers", "gate", "end"),
    [
        ("twice", [True, True], "tool", "failed"),
        ("per_call", [{"type": "approve"}], "tool", "failed"),
        ("per_call", [{"type": "approve"}], "model", "completed"),
        ("nested", [APPROVE], "tool", "failed"),
        ("nested", [APPROVE], "model", "completed"),
    ],
)
async def test_a_shutdown_repeats_no_action_and_gives_up_only_inside_one(graph, answers, gate, end, journal, tmp_path):
    (tmp_path / gate).touch()
    async with serving(graph, tmp_path) as peer:
        task = await ask(peer, "refund 1")
        for value in answers[:-1]:
            task = await settled(peer.send(resume(task, value)))
        sending = peer.send(resume(task, answers[-1]))
        await anext(sending)
        await sending.aclose()
        await until(lambda: journal.count(f"at {gate}"))
    (tmp_path / gate).unlink()
    async with serving(graph, tmp_path) as peer:
        assert (await settled(peer.follow(task.id))).state == end
    assert journal.count("refunded 1") + journal.count("acted on [True, True]") == 1


async def test_the_manager_relays_the_call_with_the_agents_words(journal, tmp_path):
    plain = agent_config("refund", "tests.agents.host.plain_graphs:compiled", accepts_from=["manager"])
    async with AsyncExitStack() as stack:
        delegates = {"refund": await stack.enter_async_context(in_process(plain, tmp_path))}
        config = agent_config("manager", "threadesk.agents.manager.graph:agent", delegates=delegates)
        url = await stack.enter_async_context(in_process(config, tmp_path))
        manager = await stack.enter_async_context(calling("manager", url))
        task = await ask(manager, "refund 21")
        prompt = read_prompt(task)
        assert (prompt.kind, prompt.work) == ("approval", "I will refund it.")
        assert [(call.arguments, call.editable) for call in prompt.calls] == [({"order": 21}, True)]
        task = await settled(manager.send(answer(task, approved=True)))
        assert "Done." in read_prompt(task).text
        assert read_prompt(task).work == ""
    assert journal.count("refunded 21") == 1


async def test_retention_removes_a_conversation_with_its_last_task(tmp_path, monkeypatch):
    async with serving("compiled", tmp_path) as peer:
        await settled(peer.send(resume(await ask(peer, "refund 1"), APPROVE)))
        await settled(peer.send(request("old", context_id="kept")))
        recent = await settled(peer.send(request("new", context_id="kept")))
    query(tmp_path, "plain", f"UPDATE tasks SET updated = 1 WHERE id <> '{recent.id}'")
    monkeypatch.setattr(periodic, "FIRST_RUN_SECONDS", 0)
    async with serving("compiled", tmp_path):
        await eventually(lambda: query(tmp_path, "plain", "SELECT id FROM tasks") == [(recent.id,)])
    assert query(tmp_path, "plain", "SELECT context_id FROM conversations") == [("kept",)]
    assert query(tmp_path, "plain", "SELECT task_id FROM resumes UNION SELECT task_id FROM turns") == []


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("absent", "has no attribute 'absent'"),
        ("os", "is a module"),
        ("without_messages", "no `messages`"),
        ("breakpoints", "interrupt_before"),
    ],
)
async def test_a_graph_that_cannot_be_served_is_refused_with_the_reason(name, complaint):
    with pytest.raises(ConfigError, match=complaint):
        await open_agent(config_of(name), AsyncExitStack())


async def test_one_line_names_a_file_in_a_package_and_gives_it_the_models_key(tmp_path, monkeypatch):
    package = tmp_path / "src/shop_agent"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "parts.py").write_text("from tests.agents.host.plain_graphs import echo")
    (package / "graph.py").write_text("from .parts import echo as graph")
    (tmp_path / "bot.yaml").write_text("agents:\n  - {name: shop, graph: ./src/shop_agent/graph.py:graph}\n")
    monkeypatch.setenv("THREADESK_CONFIG", str(tmp_path))
    peers = load_bot().agents
    agents = own_agents(peers)
    assert "show" in (await open_agent(agents["shop"], AsyncExitStack())).graph.nodes
    own = environments({"bot": peers, "shop": ()}, agents, {"shop": "http://127.0.0.1:1"}, {"OPENAI_API_KEY": "k"})
    assert [name for name in own if "OPENAI_API_KEY" in own[name]] == ["shop"]
