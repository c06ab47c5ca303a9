"""The tasks of one agent. Each change is one transaction, and is conditional on the state that it leaves."""

import json
import time
import uuid
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.types import Message, Part, State, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.database import Database, Transaction
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import wire

_AGENT = ""  # the sender of the agent's own messages
# `children.ended` while the parent is paused. Nothing is owed to such a child, so the sweep need not pass over it.
_DORMANT = -1


@dataclass(frozen=True, slots=True)
class TaskRow:
    """A row of `tasks`."""

    id: str
    caller: str
    context_id: str
    state: State
    said: int
    status: int | None
    artifact: bytes | None
    created: int
    updated: int
    swept: int = 0  # whether its checkpoints are gone

    @property
    def ended(self) -> bool:
        return self.state not in ("working", "input-required")

    def derive(self, *key: str) -> str:
        """An id that is the same on every replay."""
        return str(uuid.uuid5(uuid.UUID(self.id), repr(key)))


def stop_topic(task_id: str) -> str:
    return f"stop:{task_id}"


def conversation_lock(caller: str, context_id: str) -> str:
    return f"conversation:{caller}:{context_id}"


def _now() -> int:
    return time.time_ns() // 1000


async def _append(
    tx: Transaction, task: TaskRow, number: int, sender: str, message: Message, answers: str = ""
) -> None:
    body = wire.pack(replace(message, task_id=task.id, context_id=task.context_id, role="user" if sender else "agent"))
    await tx.run(
        "INSERT INTO messages (task_id, number, sender, id, answers, body) VALUES (?, ?, ?, ?, ?, ?)",
        *(task.id, number, sender, message.id, answers or None, body),
    )
    tx.notify(task.id)


async def _move_children(tx: Transaction, task: TaskRow, old: int, new: int) -> None:
    await tx.run("UPDATE children SET ended = ? WHERE task_id = ? AND ended = ?", new, task.id, old)


class TaskStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def _records(self, where: str, *args: object) -> list[TaskRow]:
        return [TaskRow(**row) for row in await self.db.all(f"SELECT * FROM tasks WHERE {where}", *args)]

    async def find(self, task_id: str) -> TaskRow | None:
        return next(iter(await self._records("id = ?", task_id)), None)

    async def get(self, task_id: str) -> TaskRow:
        [record] = await self._records("id = ?", task_id)
        return record

    async def received(self, caller: str, message_id: str) -> TaskRow | None:
        """The task that already took this message."""
        where = "id = (SELECT task_id FROM messages WHERE sender = ? AND messages.id = ?)"
        return next(iter(await self._records(where, caller, message_id)), None)

    async def earlier(self, task: TaskRow, *, newest_first: bool) -> AsyncIterator[Task]:
        """In batches that double, so that stopping early is cheap and reading all is too."""
        where = f"caller = ? AND context_id = ? AND created < ? ORDER BY created {'DESC' if newest_first else 'ASC'}"
        given, done = (task.caller, task.context_id, task.created), 0
        while records := await self._records(f"{where} LIMIT ? OFFSET ?", *given, done + 1, done):
            for each in records:
                yield wire.read_task(await self.snapshot(each))
            done += len(records)

    async def page(
        self, caller: str, *, context_id: str, state: str, since: int, before: tuple[int, str] | None, most: int
    ) -> tuple[int, list[TaskRow]]:
        """How many of the caller's tasks match, and the newest of them before a position. Empty filters match all."""
        updated = "updated + 0" if context_id else "updated"  # or SQLite walks all the caller's tasks to save a sort
        filters = {"caller = ?": caller, "context_id = ?": context_id, "state = ?": state, f"{updated} >= ?": since}
        where, args = " AND ".join(each for each in filters if filters[each]), [*filter(None, filters.values())]
        [count] = await self.db.all(f"SELECT count(*) AS total FROM tasks WHERE {where}", *args)
        if before:
            where, args = f"{where} AND ({updated}, id) < (?, ?)", [*args, *before]
        return count["total"], await self._records(f"{where} ORDER BY {updated} DESC, id DESC LIMIT ?", *args, most)

    async def unfinished(self) -> list[str]:
        """Tasks that were running, or that ended before their children were told."""
        rows = await self.db.all(
            "SELECT id FROM tasks WHERE state = 'working' UNION SELECT task_id FROM children WHERE ended = 0"
            " AND (SELECT state FROM tasks WHERE id = task_id) <> 'input-required'"
        )
        return [row["id"] for row in rows]

    async def said(self, task: TaskRow, first: int, last: int) -> dict[int, Json]:
        """Messages by their numbers."""
        sql = "SELECT number, body FROM messages WHERE task_id = ? AND number BETWEEN ? AND ? ORDER BY number"
        return {row["number"]: json.loads(row["body"]) for row in await self.db.all(sql, task.id, first, last)}

    async def message(self, task: TaskRow, number: int) -> Message:
        return decode.message((await self.said(task, number, number))[number])

    async def answer_to(self, task: TaskRow, request_id: str) -> Message | None:
        row = await self.db.one("SELECT body FROM messages WHERE task_id = ? AND answers = ?", task.id, request_id)
        return wire.unpack(row["body"]) if row else None

    async def answers(self, task: TaskRow, *, newest_only: bool = False) -> list[tuple[str, Message]]:
        """The answers that the task took, oldest first, each with the id of its request."""
        order = "DESC LIMIT 1" if newest_only else "ASC"
        sql = f"SELECT answers, body FROM messages WHERE task_id = ? AND answers IS NOT NULL ORDER BY number {order}"
        return [(row["answers"], wire.unpack(row["body"])) for row in await self.db.all(sql, task.id)]

    async def snapshot(self, task: TaskRow) -> Json:
        said = await self.said(task, 1, task.said)
        return {
            "id": task.id,
            "contextId": task.context_id,
            "status": wire.status(task.state, task.updated, said.get(task.status or 0)),
            "history": list(said.values()),
            **({"artifacts": [json.loads(task.artifact)]} if task.artifact else {}),
        }

    async def open(self, caller: str, message: Message, state: State) -> TaskRow:
        """A new task, or the one that this message opened before."""
        now = _now()
        # The id comes from the message, so that two copies of it collide on the primary key.
        task_id = str(uuid.uuid5(uuid.NAMESPACE_URL, repr((caller, message.id))))
        task = TaskRow(task_id, caller, message.context_id or str(uuid.uuid4()), state, 1, None, None, now, now)
        async with self.db.transaction() as tx:
            if await tx.run(
                "INSERT INTO tasks (id, caller, context_id, state, said, created, updated)"
                " VALUES (?, ?, ?, ?, 1, ?, ?) ON CONFLICT DO NOTHING",
                *(task.id, caller, task.context_id, state, now, now),
            ):
                await _append(tx, task, 1, caller, message)
                return task
        return await self.get(task_id)

    async def report(self, task: TaskRow, state: State, message: Message) -> None:
        """The agent speaks, pauses or gives up. Nothing happens if it said this before, or the task has stopped."""
        async with self.db.transaction() as tx:
            if row := await tx.one(
                "UPDATE tasks SET state = ?, said = said + 1, status = said + 1, updated = ?"
                " WHERE id = ? AND state = 'working'"
                " AND NOT EXISTS (SELECT 1 FROM messages WHERE sender = ? AND messages.id = ?) RETURNING said",
                *(state, _now(), task.id, _AGENT, message.id),
            ):
                await _append(tx, task, row["said"], _AGENT, message)
                if state == "input-required":
                    await _move_children(tx, task, 0, _DORMANT)

    async def draft(self, task: TaskRow, text: str) -> None:
        """Stores the answer as far as it is written. An empty text withdraws an earlier draft."""
        only_if_any = "" if text else " AND artifact IS NOT NULL"
        async with self.db.transaction() as tx:
            sql = f"UPDATE tasks SET artifact = ? WHERE id = ? AND state = 'working'{only_if_any}"
            if await tx.run(sql, wire.pack_artifact((Part(text=text),)), task.id):
                tx.notify(task.id)

    async def complete(self, task: TaskRow, parts: tuple[Part, ...]) -> None:
        async with self.db.transaction() as tx:
            await tx.run(
                "UPDATE tasks SET state = 'completed', status = NULL, artifact = ?, updated = ?"
                " WHERE id = ? AND state = 'working'",
                *(wire.pack_artifact(parts) if parts else None, _now(), task.id),
            )
            tx.notify(task.id)

    async def answer(self, task: TaskRow, message: Message, request_id: str, again: Message | None) -> None:
        """Resumes the task, or asks `again`. Of all who saw the same pause, only the first has any effect."""
        said = task.said + (2 if again else 1)
        async with self.db.transaction() as tx:
            if await tx.run(
                "UPDATE tasks SET state = ?, said = ?, status = ?, updated = ?"
                " WHERE id = ? AND state = 'input-required' AND said = ?",
                *("input-required" if again else "working", said, again and said, _now(), task.id, task.said),
            ):
                await _append(tx, task, task.said + 1, task.caller, message, "" if again else request_id)
                if again:
                    await _append(tx, task, said, _AGENT, again)
                else:
                    await _move_children(tx, task, _DORMANT, 0)

    async def cancel(self, task: TaskRow) -> None:
        async with self.db.transaction() as tx:
            await tx.run(
                "UPDATE tasks SET state = 'canceled', status = NULL, updated = ?"
                " WHERE id = ? AND state IN ('working', 'input-required')",
                *(_now(), task.id),
            )
            await _move_children(tx, task, _DORMANT, 0)
            tx.notify(task.id)
            tx.notify(stop_topic(task.id))
