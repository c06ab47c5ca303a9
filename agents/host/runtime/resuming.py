"""Continues a graph from its checkpoint, and hands each answer to its `interrupt()` at most once."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.errors import is_invalid_resume
from langgraph.pregel import Pregel
from langgraph.types import Command, StateSnapshot
from pydantic import ValidationError

from threadesk.adapters.a2a.types import Message
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import Failure
from threadesk.agents.host.runtime import interrupts
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.store import resumes
from threadesk.agents.host.store.tasks import TaskStore
from threadesk.config.catalogue import say

type Graph = Pregel[Any, Any, Any, Any]


def open_tool_calls(messages: object) -> list[str]:
    """The ids of the tool calls in the model's newest message that have no result yet."""
    if not isinstance(messages, list):
        return []
    answered = set()
    for message in reversed(messages):
        if isinstance(message, ToolMessage):
            answered.add(message.tool_call_id)
        elif isinstance(message, AIMessage):
            return [call["id"] for call in message.tool_calls if call["id"] and call["id"] not in answered]
    return []


def with_subgraphs(snapshot: StateSnapshot) -> Iterator[StateSnapshot]:
    """The graph's state, then that of each subgraph that it stopped in."""
    yield snapshot
    for step in snapshot.tasks:
        if isinstance(step.state, StateSnapshot):
            yield from with_subgraphs(step.state)


def _waiting_calls(snapshot: StateSnapshot) -> list[str]:
    return open_tool_calls(snapshot.values.get("messages"))


def _was_acting(snapshot: StateSnapshot, answered: set[str], tool_calls: set[str]) -> bool:
    """Whether the graph stopped inside a node that took the answer, or inside a tool call that waited for it."""
    for graph in with_subgraphs(snapshot):
        for step in graph.tasks:
            if step.result is not None or isinstance(step.state, StateSnapshot):
                continue
            pending = {interrupt.id for interrupt in step.interrupts}
            if pending & answered:
                return True
            if not pending and tool_calls.intersection(_waiting_calls(graph)):
                return True
    return False


async def proceed(
    job: Assignment, store: TaskStore, graph: Graph, config: RunnableConfig, run: Callable[[Any], Awaitable[object]]
) -> None:
    """Takes a graph that has begun to its next pause or its end. `run` runs it on one input."""
    newest = await _newest_interrupt_answer(job, store)
    if newest is None:
        await run(None)  # with no input, a graph continues from its checkpoint
        return
    pause_id, answer = newest
    resume = interrupts.values(answer)
    snapshot = await graph.aget_state(config, subgraphs=True)

    recorded_calls = await resumes.recorded_calls(store.db, job.task.id, pause_id)
    if recorded_calls is not None:  # the answer was handed over before a restart
        if _was_acting(snapshot, set(resume), recorded_calls):
            raise Failure(say("host.cut_short", job.language, agent=job.agent))
        await run(None)
        return

    tool_calls = [call for each in with_subgraphs(snapshot) for call in _waiting_calls(each)]
    await resumes.record(store.db, job.task.id, pause_id, tool_calls)
    for batch in _batches(snapshot, resume):
        try:
            await run(Command(resume=batch))
        except ValidationError as error:
            if not is_invalid_resume(error):
                raise
            await _tell_refusal(job, f"refused-{pause_id}-{min(batch)}", error)  # its interrupt stays pending


async def _newest_interrupt_answer(job: Assignment, store: TaskStore) -> tuple[str, Message] | None:
    """The task's newest answer and the id of its pause, if that was the graph's own `interrupt()`."""
    for pause_id, answer in await store.answers(job.task, newest_only=True):
        if pause_id.startswith(interrupts.PAUSE_PREFIX):
            return pause_id, answer
    return None


def _batches(snapshot: StateSnapshot, resume: Json) -> list[Json]:
    """The values to resume with: all at once, or one by one if any may fail its schema.

    A value that fails stops its siblings, which may have acted and would still count as pending.
    """
    if any(interrupt.response_schema for interrupt in snapshot.interrupts):
        return [{interrupt_id: value} for interrupt_id, value in resume.items()]
    return [resume]


async def _tell_refusal(job: Assignment, key: str, error: ValidationError) -> None:
    first = error.errors()[0]
    reason = ": ".join(map(str, (*first["loc"][-1:], first["msg"])))
    await job.say(key, say("host.answer_refused", job.language, agent=job.agent, reason=reason))
