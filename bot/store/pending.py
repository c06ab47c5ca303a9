"""The writes of a unit of work that have yet to be sent, merged into as few statements as will do."""

from dataclasses import dataclass

from threadesk.adapters.database import Statement
from threadesk.bot.model.records import Thread
from threadesk.bot.store.rows import TABLES, Record

_ADVANCE_HEAD = "UPDATE threads SET head = head + ? WHERE id = ?"
# A row whose key the run already has is dropped, and leaves a gap in the numbers.
_INSERT_ENTRY = (
    "INSERT INTO timeline (thread_id, seq, run_id, key, at, kind, data)"
    " VALUES (?, (SELECT head FROM threads WHERE id = ?) - ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
)


@dataclass(frozen=True, slots=True)
class NewEntry:
    """A timeline row that has no number yet."""

    run_id: str
    key: str | None
    at: float
    kind: str
    data: str


class PendingWrites:
    def __init__(self) -> None:
        self._added: dict[tuple[type, str], Record] = {}
        self._changed: dict[tuple[type, str], dict[str, object]] = {}
        self._statements: list[Statement] = []
        self._entries: dict[str, list[NewEntry]] = {}  # by thread

    def __bool__(self) -> bool:
        return bool(self._added or self._changed or self._statements or self._entries)

    def add(self, record: Record) -> None:
        self._added[type(record), record.id] = record

    def change(self, record: Record, values: dict[str, object]) -> None:
        """A change to a record that is itself still pending needs no statement."""
        key = (type(record), record.id)
        if self._added.get(key) is not record:
            self._changed.setdefault(key, {}).update(values)

    def execute(self, sql: str, *parameters: object) -> None:
        self._statements.append((sql, parameters))

    def append(self, thread_id: str, entry: NewEntry) -> None:
        self._entries.setdefault(thread_id, []).append(entry)

    def statements(self) -> list[Statement]:
        """All that is pending, in an order in which it can be sent. The newest timeline row comes last."""
        timeline: list[Statement] = []
        for thread_id, entries in self._entries.items():
            new_thread = self._added.get((Thread, thread_id))
            if isinstance(new_thread, Thread):
                new_thread.head += len(entries)
            else:
                timeline.append((_ADVANCE_HEAD, (len(entries), thread_id)))
            for position, entry in enumerate(entries, 1):
                behind_head = len(entries) - position
                row = (thread_id, thread_id, behind_head, entry.run_id, entry.key, entry.at, entry.kind, entry.data)
                timeline.append((_INSERT_ENTRY, row))
        inserts = [TABLES[type(record)].insert(record) for record in self._added.values()]
        updates = [TABLES[kind].update(record_id, values) for (kind, record_id), values in self._changed.items()]
        return [*inserts, *updates, *self._statements, *timeline]
