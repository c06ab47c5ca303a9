"""The state that a graph on `messages` keeps for each context, and the turns that have yet to be added to it."""

from collections.abc import Callable

from langgraph.checkpoint.serde.base import SerializerProtocol

from threadesk.adapters.database import Database, Transaction
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.store.tasks import OPEN_STATES, TaskRow, select_tasks


async def _lock(tx: Transaction, caller: str, context_id: str) -> None:
    await tx.lock(f"conversation:{caller}:{context_id}")


async def delete_if_unused(tx: Transaction, caller: str, context_id: str) -> None:
    """Deletes a conversation whose last task is gone."""
    await _lock(tx, caller, context_id)  # or two replicas could each leave it to the other
    await tx.run(
        "DELETE FROM conversations WHERE caller = ? AND context_id = ?"
        " AND NOT EXISTS (SELECT 1 FROM tasks WHERE caller = ? AND context_id = ?)",
        *(caller, context_id, caller, context_id),
    )


async def forget(tx: Transaction, caller: str, context_id: str) -> None:
    """Deletes a conversation, and the turns under way, which would write their copies of it back."""
    await _lock(tx, caller, context_id)
    for table in ("conversations", "turns"):
        await tx.run(f"DELETE FROM {table} WHERE caller = ? AND context_id = ?", caller, context_id)


class ConversationStore:
    """Reads and writes the tables `conversations` and `turns`."""

    def __init__(self, db: Database, serializer: SerializerProtocol) -> None:
        self._db = db
        self._serializer = serializer

    async def ended_with_open_turn(self, task: TaskRow) -> list[TaskRow]:
        """The ended tasks of this task's context that are not yet part of the conversation, oldest first."""
        where = (
            "id IN (SELECT task_id FROM turns WHERE turns.caller = ? AND turns.context_id = ?)"
            f" AND state NOT IN {OPEN_STATES} ORDER BY updated"
        )
        return await select_tasks(self._db, where, task.caller, task.context_id)

    async def open_turn(self, task: TaskRow) -> Json:
        """Returns the conversation's state, and notes which version of it the task begins from."""
        version, state = await self._read(self._db, task)
        await self._db.write(
            "INSERT INTO turns (task_id, caller, context_id, version) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (task_id) DO UPDATE SET version = excluded.version",
            *(task.id, task.caller, task.context_id, version),
        )
        return state

    async def has_open_turn(self, task: TaskRow) -> bool:
        return await self._db.one("SELECT 1 FROM turns WHERE task_id = ?", task.id) is not None

    async def close_turn(self, task: TaskRow, state: Json, merge: Callable[[Json], Json]) -> None:
        """Makes the task's final state that of the conversation, once. An empty state changes nothing.

        If another task has changed the conversation meanwhile, `merge` gets its present state and gives the new one.
        """
        async with self._db.transaction() as tx:
            await _lock(tx, task.caller, task.context_id)
            turn = await tx.one("DELETE FROM turns WHERE task_id = ? RETURNING version", task.id)
            if not turn or not state:
                return
            version, current = await self._read(tx, task)
            if version != turn["version"]:
                state = merge(current)
            encoding, encoded = self._serializer.dumps_typed(state)
            await tx.run(
                "INSERT INTO conversations (caller, context_id, version, encoding, state) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (caller, context_id)"
                " DO UPDATE SET version = excluded.version, encoding = excluded.encoding, state = excluded.state",
                *(task.caller, task.context_id, version + 1, encoding, encoded),
            )

    async def _read(self, reader: Database | Transaction, task: TaskRow) -> tuple[int, Json]:
        sql = "SELECT version, encoding, state FROM conversations WHERE caller = ? AND context_id = ?"
        row = await reader.one(sql, task.caller, task.context_id)
        if not row:
            return 0, {}
        return row["version"], self._serializer.loads_typed((row["encoding"], row["state"]))
