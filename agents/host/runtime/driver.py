"""The host's one job: drive a task until it pauses or ends."""

import asyncio
import logging
from typing import Protocol

from threadesk.adapters.a2a.types import FOR_PROGRAMS, Message, Part, State
from threadesk.agents.host.agent import OVER_BUDGET, Failure, OverBudget
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.runtime.delegates import Delegates
from threadesk.agents.host.runtime.model_calls import ModelCalls
from threadesk.agents.host.store.tasks import TaskRow, TaskStore, stop_topic
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)


class Runner(Protocol):
    """Runs one kind of graph."""

    async def advance(self, job: Assignment) -> None:
        """Runs the task's graph, and stores the pause or the end that it comes to."""

    async def ended(self, task: TaskRow) -> None:
        """Follows the end of a task, in whatever state. It may be called again."""


class Driver:
    def __init__(self, name: str, runner: Runner, store: TaskStore, delegates: Delegates, calls: ModelCalls) -> None:
        self._name = name
        self._runner = runner
        self._store = store
        self._delegates = delegates
        self._calls = calls

    async def drive(self, task_id: str) -> None:
        with self._store.db.watch(stop_topic(task_id)) as stopped:
            task = await self._store.get(task_id)
            if task.state == "working":
                async with asyncio.TaskGroup() as group:
                    work, stop = group.create_task(self._work(task)), group.create_task(self._stop(task_id, stopped))
                    work.add_done_callback(lambda _: stop.cancel())
                    stop.add_done_callback(lambda _: work.cancel())
        task = await self._store.get(task_id)
        if task.ended:
            await self._runner.ended(task)
            await self._delegates.cancel_children(task_id)

    async def _stop(self, task_id: str, stopped: asyncio.Event) -> None:
        while await stopped.wait():
            stopped.clear()
            if (await self._store.get(task_id)).state == "canceled":
                return

    async def _work(self, task: TaskRow) -> None:
        job = Assignment(
            self._name, task, await self._store.message(task, 1), self._store, self._delegates, self._calls
        )
        try:
            await self._runner.advance(job)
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

    async def _give_up(self, task: TaskRow, state: State, parts: tuple[Part, ...]) -> None:
        await self._store.report(task, state, Message(task.derive("end"), parts))
