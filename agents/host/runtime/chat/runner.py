"""Takes a graph on `messages` from a task's request to its next pause or its answer."""

from functools import partial
from typing import Any

from langchain_core.messages import AIMessageChunk, ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.channels import LastValue
from langgraph.checkpoint.base import BaseCheckpointSaver
from pydantic_core import to_jsonable_python

from threadesk.adapters.a2a.types import FOR_PROGRAMS, THREADESK, Message, Part
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.runtime import interrupts, resuming
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.runtime.chat.answer import AnswerFinder, drafting
from threadesk.agents.host.runtime.chat.conversations import Conversations, turn_of
from threadesk.agents.host.runtime.chat.request import human_message
from threadesk.agents.host.store.conversations import ConversationStore
from threadesk.agents.host.store.tasks import TaskRow, TaskStore
from threadesk.config.catalogue import say


class ChatRunner:
    """The `Runner` of a `ChatAgent`."""

    def __init__(self, graph: resuming.Graph, options: Json, store: TaskStore, saver: BaseCheckpointSaver[Any]) -> None:
        self._graph = graph.copy({"checkpointer": saver})
        self._options = options
        self._store = store
        self._finder = AnswerFinder(graph)
        self._conversations = Conversations(ConversationStore(store.db, saver.serde), self._graph, saver)

    async def advance(self, job: Assignment) -> None:
        task = job.task
        identity = await job.identity_at_answer()
        of_task = {
            "thread_id": task.id,
            "context_id": task.context_id,
            "identity": identity.as_json() if identity else {},
        }
        config: RunnableConfig = {"configurable": self._options | of_task}
        try:
            if await self._conversations.has_begun(task):
                await resuming.proceed(job, self._store, self._graph, config, partial(self._run, job, config))
            else:
                await self._run(job, config, await self._first_input(job))
        except Exception:
            await self._store.draft(task, "")  # half a sentence is no answer
            raise
        snapshot = await self._graph.aget_state(config, subgraphs=True)
        words = ""
        for graph in resuming.with_subgraphs(snapshot):
            words = self._finder.last_words(turn_of(graph.values, task.id)) or words
        if snapshot.interrupts:
            await self._store.draft(task, words)
            await self._store.report(task, "input-required", interrupts.pause(task, snapshot.interrupts))
            return
        await self._conversations.add_turn(task)  # first, since an ended task's checkpoints are soon dropped
        await self._store.complete(task, (_answer(job, words, snapshot.values),))

    async def ended(self, task: TaskRow) -> None:
        await self._conversations.add_turn(task)

    async def _first_input(self, job: Assignment) -> Json:
        request = await human_message(job)
        earlier = await self._conversations.begin(job.task)
        if isinstance(self._graph.channels["messages"], LastValue):  # with no reducer, an input replaces the list
            return {"messages": [*earlier.get("messages", ()), request]}
        return {"messages": [request]}

    async def _run(self, job: Assignment, config: RunnableConfig, given: Any) -> None:
        context = dict(self._options) if self._graph.context_schema else None
        tokens: Any = self._graph.astream(
            given, config, context=context, stream_mode="messages", subgraphs=True, durability="sync"
        )
        async with drafting(self._store, job.task) as draft:
            async for _, (message, metadata) in tokens:
                if isinstance(message, AIMessageChunk) and self._finder.is_own(metadata):
                    draft.add(message)
                elif isinstance(message, ToolMessage) and not self._finder.is_own(metadata):
                    await _tell_of_tool(job, message)


async def _tell_of_tool(job: Assignment, result: ToolMessage) -> None:
    """Names a tool once it has run, since a person may yet reject its call. Its arguments and result stay here."""
    if not result.name or result.status == "error":
        return
    mark = {"kind": "tool", "by": job.agent, "name": result.name}
    parts = (Part(data=mark, metadata=FOR_PROGRAMS),)
    await job.tell(Message(job.task.derive("tool", result.tool_call_id), parts, metadata={THREADESK: mark}))


def _answer(job: Assignment, words: str, state: Json) -> Part:
    if words.strip():
        return Part(text=words)
    if state.get("structured_response") is not None:
        return Part(data=to_jsonable_python(state["structured_response"], fallback=str))
    return Part(text=say("host.no_answer", job.language, agent=job.agent))
