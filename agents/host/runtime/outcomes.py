"""Runs a graph that was written for this host: it reads its `Assignment`, and ends with an `Outcome`."""

import mimetypes
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, Interrupt

from threadesk.adapters.a2a.types import FOR_PROGRAMS, THREADESK, File, Message, Part
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import Agent, Outcome, OutcomeFile
from threadesk.agents.host.runtime import interrupts, resuming
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.store.checkpoint_batches import ENDS_WITH_OUTCOME, BatchingSaver
from threadesk.agents.host.store.tasks import TaskRow, TaskStore


def _file_part(file: OutcomeFile) -> Part:
    media_type = file.get("media_type") or mimetypes.guess_type(file["name"])[0] or "application/octet-stream"
    if "url" in file:
        return Part(file=File(file["name"], media_type, url=file["url"]))
    content = file["content"]
    if isinstance(content, str):
        content = content.encode()
    return Part(file=File(file["name"], media_type, content))


def _parts(outcome: Outcome) -> tuple[Part, ...]:
    """The outcome's text, data and files. One that has none of them gives an empty text."""
    parts = []
    if "text" in outcome:
        parts.append(Part(text=outcome["text"]))
    if "data" in outcome:
        parts.append(Part(data=outcome["data"], metadata=FOR_PROGRAMS))
    parts.extend(_file_part(file) for file in outcome.get("files", ()))
    return tuple(parts) or (Part(text=""),)


def _request(pending: Sequence[Interrupt[Any]]) -> Message | None:
    """The first request that was made through the `Assignment`, and not by the graph's own `interrupt()`."""
    for interrupt in pending:
        if isinstance(interrupt.value, dict) and THREADESK in interrupt.value:
            return decode.message(interrupt.value[THREADESK])
    return None


def _in_fixed_order(pending: Sequence[Interrupt[Any]]) -> list[Interrupt[Any]]:
    """Sorts interrupts by value: parallel nodes pause in any order, and ids change when a graph starts again."""
    return sorted(pending, key=lambda interrupt: repr(interrupt.value))


class OutcomeRunner:
    """The `Runner` of an `Agent`."""

    def __init__(self, agent: Agent, store: TaskStore, saver: BatchingSaver | None) -> None:
        self._store = store
        self._saver = saver
        self._reads_files = agent.reads_files
        self._graph = agent.graph.compile(checkpointer=saver)

    async def advance(self, job: Assignment) -> None:
        await self._tell_of_unread_files(job)
        config: RunnableConfig = {"configurable": {"thread_id": job.task.id, ENDS_WITH_OUTCOME: True}}
        if self._saver:
            values = await self._from_checkpoint(job, self._saver, config)
        else:
            values = await self._from_start(job, config)
        pending = values.get("__interrupt__")
        if pending:
            request = _request(pending) or interrupts.pause(job.task, _in_fixed_order(pending))
            await self._store.report(job.task, "input-required", request)
        else:
            await self._end(job, values["outcome"])

    async def ended(self, task: TaskRow) -> None:
        """The last checkpoint is written while the job still holds the task."""
        if self._saver:
            await self._saver.finish_thread(task.id)

    async def _tell_of_unread_files(self, job: Assignment) -> None:
        taken = job.files if self._reads_files else []
        others = tuple(part for part in job.message.parts if part.file not in taken)
        await job.read_files("", replace(job.message, parts=others))

    async def _from_checkpoint(self, job: Assignment, saver: BatchingSaver, config: RunnableConfig) -> Json:
        values: Json = {}

        async def run(given: Any) -> None:
            nonlocal values
            values = {}  # in case this run raises
            values = await self._graph.ainvoke(given, config, context=job, durability="sync") or {}

        if await saver.has_begun(job.task.id):
            await resuming.proceed(job, self._store, self._graph, config, run)
        else:
            await run({})
        if values:
            return values
        snapshot = await self._graph.aget_state(config)  # the graph refused an answer, and is still paused
        return {"__interrupt__": snapshot.interrupts}

    async def _from_start(self, job: Assignment, config: RunnableConfig) -> Json:
        """Runs a graph that has no checkpoints: through its earlier interrupts again, with the answers they got."""
        answers = await self._store.answers(job.task) if job.task.message_count > 1 else []
        resumes = [answer for pause_id, answer in answers if pause_id.startswith(interrupts.PAUSE_PREFIX)]
        graph = self._graph.copy({"checkpointer": InMemorySaver()}) if resumes else self._graph
        values = await graph.ainvoke({}, config, context=job) or {}
        for answer in resumes:
            pending = _in_fixed_order(values.get("__interrupt__", ()))
            given = interrupts.values(answer).values()
            resume = {interrupt.id: value for interrupt, value in zip(pending, given, strict=True)}
            values = await graph.ainvoke(Command(resume=resume), config, context=job) or {}
        return values

    async def _end(self, job: Assignment, outcome: Outcome) -> None:
        task = job.task
        parts = _parts(outcome)
        note = None
        if "note" in outcome:
            note = job.marked(task.derive("last note"), outcome["note"]["text"], outcome["note"]["mark"])
        match outcome.get("state", "completed"):
            case "completed" if not outcome.get("as_message"):
                await self._store.complete(task, parts, note)
            case "completed" | "rejected" | "failed" as state:
                await self._store.report(task, state, Message(task.derive("end"), parts), note)
            case other:
                raise ValueError(f"a graph cannot end as {other!r}")
