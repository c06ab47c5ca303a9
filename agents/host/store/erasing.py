"""Takes all that was said out of a task. Its ids stay, so that a repeated message still starts nothing."""

from dataclasses import dataclass
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from threadesk.adapters.a2a.types import Message, Part
from threadesk.adapters.a2a.wire.identity import read_identity, with_identity, without_details_of
from threadesk.adapters.database import Database
from threadesk.agents.host import wire
from threadesk.agents.host.store import conversations
from threadesk.agents.host.store.tasks import OPEN_STATES, TaskRow

_ERASED = (Part(text="(erased)"),)


@dataclass
class ErasureStore:
    db: Database
    saver: BaseCheckpointSaver[Any] | None

    async def mark_owed(self, task: TaskRow) -> None:
        await self.db.write("UPDATE tasks SET erasure = 'owed' WHERE id = ? AND erasure IS NULL", task.id)

    async def is_owed(self, task_id: str) -> bool:
        return await self.db.one("SELECT 1 FROM tasks WHERE id = ? AND erasure = 'owed'", task_id) is not None

    async def children(self, task: TaskRow) -> list[tuple[str, str]]:
        """Each delegate that the task gave work to, with the id of the message that did."""
        rows = await self.db.all("SELECT delegate, message_id FROM children WHERE task_id = ?", task.id)
        return [(row["delegate"], row["message_id"]) for row in rows]

    async def erase_if_owed(self, task: TaskRow) -> None:
        """Only the task's own job calls this, so its graph is not running and writes nothing afterwards."""
        if not await self.is_owed(task.id):
            return
        await self._drop_checkpoints(task)
        async with self.db.transaction() as tx:
            for row in await tx.all("SELECT number, sender, id FROM messages WHERE task_id = ?", task.id):
                blank = Message(row["id"], _ERASED, task_id=task.id, role="user" if row["sender"] else "agent")
                sql = "UPDATE messages SET body = ? WHERE task_id = ? AND number = ?"
                await tx.run(sql, wire.pack(blank), task.id, row["number"])
            await tx.run("UPDATE spending SET result = NULL WHERE task_id = ?", task.id)
            await tx.run("DELETE FROM resumes WHERE task_id = ?", task.id)
            await conversations.forget(tx, task.caller, task.context_id)
            # In a context of its own, no later task reads it as an earlier turn.
            await tx.run(
                "UPDATE tasks SET artifact = NULL, status = NULL, context_id = id, erasure = 'done' WHERE id = ?",
                task.id,
            )
            tx.notify(task.id)

    async def erase_details_of(self, task: TaskRow, person: str) -> None:
        """Leaves only the id of a person who decided something in a task that is otherwise kept."""
        async with self.db.transaction() as tx:
            for row in await tx.all("SELECT number, body FROM messages WHERE task_id = ?", task.id):
                message = wire.unpack(row["body"])
                stated = read_identity(message, task.caller)
                reduced = without_details_of(stated, person) if stated else None
                if reduced != stated:
                    body = wire.pack(with_identity(message, reduced, share_email=True))
                    await tx.run(
                        "UPDATE messages SET body = ? WHERE task_id = ? AND number = ?", body, task.id, row["number"]
                    )

    async def _drop_checkpoints(self, task: TaskRow) -> None:
        """Those of the context's later tasks too, which begin as a copy of the conversation."""
        if not self.saver:
            return
        later = (
            "SELECT id FROM tasks WHERE caller = ? AND context_id = ? AND created > ?"
            f" AND swept = 0 AND state NOT IN {OPEN_STATES}"
        )
        await self.saver.adelete_thread(task.id)
        for row in await self.db.all(later, task.caller, task.context_id, task.created):
            await self.saver.adelete_thread(row["id"])
