"""One transaction's writes, and the work that they call for once committed."""

import time
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any

import orjson

from threadesk.adapters.database import Transaction
from threadesk.bot.core.masking import Secrets
from threadesk.bot.core.records import Ask, Kind, Place, Request, Run, Thread
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.core.store import Store
from threadesk.config.bot import BotConfig

_TABLES = {Thread: "threads", Run: "runs", Ask: "prompts"}
# These rows wait a moment for what follows them, which often makes their post needless.
_UNHURRIED = ("progress", "decision", "usage", "delegated")
_PLAIN = frozenset((str, int, float, type(None)))


def _stored(values: Iterable[Any]) -> list[object]:
    return [
        each if type(each) in _PLAIN else " ".join(each) if isinstance(each, tuple) else each.model_dump_json()
        for each in values
    ]


@cache
def _insertion(table: str) -> tuple[Callable[[object], Iterable[Any]], str]:
    names = [field.name for field in fields(next(kind for kind in _TABLES if _TABLES[kind] == table))]
    marks = ", ".join("?" * len(names))
    return attrgetter(*names), f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks}) ON CONFLICT DO NOTHING"


@cache
def _update(table: str, *names: str) -> str:
    return f"UPDATE {table} SET {', '.join(f'{name} = ?' for name in names)} WHERE id = ?"


class Change(Store):
    def __init__(self, transaction: Transaction, config: BotConfig, secrets: Secrets) -> None:
        super().__init__(transaction, config)
        self.sql, self.now = transaction, time.time()
        self.secrets = secrets
        self.to_drive: set[tuple[str, str]] = set()  # console and run
        self.to_flush: set[tuple[str, str]] = set()  # console and thread
        self.to_flush_soon: set[tuple[str, str]] = set()
        self.alarms: list[float] = []

    async def find_run(self, run_id: str) -> Run | None:
        """Locks its thread: all that happens in one thread happens in turn, on whichever replica."""
        run = await super().find_run(run_id)
        if run and await self.sql.lock(run.thread_id):
            self.now = time.time()
            return await super().find_run(run_id)
        return run

    async def thread_at(self, place: Place) -> Thread | None:
        """Locks the thread, also one that is yet to be made."""
        if place.root is None:
            return None
        await self.sql.lock(place.thread_id)
        if thread := await super().thread_at(place):
            await self.sql.lock(thread.id)
        self.now = time.time()
        return thread

    def drive(self, run: Run) -> None:
        self.to_drive.add((run.console, run.id))

    async def add(self, record: Thread | Run | Ask) -> bool:
        """False when it is there already."""
        values, insert = _insertion(_TABLES[type(record)])
        if isinstance(record, Run) and record.due:
            self.alarms.append(record.due)
        return bool(await self.sql.run(insert, *_stored(values(record))))

    async def update(self, record: Thread | Run | Ask, **values: object) -> None:
        for name, value in values.items():
            setattr(record, name, value)
        await self.sql.run(_update(_TABLES[type(record)], *values), *_stored(values.values()), record.id)
        if isinstance(due := values.get("due"), float):
            self.alarms.append(due)

    async def record(self, run: Run, kind: Kind, *, once: str | None = None, **data: object) -> bool:
        """Adds a row to the timeline. False when the run has a row with the key `once`."""
        if run.masks:
            data = {
                name: self.secrets.masked(run, value) if isinstance(value, str) else value
                for name, value in data.items()
            }
        await self.sql.run("UPDATE threads SET head = head + 1 WHERE id = ?", run.thread_id)
        if kind in _UNHURRIED and data.get("final", True):
            self.to_flush_soon.add((run.console, run.thread_id))
        elif kind != "request" or run.state == "held":  # people see their own messages
            self.to_flush.add((run.console, run.thread_id))
        self.sql.notify(run.thread_id)
        return bool(
            await self.sql.run(
                "INSERT INTO timeline (thread_id, seq, run_id, key, at, kind, data)"
                " VALUES (?, (SELECT head FROM threads WHERE id = ?), ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                *(run.thread_id, run.thread_id, run.id, once, self.now, kind, orjson.dumps(data).decode()),
            )
        )

    async def notice(self, run: Run, say: str, *, once: str | None = None, **values: object) -> None:
        await self.record(run, "notice", once=once, say=say, **values)

    async def refusal(self, run: Run, refusal: Refusal, once: str | None = None) -> None:
        await self.notice(run, refusal.say, once=once, **refusal.values)

    async def first_time(self, key: str) -> bool:
        """Stores an input's natural key. False for a redelivery."""
        insert = "INSERT INTO inputs (key, at) VALUES (?, ?) ON CONFLICT DO NOTHING"
        return bool(await self.sql.run(insert, key, self.now))

    async def queue(self, key: str, run: Run, request: Request) -> None:
        await self.sql.run(
            "UPDATE inputs SET queued_for = ?, request = ? WHERE key = ?", run.id, request.model_dump_json(), key
        )

    async def dequeue(self, key: str) -> None:
        await self.sql.run("UPDATE inputs SET queued_for = NULL, request = NULL WHERE key = ?", key)
