"""Carries a graph's state from one task of a context to the next.

Each task has a LangGraph thread of its own, which begins as a copy of the conversation and is taken into it at the
end. On one shared thread, a new task would discard the interrupt of a paused one.

So `thread_id` is the task's id, and `config["configurable"]["context_id"]` the conversation's. Overlapping tasks do not
see each other; later ones get the messages of both, and the other keys from the one that ended last. A stopped or
failed task stays in the conversation, with its open tool calls closed as having no result, unless it failed before it
called any tool. A conversation is removed with the last of its tasks.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

from langchain_core.messages import BaseMessage, ToolMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.runtime.resuming import Graph, open_tool_calls
from threadesk.agents.host.store.conversations import ConversationStore
from threadesk.agents.host.store.tasks import TaskRow

# Read by the model, whose provider would refuse a tool call that has no result.
_NO_RESULT = "The task ended before this call had a result. Do not assume that it ran, and do not retry it unasked."


def thread_of(task_id: str) -> RunnableConfig:
    return {"configurable": {"thread_id": task_id}}


def _start_of_turn(messages: list[Any], task_id: str) -> int | None:
    """The position of the task's request. None when the graph has removed it, as a summary does."""
    for position in reversed(range(len(messages))):
        if getattr(messages[position], "id", None) == task_id:
            return position
    return None


def turn_of(state: Json, task_id: str) -> list[BaseMessage]:
    """The task's request and all that followed it."""
    messages = list(state.get("messages") or ())
    return convert_to_messages(messages[_start_of_turn(messages, task_id) :])


def _append_turn(state: Json, task_id: str, current: Json) -> Json:
    """The task's final state, with its own turn put after the messages that the conversation has by now."""
    start = _start_of_turn(state["messages"], task_id)
    if start is None:
        return state
    return {**state, "messages": [*current.get("messages", ()), *state["messages"][start:]]}


@dataclass
class Conversations:
    """Begins each task from its context's conversation, and adds its turn to that when it ends."""

    store: ConversationStore
    graph: Graph
    saver: BaseCheckpointSaver[Any]

    async def has_begun(self, task: TaskRow) -> bool:
        """Whether the graph has taken the task's request. The copy of the conversation alone does not count."""
        newest = await self.saver.aget_tuple(thread_of(task.id))
        return newest is not None and newest.metadata.get("source") != "update"

    async def begin(self, task: TaskRow) -> Json:
        """Copies the conversation so far into the task's thread, and returns it."""
        for ended in await self.store.ended_with_open_turn(task):  # whose own jobs have not yet come to it
            await self.add_turn(ended)
        state = await self.store.open_turn(task)
        if state:
            await self._copy_to_thread(task, state)
        return state

    async def add_turn(self, task: TaskRow) -> None:
        """Adds the turn of a task whose graph will run no further to its conversation, once."""
        if await self.store.has_open_turn(task):
            state = await self._final_state(task)
            await self.store.close_turn(task, state, merge=partial(_append_turn, state, task.id))

    async def _copy_to_thread(self, task: TaskRow, state: Json) -> None:
        # As a checkpoint, because an input or an update would pass through the graph's schema and reducers.
        checkpoint = empty_checkpoint()
        checkpoint["channel_values"] = dict(state)
        checkpoint["channel_versions"] = dict.fromkeys(state, self.saver.get_next_version(None, None))
        config: RunnableConfig = {"configurable": {"thread_id": task.id, "checkpoint_ns": ""}}
        await self.saver.aput(config, checkpoint, {"source": "update", "step": -1}, checkpoint["channel_versions"])

    async def _final_state(self, task: TaskRow) -> Json:
        """What the conversation keeps of the task. Empty when it keeps nothing."""
        snapshot = await self.graph.aget_state(thread_of(task.id))
        state = dict(snapshot.values)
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
