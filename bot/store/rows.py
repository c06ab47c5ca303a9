"""Turns records into rows, and rows into records."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any, cast

import orjson
from pydantic import BaseModel

from threadesk.adapters.database import Row, Statement
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import Entry, event_from_json
from threadesk.bot.model.records import Prompt, QueuedReply, Run, RunSummary, Schedule, Thread
from threadesk.bot.model.requests import Request

type Record = Thread | Run | Prompt | Schedule

_STORED_AS_IS = frozenset((str, int, float, bytes, type(None)))


class Table[R]:
    """How one kind of record is stored. A column has its field's name, unless `renamed` gives it another."""

    def __init__(
        self,
        name: str,
        record_type: type[R],
        decoders: dict[str, Callable[[Any], object]],  # by field; none is called for NULL
        renamed: dict[str, str] | None = None,
    ) -> None:
        self.name = name
        self.decoders = decoders
        self._record_type = record_type
        self._renamed = renamed or {}
        self._field_names = [field.name for field in fields(cast(Any, record_type))]
        self._columns = [self._renamed.get(field, field) for field in self._field_names]
        self.columns = ", ".join(self._columns)  # in place of `*`, which a newer version's schema would widen
        self._values_of = attrgetter(*self._field_names)
        values = placeholders(len(self._columns))
        self._insert = f"INSERT INTO {name} ({self.columns}) VALUES ({values}) ON CONFLICT DO NOTHING"

    def decode(self, row: Row) -> R:
        for field, column in self._renamed.items():
            row[field] = row.pop(column)
        for field, decoder in self.decoders.items():
            value = row[field]
            if value is not None:
                row[field] = decoder(value)
        return self._record_type(**row)

    def columns_as(self, alias: str) -> str:
        """A select list for a join, in which each column is named `<alias>_<column>`."""
        return ", ".join(f"{alias}.{column} AS {alias}_{column}" for column in self._columns)

    def decode_joined(self, row: Row, alias: str) -> R | None:
        if row[f"{alias}_id"] is None:
            return None
        return self.decode({column: row[f"{alias}_{column}"] for column in self._columns})

    def insert(self, record: R) -> Statement:
        """Does nothing when the record is there already."""
        return self._insert, encode(self._values_of(record))

    def update(self, record_id: str, values: dict[str, object]) -> Statement:
        assignments = ", ".join([f"{self._renamed.get(field, field)} = ?" for field in values])
        return f"UPDATE {self.name} SET {assignments} WHERE id = ?", [*encode(values.values()), record_id]


def placeholders(count: int) -> str:
    return ", ".join("?" * count)


def _refusal(stored: str) -> Refusal:
    return Refusal(**json.loads(stored))


THREADS = Table("threads", Thread, {"unsure": bool})
_RUN_FLAGS = ("cancel_owed", "awaits_sign_in", "pruned", "withdrawn")
RUNS = Table("runs", Run, {"request": Request.model_validate_json, **dict.fromkeys(_RUN_FLAGS, bool)})
RUN_SUMMARIES = Table("runs", RunSummary, RUNS.decoders)
PROMPTS = Table(
    "prompts",
    Prompt,
    {
        "content": PromptContent.model_validate_json,
        "answer": Answer.model_validate_json,
        "reply": Request.model_validate_json,
        "typed_early": Request.model_validate_json,
        "signers": lambda stored: tuple(stored.split()),
        "reminded": bool,
        "escalated": bool,
    },
    renamed={"content": "prompt"},
)
SCHEDULES = Table("schedules", Schedule, {"refusal": _refusal})
TABLES: dict[type, Table[Any]] = {Thread: THREADS, Run: RUNS, Prompt: PROMPTS, Schedule: SCHEDULES}
ENTRY_COLUMNS = "thread_id, seq, run_id, at, kind, data"


def decode_entry(row: Row) -> Entry:
    event = event_from_json(row["kind"], orjson.loads(row["data"]))
    return Entry(row["thread_id"], row["seq"], row["run_id"], row["at"], event)


def decode_queued_replies(rows: list[Row]) -> list[QueuedReply]:
    return [QueuedReply(row["key"], row["at"], Request.model_validate_json(row["request"])) for row in rows]


def encode(values: Iterable[Any]) -> list[object]:
    return [value if type(value) in _STORED_AS_IS else _encode_one(value) for value in values]


def _encode_one(value: bool | tuple[str, ...] | Refusal | BaseModel) -> object:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, tuple):
        return " ".join(value)
    if isinstance(value, Refusal):
        return json.dumps({"say": value.say, **value.values}, default=str)
    return value.model_dump_json()
