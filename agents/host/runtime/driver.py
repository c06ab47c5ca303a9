"""The host's one job: drive a task until it pauses or ends."""

import asyncio
import logging
from typing import Protocol

from threadesk.adapters.a2a.types import FOR_PROGRAMS, Message, Part, State
from threadesk.agents.host.agent import OVER_BUDGET, Failure, OverBudget
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.runtime.delegates import Delegates
from threadesk.agents.host.runtime.model_calls import ModelCalls
from threadesk.agents.host.store.erasing import ErasureStore
from threadesk.agents.host.store.tasks import TaskRow, TaskStore, stop_topic
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)


class Runner(Protocol):
    """Runs one kind of graph."""

    async def advance(self, job: Assignment) -> None:
        """Runs the task's graph, and stores the pause or the end that it comes to."""

    async def ended(self, task: TaskRow) -> None:
        """Cleans up after a task that has ended, in whatever state. It may be called again."""


class Driver:
    """Runs tasks with a `Runner`, stops them on a cancel, and ends those whose graph raises."""

    def __init__(
        self,
        name: str,
        runner: Runner,
        store: TaskStore,
        delegates: Delegates,
        calls: ModelCalls,
        erasures: ErasureStore,
    ) -> None:
        self._erasures = erasures
        self._name = name
        self._runner = runner
        self._store = store
        self._delegates = delegates
        self._calls = calls

    async def drive(self, task_id: str) -> None:
        """Runs a working task, and cleans up after an ended one. It is safe to call at any time."""
        with self._store.db.watch(stop_topic(task_id)) as stop_signal:
            found = await self._store.with_opening(task_id)
            if found is None:  # the message that was to open it had gone to another task
                return
            task, opening = found
            if task.state == "working":
                await self._work_unless_canceled(task, opening, stop_signal)
                task = await self._store.get(task_id)
        if task.ended:
            await self._erasures.erase_if_owed(task)
            await self._runner.ended(task)
            await self._delegates.cancel_children(task_id)

    async def _work_unless_canceled(self, task: TaskRow, opening: Message, stop_signal: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as group:
            work = group.create_task(self._work(task, opening))
            watch = group.create_task(self._wait_for_cancel(task.id, stop_signal))
            work.add_done_callback(lambda _: watch.cancel())
            watch.add_done_callback(lambda _: work.cancel())

    async def _wait_for_cancel(self, task_id: str, stop_signal: asyncio.Event) -> None:
        while await stop_signal.wait():
            stop_signal.clear()
            task = await self._store.get(task_id)
            if task.state == "canceled":
                return

    async def _work(self, task: TaskRow, opening: Message) -> None:
        job = Assignment(self._name, task, opening, self._store, self._delegates, self._calls)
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
            current = asyncio.current_task()
            if current and current.cancelling():
                raise  # a cancel or a shutdown, not something that a node let slip
            log.exception("Task %s failed", task.id)
            # Only the error's type is shown: its text may hold anything, a secret included.
            text = say("host.crashed", job.language, agent=self._name, error=type(error).__name__)
            await self._give_up(task, "failed", (Part(text=text),))

    async def _give_up(self, task: TaskRow, state: State, parts: tuple[Part, ...]) -> None:
        await self._store.report(task, state, Message(task.derive("end"), parts))
