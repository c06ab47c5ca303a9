"""The host's one job: drive a task until it pauses or ends."""

import asyncio
import logging
import mimetypes
from dataclasses import replace
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver

from threadesk.adapters.a2a import decode
from threadesk.adapters.a2a.types import FOR_PROGRAMS, File, Message, Part, State
from threadesk.agents.host.agent import OVER_BUDGET, Agent, Failure, Outcome, OutcomeFile, OverBudget
from threadesk.agents.host.assignment import Assignment
from threadesk.agents.host.calls import Calls
from threadesk.agents.host.delegates import Delegates
from threadesk.agents.host.store import Record, Store, stop_topic
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)


def _file_part(file: OutcomeFile) -> Part:
    media_type = file.get("media_type") or mimetypes.guess_type(file["name"])[0] or "application/octet-stream"
    if "url" in file:
        return Part(file=File(file["name"], media_type, url=file["url"]))
    content = file["content"]
    return Part(file=File(file["name"], media_type, content.encode() if isinstance(content, str) else content))


def _parts(outcome: Outcome) -> tuple[Part, ...]:
    data = [Part(data=outcome["data"], metadata=FOR_PROGRAMS)] if "data" in outcome else []
    rest = (*data, *map(_file_part, outcome.get("files", ())))
    return rest if rest and "text" not in outcome else (Part(text=outcome.get("text", "")), *rest)


class Driver:
    def __init__(
        self,
        name: str,
        agent: Agent,
        store: Store,
        delegates: Delegates,
        calls: Calls,
        saver: BaseCheckpointSaver[Any] | None,
    ) -> None:
        self._name, self._store, self._delegates, self._saver = name, store, delegates, saver
        self._calls, self._reads_files = calls, agent.reads_files
        self._graph = agent.graph.compile(checkpointer=saver)

    async def drive(self, task_id: str) -> None:
        with self._store.db.watch(stop_topic(task_id)) as stopped:
            task = await self._store.get(task_id)
            if task.state == "working":
                async with asyncio.TaskGroup() as group:
                    work, stop = group.create_task(self._work(task)), group.create_task(self._stop(task_id, stopped))
                    work.add_done_callback(lambda _: stop.cancel())
                    stop.add_done_callback(lambda _: work.cancel())
        if (await self._store.get(task_id)).ended:
            await self._delegates.cancel_children(task_id)

    async def _stop(self, task_id: str, stopped: asyncio.Event) -> None:
        while await stopped.wait():
            stopped.clear()
            if (await self._store.get(task_id)).state == "canceled":
                return

    async def _work(self, task: Record) -> None:
        job = Assignment(
            self._name, task, await self._store.message(task, 1), self._store, self._delegates, self._calls
        )
        try:
            taken = job.files if self._reads_files else []
            others = tuple(part for part in job.message.parts if part.file not in taken)
            await job.read_files("", replace(job.message, parts=others))
            await self._advance(job)
        except self._store.db.outages:
            raise  # the job is tried again, from the last checkpoint
        except OverBudget as reached:
            log.warning("Task %s reached a cap: %s", task.id, reached)
            flag = Part(data={OVER_BUDGET: True}, metadata=FOR_PROGRAMS)
            await self._give_up(task, "rejected", (Part(text=str(reached)), flag))
        except Failure as failure:
            log.warning("Task %s failed: %s", task.id, failure)
            await self._give_up(task, "failed", (Part(text=str(failure)),))
        except (Exception, asyncio.CancelledError) as error:
            if (this := asyncio.current_task()) and this.cancelling():
                raise  # a cancel or a shutdown, not something that a node let slip
            log.exception("Task %s failed", task.id)
            # Only the error's type is shown: its text may hold anything, a secret included.
            text = say("host.crashed", job.language, agent=self._name, error=type(error).__name__)
            await self._give_up(task, "failed", (Part(text=text),))

    async def _advance(self, job: Assignment) -> None:
        config: RunnableConfig = {"configurable": {"thread_id": job.task.id}}
        # With no input, a graph continues from its checkpoint: after an answer and after a crash alike.
        begun = self._saver and await self._saver.aget_tuple(config)
        values = await self._graph.ainvoke(
            None if begun else {}, config, context=job, durability="sync" if self._saver else None
        )
        if requests := (values or {}).get("__interrupt__"):
            await self._store.report(job.task, "input-required", decode.message(requests[0].value))
            return
        outcome: Outcome = values["outcome"]
        parts = _parts(outcome)
        match outcome.get("state", "completed"):
            case "completed" if outcome.get("as_message"):
                await self._store.report(job.task, "completed", Message(job.task.derive("end"), parts))
            case "completed":
                await self._store.complete(job.task, parts)
            case "rejected" | "failed" as state:
                await self._give_up(job.task, state, parts)
            case other:
                raise ValueError(f"a graph cannot end as {other!r}")

    async def _give_up(self, task: Record, state: State, parts: tuple[Part, ...]) -> None:
        await self._store.report(task, state, Message(task.derive("end"), parts))
