"""The saver of the database under test, with real graphs."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack
from operator import add
from typing import Annotated, TypedDict

import pytest
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send, interrupt

from tests.support.databases import database_env
from threadesk.adapters.database import open_database
from threadesk.agents.host.store import checkpoint_batches
from threadesk.agents.host.store.checkpoint_batches import ENDS_WITH_OUTCOME
from threadesk.agents.host.store.checkpoints import open_checkpoints
from threadesk.agents.host.store.write_queue import WriteQueue
from threadesk.agents.host.wiring import MIGRATIONS

CONFIG = {"configurable": {"thread_id": "t", ENDS_WITH_OUTCOME: True}}


class Steps(TypedDict, total=False):
    steps: Annotated[list, add]
    empty: dict
    outcome: dict


@pytest.fixture
async def db(tmp_path, monkeypatch):
    for name, value in {"THREADESK_HOME": str(tmp_path), **database_env(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    async with open_database("solo", MIGRATIONS) as database:
        yield database


@pytest.fixture
async def saver(db):
    async with AsyncExitStack() as stack:
        opened = await stack.enter_async_context(open_checkpoints("solo", db))
        stack.push_async_callback(opened.settle_all)
        yield opened


@pytest.fixture
def batches(saver, monkeypatch):
    """The batches that were stored. None is stored only because it has waited long for company."""
    stored = []
    store = saver.store

    async def counting(writes):
        await store(writes)
        stored.append(writes)

    monkeypatch.setattr(checkpoint_batches, "LINGER_SECONDS", 3600)
    monkeypatch.setattr(saver, "store", counting)
    return stored


def in_a_row(*nodes):
    return StateGraph(Steps).add_sequence(nodes).add_edge(START, nodes[0].__name__)


async def first(state):
    return {"steps": ["first"]}


async def last(state):
    return {"steps": ["last"], "outcome": {"text": "done"}}


async def test_a_step_costs_one_commit_and_the_start_and_the_end_none(saver, batches, monkeypatch):
    monkeypatch.setattr(checkpoint_batches, "RESULT_LINGER_SECONDS", 3600)
    graph = in_a_row(first, last).compile(checkpointer=saver)
    assert not await saver.has_begun("t")
    await graph.ainvoke({}, CONFIG, durability="sync")
    assert len(batches) == 1
    assert (await graph.aget_state(CONFIG)).values["steps"] == ["first", "last"]
    assert await saver.has_begun("t")


@pytest.mark.parametrize("way", ["edge", "send", "deferred"])
async def test_an_outcome_with_a_node_still_to_run_is_on_disk_before_that_node(saver, batches, way):
    async def after(state):
        checkpoints = [write.arguments[1] for batch in batches for write in batch if write.method == "put"]
        return {"steps": [any("outcome" in each["channel_values"] for each in checkpoints)]}

    builder = in_a_row(last).add_node(after, defer=way == "deferred")
    if way == "send":
        builder.add_conditional_edges("last", lambda state: [Send("after", {})])
    else:
        builder.add_edge("last", "after")
    values = await builder.compile(checkpointer=saver).ainvoke({}, CONFIG, durability="sync")
    assert values["steps"] == ["last", True]


async def test_a_start_that_failed_unseen_is_stored_with_the_next_step(saver, monkeypatch):
    store = saver.store
    failed = asyncio.Event()

    async def failing_once(writes):
        if not failed.is_set():
            failed.set()
            raise sqlite3.OperationalError("away")
        await store(writes)

    monkeypatch.setattr(saver, "store", failing_once)
    await saver.aput(
        {"configurable": {"thread_id": "t", "checkpoint_ns": ""}},
        {"v": 4, "id": "1", "ts": "", "channel_values": {"empty": {}}, "channel_versions": {"empty": "1"}},
        {"step": 0},
        {"empty": "1"},
    )
    await saver.settle("t")
    assert failed.is_set()
    await saver.aput_writes({"configurable": {"thread_id": "t", "checkpoint_ns": "", "checkpoint_id": "1"}}, [], "n")
    assert (await saver.aget_tuple(CONFIG)).checkpoint["channel_values"] == {"empty": {}}


@pytest.mark.parametrize("called", ["as a node", "with invoke"])
async def test_a_subgraph_resumes_after_its_finished_steps(saver, called):
    runs = []

    def before(state):
        runs.append("before")
        return {"steps": [b"\0\xff"]}

    def ask(state):
        return {"steps": [interrupt("go on?")]}

    inner = in_a_row(before, ask).compile()
    node = inner if called == "as a node" else lambda state: inner.invoke(state)
    graph = StateGraph(Steps).add_node("inner", node).add_edge(START, "inner").compile(checkpointer=saver)
    paused = await graph.ainvoke({}, CONFIG, durability="sync")
    assert [each.value for each in paused["__interrupt__"]] == ["go on?"]
    values = await graph.ainvoke(Command(resume="yes"), CONFIG, durability="sync")
    assert (values["steps"], runs) == ([b"\0\xff", "yes"], ["before"])


async def test_a_graphs_plain_methods_work_from_a_thread(saver):
    graph = StateGraph(Steps).add_node("one", lambda state: {"steps": [1]}).add_edge(START, "one").compile(saver)
    await asyncio.to_thread(graph.invoke, {}, CONFIG)
    await asyncio.to_thread(graph.update_state, CONFIG, {"steps": [2]})
    assert (await asyncio.to_thread(graph.get_state, CONFIG)).values["steps"] == [1, 2]


async def test_queued_writes_share_a_transaction_and_none_follows_a_failure(db):
    transactions = []

    def failing(tx):
        raise ValueError("no")

    async with WriteQueue(db) as writes:
        writes.add(transactions.append)
        writes.add(transactions.append)
    assert transactions == [transactions[0]] * 2
    with pytest.raises(ValueError, match="no"):
        async with writes:
            writes.add(failing)
    with pytest.raises(ValueError, match="no"):
        writes.add(transactions.append)
    assert len(transactions) == 2
