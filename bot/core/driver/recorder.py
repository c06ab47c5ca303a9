"""Stores a task's updates in its run, one after another."""

from threadesk.adapters.database import Stale
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver.progress import NewMessages
from threadesk.bot.core.driver.task_updates import TaskUpdate, apply_update
from threadesk.bot.model.records import Run


class Recorder:
    """Keeps the run as it last wrote it, and reads it again only once someone else has touched it."""

    def __init__(self, dispatcher: Dispatcher, run: Run) -> None:
        self._dispatcher = dispatcher
        self._is_left_alone = run.state == "working"
        self.run = run
        self.new_messages = NewMessages()

    async def apply(self, update: TaskUpdate) -> None:
        try:
            await self._apply(update)
        except Stale:
            self._is_left_alone = False
            await self._apply(update)

    async def _apply(self, update: TaskUpdate) -> None:
        async with self._dispatcher.unit_of_work() as unit:
            lock = unit.lock_run_as_known if self._is_left_alone else unit.lock_run
            run = await lock(self.run)
            await apply_update(unit, run, update)
        self.run = run
