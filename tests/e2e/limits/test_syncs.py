"""Nothing is acknowledged or sent before its sync has returned.

Each sync is held in turn, and meanwhile what the outside has seen is compared with what is on disk.
"""

import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from langgraph.graph import START, StateGraph

from tests.agents.host.graphs import script
from tests.agents.host.serving import calling, in_process, settled
from tests.e2e.limits.inputs import mention
from tests.support.conversation import eventually
from tests.support.databases import POSTGRES, query
from tests.support.held_syncs import HeldSyncs
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground.delivery import NotAcknowledged
from threadesk.agents.host.store.checkpoints import open_checkpoints

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="holds SQLite's syncs")


@pytest.fixture
async def syncs(monkeypatch):
    return HeldSyncs(monkeypatch)


def has(home, name, rows):
    return bool(query(home, name, f"SELECT 1 FROM {rows}"))


@pytest.mark.parametrize("socket_mode", [False, True])
async def test_the_ack_the_send_and_the_post_each_wait_for_their_sync(closed_office, slack, agent, syncs, socket_mode):
    office = closed_office
    await office.start(socket_mode=socket_mode)
    agent.react = lambda task, _: task.finish("the answer")
    channel = slack.add_channel()
    event = await mention(slack, channel, "do it")

    def posts():
        return [message for message in slack.messages(channel) if "the answer" in str(message)]

    with syncs:
        ack = asyncio.ensure_future(slack.deliver("events_api", event))
        release = await syncs.next()
        repeat_ack = asyncio.ensure_future(slack.deliver("events_api", event))
        await asyncio.sleep(0.05)
        assert (ack.done(), repeat_ack.done(), agent.heard) == (False, False, [])
        release("pass")
        await asyncio.wait_for(ack, 20)

        release = await syncs.next()
        assert not has(office.home, "bot", "runs WHERE delivery != 'owed'")
        assert agent.heard == []
        release("pass")

        release = await syncs.next()
        assert len(agent.heard) == 1
        while not has(office.home, "bot", "threads WHERE unsure = 1"):  # the note that a post is on its way
            assert posts() == []
            release("pass")
            release = await syncs.next()
        assert has(office.home, "bot", "runs WHERE state = 'completed'")
    await eventually(posts)
    await repeat_ack


async def test_a_decision_whose_sync_fails_is_neither_acknowledged_nor_sent(office, slack, agent, syncs):
    thread, task = await office.request()
    task.ask("Deploy?", APPROVAL)
    card = await thread.offered("Approve")
    await office.idle()
    with syncs:
        click = asyncio.ensure_future(slack.click(card, "Approve"))
        while not click.done():
            release = await syncs.next()
            assert (click.done(), len(agent.heard)) == (False, 1)
            release("fail")
            await asyncio.wait([click], timeout=5)
    assert isinstance(click.exception(), NotAcknowledged)
    assert query(office.home, "bot", "SELECT state FROM prompts") == [("open",)]
    await slack.click(card, "Approve")
    await agent.next()


async def test_an_agent_says_and_does_only_what_is_on_disk(journal, tmp_path, syncs):
    async with in_process(journal.agent("solo"), tmp_path) as url, calling("solo", url) as peer:
        states = []

        async def listen():
            async for task in peer.send(script(["note", "first"], ["note", "second"], ["approval", "ok?"])):
                states.append(task.state)

        with syncs:
            listening = asyncio.create_task(listen())
            release = await syncs.next()
            assert (states, journal.count("solo first")) == ([], 0)
            after_first = "checkpoints WHERE json_extract(CAST(metadata AS text), '$.step') = 1"
            while not has(tmp_path, "solo.checkpoints", after_first):
                assert journal.count("solo second") == 0
                release("pass")
                release = await syncs.next()
            while not has(tmp_path, "solo.checkpoints", "writes WHERE channel = '__interrupt__'"):
                release("pass")
                release = await syncs.next()
            assert not has(tmp_path, "solo", "tasks WHERE state = 'input-required'")
            assert set(states) == {"working"}
        await listening
        assert states[-1] == "input-required"


async def test_a_checkpoint_whose_sync_fails_is_tried_again_and_does_not_fail_the_task(journal, tmp_path, syncs):
    async with in_process(journal.agent("solo"), tmp_path) as url, calling("solo", url) as peer:
        with syncs:
            task = asyncio.create_task(settled(peer.send(script(["note", "first"]))))
            for verdict in ("pass", "fail"):  # the message, then the first checkpoint
                release = await syncs.next()
                release(verdict)
        assert (await task).state == "completed"


async def test_a_graph_may_block_the_loop_on_a_checkpoint_of_its_own(tmp_path, monkeypatch):
    """As an async node does that calls a subgraph's `invoke`, while other tasks' checkpoints are under way."""
    monkeypatch.setenv("THREADESK_HOME", str(tmp_path))
    inner = StateGraph(dict).add_node("add", lambda state: {"n": state["n"] + 1}).add_edge(START, "add").compile()

    async def blocking(state):
        return inner.invoke(state)

    async with open_checkpoints("solo", SimpleNamespace(shared=False)) as saver:
        graph = StateGraph(dict).add_node(blocking).add_edge(START, "blocking").compile(checkpointer=saver)
        runs = (graph.ainvoke({"n": n}, {"configurable": {"thread_id": str(n)}}) for n in range(10))
        assert await asyncio.gather(*runs) == [{"n": n + 1} for n in range(10)]


async def test_the_bot_goes_on_while_another_program_holds_the_write_lock(office, slack, agent):
    event = await mention(slack, slack.add_channel(), "do it")
    with closing(sqlite3.connect(office.home / "bot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        slack.delivery.retry_delays = ()
        ack = asyncio.ensure_future(slack.deliver("events_api", event))
        await asyncio.sleep(0.2)  # a frozen loop would come back only once the write had failed
        assert await office.database.all("SELECT id FROM runs") == []
        assert not ack.done()
    await ack
    await agent.next()
