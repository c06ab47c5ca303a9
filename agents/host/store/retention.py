"""Removes an ended task's checkpoints soon, and the task itself once it is old. Replicas may do so at once."""

import time
from dataclasses import dataclass
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from threadesk.adapters.database import Database
from threadesk.adapters.jobs.periodic import DAY, MINUTE, give_way
from threadesk.agents.host.store.spending import today
from threadesk.agents.host.store.tasks import conversation_lock

BATCH = 200

_OPEN = "('working', 'input-required')"
_ENDED = f"SELECT id, updated FROM tasks t WHERE state NOT IN {_OPEN} AND swept = ? AND updated BETWEEN ? AND ?"
# An open task reads the earlier ones of its conversation, and must find the same ones when it is replayed.
_NOT_NEEDED = (
    "NOT EXISTS (SELECT 1 FROM children WHERE task_id = t.id AND ended = 0)"
    " AND NOT EXISTS (SELECT 1 FROM spending WHERE task_id = t.id AND coalesce(day, '') = ?)"  # by task, not by day
    f" AND NOT EXISTS (SELECT 1 FROM tasks WHERE caller = t.caller AND context_id = t.context_id AND state IN {_OPEN})"
)
_FORGET_CONVERSATION = (  # with its last task
    "DELETE FROM conversations WHERE caller = ? AND context_id = ?"
    " AND NOT EXISTS (SELECT 1 FROM tasks WHERE caller = ? AND context_id = ?)"
)


def _ago(seconds: float) -> int:
    return int(max(time.time() - seconds, 0) * 1e6)


@dataclass
class Retention:
    db: Database
    saver: BaseCheckpointSaver[Any] | None
    days: float

    async def drop_checkpoints(self) -> None:
        """A canceled graph gets a minute in which to stop writing them."""
        # Without the order, PostgreSQL scans the table in the hope of early matches.
        while tasks := await self.db.all(f"{_ENDED} ORDER BY updated LIMIT ?", 0, 0, _ago(MINUTE), BATCH):
            for task in tasks:
                await self._drop_checkpoints_of(task["id"])
                await self.db.write("UPDATE tasks SET swept = 1 WHERE id = ?", task["id"])
                await give_way()

    async def prune(self) -> None:
        old, cutoff = f"{_ENDED} AND {_NOT_NEEDED} ORDER BY updated LIMIT ?", _ago(self.days * DAY)
        for swept in (0, 1):
            since = 0  # those that must stay are passed over once, not in every batch
            while tasks := await self.db.all(old, swept, since, cutoff, today(), BATCH):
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
            if deleted := await tx.one(sql, task_id, today()):
                for table in ("messages", "children", "spending", "resumes", "turns"):
                    await tx.run(f"DELETE FROM {table} WHERE task_id = ?", task_id)
                context = (deleted["caller"], deleted["context_id"])
                await tx.lock(conversation_lock(*context))  # or two replicas could each leave it to the other
                await tx.run(_FORGET_CONVERSATION, *context, *context)
