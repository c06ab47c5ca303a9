"""Carries a graph's state from one task of a context to the next.

Each task has a LangGraph thread of its own, which begins as a copy of the conversation and is taken into it at the
end. On one shared thread, a new task would discard the interrupt of a paused one.
"""

from dataclasses import dataclass
from typing import Any

from langchain_core.messages import BaseMessage, ToolMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint

from threadesk.adapters.database import Database, Transaction
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.runtime.resuming import Graph, open_tool_calls
from threadesk.agents.host.store.tasks import TaskRow, conversation_lock

# Read by the model, whose provider would refuse a tool call that has no result.
_NO_RESULT = "The task ended before this call had a result. Do not assume that it ran, and do not retry it unasked."


def thread_of(task_id: str) -> RunnableConfig:
    return {"configurable": {"thread_id": task_id}}


def _start_of_turn(messages: list[Any], task_id: str) -> int | None:
    """None when the graph has removed the task's request, as a summary does."""
    for position in reversed(range(len(messages))):
        if getattr(messages[position], "id", None) == task_id:
            return position
    return None


def turn_of(state: Json, task_id: str) -> list[BaseMessage]:
    """The task's request and all that followed it."""
    messages = list(state.get("messages") or ())
    return convert_to_messages(messages[_start_of_turn(messages, task_id) :])


@dataclass
class Conversations:
    db: Database
    graph: Graph
    saver: BaseCheckpointSaver[Any]

    async def has_begun(self, task: TaskRow) -> bool:
        """Whether the graph has taken the task's request. The copy of the conversation alone does not count."""
        newest = await self.saver.aget_tuple(thread_of(task.id))
        return newest is not None and newest.metadata.get("source") != "update"

    async def begin(self, task: TaskRow) -> Json:
        """Copies the conversation so far into the task's thread, and returns it."""
        ended = await self.db.all(
            "SELECT tasks.* FROM turns JOIN tasks ON tasks.id = task_id WHERE turns.caller = ? AND turns.context_id = ?"
            " AND state NOT IN ('working', 'input-required') ORDER BY updated",
            *(task.caller, task.context_id),
        )
        for row in ended:  # whose own jobs have not yet come to it
            await self.take_in(TaskRow(**row))
        version, state = await self._read(self.db, task)
        await self.db.write(
            "INSERT INTO turns (task_id, caller, context_id, version) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (task_id) DO UPDATE SET version = excluded.version",
            *(task.id, task.caller, task.context_id, version),
        )
        if state:
            # As a checkpoint, because an input or an update would pass through the graph's schema and reducers.
            checkpoint = empty_checkpoint()
            checkpoint["channel_values"] = dict(state)
            checkpoint["channel_versions"] = dict.fromkeys(state, self.saver.get_next_version(None, None))
            config: RunnableConfig = {"configurable": {"thread_id": task.id, "checkpoint_ns": ""}}
            await self.saver.aput(config, checkpoint, {"source": "update", "step": -1}, checkpoint["channel_versions"])
        return state

    async def take_in(self, task: TaskRow) -> None:
        """Adds the turn of a task whose graph will run no further to its conversation, once."""
        if not await self.db.one("SELECT 1 FROM turns WHERE task_id = ?", task.id):
            return
        state = await self._final_state(task)
        async with self.db.transaction() as tx:
            await tx.lock(conversation_lock(task.caller, task.context_id))
            began_from = await tx.one("DELETE FROM turns WHERE task_id = ? RETURNING version", task.id)
            if not (began_from and state):
                return
            version, current = await self._read(tx, task)
            start = _start_of_turn(state["messages"], task.id)
            if version != began_from["version"] and start is not None:  # another task has ended meanwhile
                state["messages"] = [*current.get("messages", ()), *state["messages"][start:]]
            await tx.run(
                "INSERT INTO conversations (caller, context_id, version, encoding, state) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (caller, context_id)"
                " DO UPDATE SET version = excluded.version, encoding = excluded.encoding, state = excluded.state",
                *(task.caller, task.context_id, version + 1, *self.saver.serde.dumps_typed(state)),
            )

    async def _final_state(self, task: TaskRow) -> Json:
        """What the conversation keeps of the task. Empty when it keeps nothing."""
        state = dict((await self.graph.aget_state(thread_of(task.id))).values)
        if not isinstance(state.get("messages"), list):
            return {}
        state.pop("structured_response", None)  # it is the answer to this task alone
        messages = state["messages"]
        unfinished = [ToolMessage(_NO_RESULT, tool_call_id=call, status="error") for call in open_tool_calls(messages)]
        state["messages"] = [*messages, *unfinished]
        turn = state["messages"][_start_of_turn(messages, task.id) :]
        if task.state == "failed" and not any(isinstance(message, ToolMessage) for message in turn):
            return {}  # nothing was done, and a request that the model refuses would fail every later task too
        return state

    async def _read(self, reader: Database | Transaction, task: TaskRow) -> tuple[int, Json]:
        sql = "SELECT version, encoding, state FROM conversations WHERE caller = ? AND context_id = ?"
        row = await reader.one(sql, task.caller, task.context_id)
        if not row:
            return 0, {}
        return row["version"], self.saver.serde.loads_typed((row["encoding"], row["state"]))
