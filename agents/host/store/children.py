"""The tasks that this agent's tasks have started at its delegates."""

from dataclasses import dataclass

from threadesk.adapters.database import Database, Row, Transaction

# The children that are to be cancelled if their parent has ended. The index `children_running` has this condition.
RUNNING = "ended = 0 AND dormant = 0"
_SELECT = "SELECT task_id, message_id, delegate, child_id FROM children"


@dataclass(slots=True)
class ChildRow:
    """One delegation. It is stored before the first send, so that a cancel always finds it."""

    task_id: str  # of the parent
    message_id: str  # of the message that opens the child
    delegate: str
    child_id: str | None = None  # unknown until the delegate first replies


def _child_of(row: Row) -> ChildRow:
    return ChildRow(row["task_id"], row["message_id"], row["delegate"], row["child_id"])


def follow_parent(tx: Transaction, task_id: str) -> None:
    """Marks a task's children as it pauses or leaves its pause, so that recovery need not read those of paused ones."""
    tx.defer(
        "UPDATE children SET dormant = (SELECT count(*) FROM tasks WHERE tasks.id = ? AND state = 'input-required')"
        " WHERE task_id = ? AND ended = 0",
        *(task_id, task_id),
    )


def save(tx: Transaction, child: ChildRow) -> None:
    """Stores a new child, or the id that its delegate has given it."""
    tx.defer(
        "INSERT INTO children (task_id, message_id, delegate, child_id) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (task_id, message_id) DO UPDATE SET child_id = excluded.child_id",
        *(child.task_id, child.message_id, child.delegate, child.child_id),
    )


def mark_ended(tx: Transaction, child: ChildRow) -> None:
    tx.defer("UPDATE children SET ended = 1 WHERE task_id = ? AND message_id = ?", child.task_id, child.message_id)


class ChildStore:
    """Reads and writes the table `children`."""

    def __init__(self, db: Database) -> None:
        self.db = db

    async def find(self, task_id: str, message_id: str) -> ChildRow | None:
        row = await self.db.one(f"{_SELECT} WHERE task_id = ? AND message_id = ?", task_id, message_id)
        return _child_of(row) if row else None

    async def running(self, task_id: str) -> list[ChildRow]:
        rows = await self.db.all(f"{_SELECT} WHERE task_id = ? AND {RUNNING}", task_id)
        return [_child_of(row) for row in rows]

    async def save(self, child: ChildRow) -> None:
        async with self.db.transaction() as tx:
            save(tx, child)

    async def mark_ended(self, child: ChildRow) -> None:
        async with self.db.transaction() as tx:
            mark_ended(tx, child)
