"""Removes an ended task's checkpoints soon, and the task itself once it is old. Replicas may do so at once."""

import time
from dataclasses import dataclass
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from threadesk.adapters.database import Database
from threadesk.adapters.jobs.periodic import DAY, MINUTE, give_way
from threadesk.agents.host.store import children, conversations
from threadesk.agents.host.store.spending import today
from threadesk.agents.host.store.tasks import OPEN_STATES

BATCH = 200

_ENDED = f"SELECT id, updated FROM tasks t WHERE state NOT IN {OPEN_STATES} AND swept = ? AND updated BETWEEN ? AND ?"
_NO_CHILD_TO_CANCEL = f"NOT EXISTS (SELECT 1 FROM children WHERE task_id = t.id AND {children.RUNNING})"
# The coalesce makes the database look entries up by task, and not by day.
_NO_SPENDING_ON_DAY = "NOT EXISTS (SELECT 1 FROM spending WHERE task_id = t.id AND coalesce(day, '') = ?)"
# An open task reads the earlier ones of its context, and must find the same ones when it is replayed.
_NO_OPEN_TASK_IN_CONTEXT = (
    f"NOT EXISTS (SELECT 1 FROM tasks WHERE caller = t.caller AND context_id = t.context_id AND state IN {OPEN_STATES})"
)
_NOT_NEEDED = f"{_NO_CHILD_TO_CANCEL} AND {_NO_SPENDING_ON_DAY} AND {_NO_OPEN_TASK_IN_CONTEXT}"


def _ago(seconds: float) -> int:
    return int(max(time.time() - seconds, 0) * 1e6)


@dataclass
class Retention:
    """The two periodic jobs that free an agent's storage. `tasks.swept` is 1 once a task's checkpoints are gone."""

    db: Database
    saver: BaseCheckpointSaver[Any] | None
    days: float

    async def drop_checkpoints(self) -> None:
        """Deletes the checkpoints of ended tasks. A canceled graph gets a minute in which to stop writing them."""
        unswept = f"{_ENDED} ORDER BY updated LIMIT ?"
        # Without the order, PostgreSQL scans the table in the hope of early matches.
        while tasks := await self.db.all(unswept, 0, 0, _ago(MINUTE), BATCH):
            for task in tasks:
                await self._drop_checkpoints_of(task["id"])
                await self.db.write("UPDATE tasks SET swept = 1 WHERE id = ?", task["id"])
                await give_way()

    async def prune(self) -> None:
        """Deletes the ended tasks that are past their time, and that nothing needs."""
        old_tasks = f"{_ENDED} AND {_NOT_NEEDED} ORDER BY updated LIMIT ?"
        cutoff = _ago(self.days * DAY)
        for swept in (0, 1):
            since = 0  # those that must stay are passed over once, not in every batch
            while tasks := await self.db.all(old_tasks, swept, since, cutoff, today(), BATCH):
                for task in tasks:
                    await self._delete(task["id"])
                    await give_way()
                since = tasks[-1]["updated"]

    async def _drop_checkpoints_of(self, task_id: str) -> None:
        if self.saver:
            await self.saver.adelete_thread(task_id)

    async def _delete(self, task_id: str) -> None:
        await self._drop_checkpoints_of(task_id)  # first, since only the task's row leads to them
        async with self.db.transaction() as tx:
            sql = f"DELETE FROM tasks AS t WHERE id = ? AND {_NOT_NEEDED} RETURNING caller, context_id"
            deleted = await tx.one(sql, task_id, today())
            if not deleted:
                return
            for table in ("messages", "children", "spending", "resumes", "turns"):
                await tx.run(f"DELETE FROM {table} WHERE task_id = ?", task_id)
            await conversations.delete_if_unused(tx, deleted["caller"], deleted["context_id"])
