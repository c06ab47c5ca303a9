"""The tasks of one agent, and their messages.

Each change is one transaction, and is conditional on the state that it leaves.
"""

import json
import time
import uuid
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.types import Message, Part, State, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.database import Database, Transaction
from threadesk.adapters.query import Query
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import wire
from threadesk.agents.host.store import children

OPEN_STATES = "('working', 'input-required')"

_AGENT = ""  # the sender of the agent's own messages; not NULL, which a unique constraint would pass over
_COLUMNS = "id, caller, context_id, state, said AS message_count, status AS status_number, artifact, created, updated"


@dataclass(frozen=True, slots=True)
class TaskRow:
    """A task as it was stored at one moment."""

    id: str
    caller: str
    context_id: str
    state: State
    message_count: int  # messages are numbered from 1, so this is also the number of the newest
    status_number: int | None  # which of the messages is its status message
    artifact: bytes | None  # its answer, as far as it is written
    created: int  # microseconds since the epoch
    updated: int

    @property
    def ended(self) -> bool:
        return self.state not in ("working", "input-required")

    def derive(self, *key: str) -> str:
        """An id for something in this task, which is the same on every replay."""
        return str(uuid.uuid5(uuid.UUID(self.id), repr(key)))


def stop_topic(task_id: str) -> str:
    """The topic that is notified when the task is cancelled. Every change notifies the task's id."""
    return f"stop:{task_id}"


async def select_tasks(db: Database, where: str, *args: object) -> list[TaskRow]:
    rows = await db.all(f"SELECT {_COLUMNS} FROM tasks WHERE {where}", *args)
    return [TaskRow(**row) for row in rows]


def _now() -> int:
    return time.time_ns() // 1000


def _append(tx: Transaction, task: TaskRow, sender: str, message: Message, answers: str | None = None) -> None:
    """Stores the message under the task's newest number, unless that is taken.

    So it follows a conditional change that counts a message, without a wait for the result of that.
    `answers` is the id of the request that the message validly answers.
    """
    addressed = replace(
        message, task_id=task.id, context_id=task.context_id, role="agent" if sender == _AGENT else "user"
    )
    tx.defer(
        "INSERT INTO messages (task_id, number, sender, id, answers, body) SELECT tasks.id, said, ?, ?, ?, ? FROM tasks"
        " WHERE tasks.id = ? AND NOT EXISTS (SELECT 1 FROM messages WHERE task_id = tasks.id AND number = tasks.said)",
        *(sender, message.id, answers, wire.pack(addressed), task.id),
    )
    tx.notify(task.id)


def add_report(tx: Transaction, task: TaskRow, state: State, message: Message) -> None:
    """Stores a status message of the agent's, with the state that it leads to.

    Nothing happens if the message was stored before, or if the task is no longer working.
    """
    tx.defer(
        "UPDATE tasks SET state = ?, said = said + 1, status = said + 1, updated = ? WHERE id = ? AND state = 'working'"
        " AND NOT EXISTS (SELECT 1 FROM messages WHERE sender = ? AND messages.id = ?)",
        *(state, _now(), task.id, _AGENT, message.id),
    )
    _append(tx, task, _AGENT, message)
    if state == "input-required":
        children.follow_parent(tx, task.id)


class TaskStore:
    """Reads and writes the tables `tasks` and `messages`."""

    def __init__(self, db: Database) -> None:
        self.db = db

    async def is_reachable(self) -> bool:
        try:
            await self.db.one("SELECT 1")
        except self.db.outages:
            return False
        return True

    async def find(self, task_id: str) -> TaskRow | None:
        found = await select_tasks(self.db, "id = ?", task_id)
        return found[0] if found else None

    async def get(self, task_id: str) -> TaskRow:
        [task] = await select_tasks(self.db, "id = ?", task_id)
        return task

    async def with_opening(self, task_id: str) -> tuple[TaskRow, Message] | None:
        """The task and the message that opened it, if there is such a task."""
        opening = "(SELECT body FROM messages WHERE task_id = tasks.id AND number = 1) AS opening"
        row = await self.db.one(f"SELECT {_COLUMNS}, {opening} FROM tasks WHERE id = ?", task_id)
        if row is None:
            return None
        message = wire.unpack(row.pop("opening"))
        return TaskRow(**row), message

    async def since(self, seen: TaskRow) -> tuple[TaskRow, dict[int, Json]]:
        """The task as it is now, and the messages that it has gained since `seen`, by their numbers."""
        current = Query(f"SELECT {_COLUMNS} FROM tasks WHERE id = ?", (seen.id,))
        newer = Query(
            "SELECT number, body FROM messages WHERE task_id = ? AND number > ? ORDER BY number",
            (seen.id, seen.message_count),
        )
        await self.db.read([current, newer])
        [task] = [TaskRow(**row) for row in current.rows]
        # A message may have come between the two reads.
        counted = [row for row in newer.rows if row["number"] <= task.message_count]
        return task, {row["number"]: json.loads(row["body"]) for row in counted}

    async def find_by_message(self, caller: str, message_id: str) -> TaskRow | None:
        """The task that already took this message."""
        where = "id = (SELECT task_id FROM messages WHERE sender = ? AND messages.id = ?)"
        found = await select_tasks(self.db, where, caller, message_id)
        return found[0] if found else None

    async def earlier(self, task: TaskRow, *, newest_first: bool) -> AsyncIterator[Task]:
        """The caller's previous tasks in this task's context.

        They are read in batches that double, so that stopping early is cheap and reading all is too.
        """
        order = "DESC" if newest_first else "ASC"
        where = f"caller = ? AND context_id = ? AND created < ? ORDER BY created {order} LIMIT ? OFFSET ?"
        offset = 0
        while batch := await select_tasks(
            self.db, where, task.caller, task.context_id, task.created, offset + 1, offset
        ):
            for previous in batch:
                yield wire.read_task(await self.snapshot(previous))
            offset += len(batch)

    async def page(
        self, caller: str, *, context_id: str, state: str, since: int, before: tuple[int, str] | None, limit: int
    ) -> tuple[int, list[TaskRow]]:
        """How many of the caller's tasks match, and the newest of them before a position. Empty filters match all."""
        updated = "updated + 0" if context_id else "updated"  # or SQLite walks all the caller's tasks to save a sort
        filters = {"caller = ?": caller, "context_id = ?": context_id, "state = ?": state, f"{updated} >= ?": since}
        used = {condition: value for condition, value in filters.items() if value}
        where = " AND ".join(used)
        args = list(used.values())
        [count] = await self.db.all(f"SELECT count(*) AS total FROM tasks WHERE {where}", *args)
        if before:
            where += f" AND ({updated}, id) < (?, ?)"
            args.extend(before)
        tasks = await select_tasks(self.db, f"{where} ORDER BY {updated} DESC, id DESC LIMIT ?", *args, limit)
        return count["total"], tasks

    async def unfinished(self) -> list[str]:
        """The ids of the tasks that were running, or that ended before their children were cancelled."""
        rows = await self.db.all(
            "SELECT id FROM tasks WHERE state = 'working'"
            f" UNION SELECT task_id FROM children WHERE {children.RUNNING}"
            " AND (SELECT state FROM tasks WHERE id = task_id) <> 'input-required'"
        )
        return [row["id"] for row in rows]

    async def messages(self, task: TaskRow, first: int, last: int) -> dict[int, Json]:
        """A range of the task's messages, by their numbers."""
        sql = "SELECT number, body FROM messages WHERE task_id = ? AND number BETWEEN ? AND ? ORDER BY number"
        rows = await self.db.all(sql, task.id, first, last)
        return {row["number"]: json.loads(row["body"]) for row in rows}

    async def message(self, task: TaskRow, number: int) -> Message:
        found = await self.messages(task, number, number)
        return decode.message(found[number])

    async def answer_to(self, task: TaskRow, request_id: str) -> Message | None:
        row = await self.db.one("SELECT body FROM messages WHERE task_id = ? AND answers = ?", task.id, request_id)
        return wire.unpack(row["body"]) if row else None

    async def answers(self, task: TaskRow, *, newest_only: bool = False) -> list[tuple[str, Message]]:
        """The answers that the task took, oldest first, each with the id of its request."""
        order = "DESC LIMIT 1" if newest_only else "ASC"
        sql = f"SELECT answers, body FROM messages WHERE task_id = ? AND answers IS NOT NULL ORDER BY number {order}"
        rows = await self.db.all(sql, task.id)
        return [(row["answers"], wire.unpack(row["body"])) for row in rows]

    async def snapshot(self, task: TaskRow) -> Json:
        """The whole task, in the JSON of A2A 1.0."""
        history = await self.messages(task, 1, task.message_count)
        status_message = history.get(task.status_number) if task.status_number else None
        snapshot: Json = {
            "id": task.id,
            "contextId": task.context_id,
            "status": wire.status(task.state, task.updated, status_message),
            "history": list(history.values()),
        }
        if task.artifact:
            snapshot["artifacts"] = [json.loads(task.artifact)]
        return snapshot

    async def open(
        self, caller: str, message: Message, state: State, start: Callable[[Transaction, str], None] | None = None
    ) -> TaskRow:
        """Returns a new task, or the one that took this message before. `start` gets the transaction and the new id."""
        now = _now()
        task = TaskRow(
            # The id comes from the message, so that two copies of it collide on the primary key.
            id=str(uuid.uuid5(uuid.NAMESPACE_URL, repr((caller, message.id)))),
            caller=caller,
            context_id=message.context_id or str(uuid.uuid4()),
            state=state,
            message_count=1,
            status_number=None,
            artifact=None,
            created=now,
            updated=now,
        )
        async with self.db.transaction() as tx:
            inserted = tx.defer(
                "INSERT INTO tasks (id, caller, context_id, state, said, created, updated) SELECT ?, ?, ?, ?, 1, ?, ?"
                " WHERE NOT EXISTS (SELECT 1 FROM messages WHERE sender = ? AND messages.id = ?)"
                " ON CONFLICT DO NOTHING",
                *(task.id, caller, task.context_id, state, now, now, caller, message.id),
            )
            _append(tx, task, caller, message)
            if start:
                start(tx, task.id)
        if inserted.changed:
            return task
        return await self.find_by_message(caller, message.id) or await self.get(task.id)

    async def report(self, task: TaskRow, state: State, message: Message, note: Message | None = None) -> None:
        """Stores a status message as `add_report` does, after the note if there is one."""
        async with self.db.transaction() as tx:
            if note:
                add_report(tx, task, "working", note)
            add_report(tx, task, state, message)

    async def draft(self, task: TaskRow, text: str) -> None:
        """Stores the answer as far as it is written. An empty text withdraws an earlier draft."""
        sql = "UPDATE tasks SET artifact = ? WHERE id = ? AND state = 'working'"
        if not text:
            sql += " AND artifact IS NOT NULL"
        async with self.db.transaction() as tx:
            if await tx.run(sql, wire.pack_artifact((Part(text=text),)), task.id):
                tx.notify(task.id)

    async def complete(self, task: TaskRow, parts: tuple[Part, ...], note: Message | None = None) -> None:
        """Ends a working task with these parts as its artifact, after the note if there is one."""
        artifact = wire.pack_artifact(parts) if parts else None
        async with self.db.transaction() as tx:
            if note:
                add_report(tx, task, "working", note)
            tx.defer(
                "UPDATE tasks SET state = 'completed', status = NULL, artifact = ?, updated = ?"
                " WHERE id = ? AND state = 'working'",
                *(artifact, _now(), task.id),
            )
            tx.notify(task.id)

    async def resume(self, task: TaskRow, answer: Message, request_id: str) -> None:
        """Stores a valid answer, and sets the task working. Of all who saw the same pause, only the first counts."""
        async with self.db.transaction() as tx:
            if await _count_answer(tx, task):
                _append(tx, task, task.caller, answer, request_id)
                children.follow_parent(tx, task.id)

    async def ask_again(self, task: TaskRow, invalid_answer: Message, request: Message) -> None:
        """Stores an answer that cannot be taken, and the request that follows it. The task stays paused."""
        async with self.db.transaction() as tx:
            if await _count_answer(tx, task):
                _append(tx, task, task.caller, invalid_answer)
                add_report(tx, task, "input-required", request)

    async def cancel(self, task: TaskRow) -> None:
        """Cancels the task, unless it has ended."""
        async with self.db.transaction() as tx:
            tx.defer(
                "UPDATE tasks SET state = 'canceled', status = NULL, updated = ?"
                f" WHERE id = ? AND state IN {OPEN_STATES}",
                *(_now(), task.id),
            )
            children.follow_parent(tx, task.id)
            tx.notify(task.id)
            tx.notify(stop_topic(task.id))


async def _count_answer(tx: Transaction, task: TaskRow) -> bool:
    """Moves the task on from the pause that `task` shows. False if it is no longer in that pause."""
    changed = await tx.run(
        "UPDATE tasks SET state = 'working', said = said + 1, status = NULL, updated = ?"
        " WHERE id = ? AND state = 'input-required' AND said = ?",
        *(_now(), task.id, task.message_count),
    )
    return bool(changed)
