"""Reads the bot's records, inside a transaction or outside one."""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.database import Database, Row, Transaction
from threadesk.bot.core.records import Ask, Entry, Place, Request, Run, Thread
from threadesk.config.bot import BotConfig
from threadesk.config.policy import Policy

PARKED = "threads WHERE flushed < head AND console = ? AND parked IS NOT NULL"
_WHY_PARKED = (
    "SELECT parked FROM threads WHERE id = runs.thread_id AND parked IS NOT NULL AND EXISTS"
    " (SELECT 1 FROM timeline WHERE thread_id = threads.id AND seq > flushed AND run_id = runs.id)"
)


@dataclass(slots=True)
class Listed(Run):
    """A run in a list that a person reads."""

    parked: str | None = None  # why some of its rows cannot be posted


def _run[R: Run](row: Row, kind: type[R]) -> R:
    row["request"] = Request.model_validate_json(row["request"])
    return kind(**row)


def _ask(row: Row) -> Ask:
    row["prompt"] = PromptContent.model_validate_json(row["prompt"])
    row["answer"] = row["answer"] and Answer.model_validate_json(row["answer"])
    row["reply"] = row["reply"] and Request.model_validate_json(row["reply"])
    row["typed_early"] = row["typed_early"] and Request.model_validate_json(row["typed_early"])
    row["signers"] = tuple(row["signers"].split())
    return Ask(**row)


def _entry(row: Row) -> Entry:
    row["data"] = orjson.loads(row["data"])
    return Entry(**row)


class Store:
    def __init__(self, source: Database | Transaction, config: BotConfig) -> None:
        self._source, self.config = source, config

    def policy(self, run: Run) -> Policy:
        """As configured now, so that a stricter policy also binds what is already open."""
        return self.config.policy(run.agent, run.channel)

    async def _runs(self, clauses: str, *args: object) -> list[Run]:
        return [_run(row, Run) for row in await self._source.all(f"SELECT * FROM runs WHERE {clauses}", *args)]

    async def _listed(self, clauses: str, *args: object) -> list[Listed]:
        rows = await self._source.all(f"SELECT *, ({_WHY_PARKED}) AS parked FROM runs WHERE {clauses}", *args)
        return [_run(row, Listed) for row in rows]

    async def _asks(self, clauses: str, *args: object) -> list[Ask]:
        return [_ask(row) for row in await self._source.all(f"SELECT * FROM prompts WHERE {clauses}", *args)]

    async def _entries(self, clauses: str, *args: object) -> list[Entry]:
        return [_entry(row) for row in await self._source.all(f"SELECT * FROM timeline WHERE {clauses}", *args)]

    async def thread(self, thread_id: str) -> Thread:
        [row] = await self._source.all("SELECT * FROM threads WHERE id = ?", thread_id)
        return Thread(**row)

    async def thread_at(self, place: Place) -> Thread | None:
        # A mention can land under a command's root before that root is recorded. The command's shorter id wins.
        rows = await self._source.all(
            "SELECT * FROM threads WHERE channel = ? AND root = ? AND id <> channel || ':' || root"
            " UNION ALL SELECT * FROM threads WHERE id = ?",
            *(place.channel, place.root, place.thread_id),
        )
        return Thread(**min(rows, key=lambda row: len(row["id"]))) if rows else None

    async def unflushed(self, console: str) -> list[str]:
        """Threads with rows to post, or with a message that has yet to catch up with one."""
        rows = await self._source.all(
            "SELECT id FROM threads WHERE flushed < head AND console = ? AND parked IS NULL"
            " UNION SELECT thread_id FROM posts WHERE slot LIKE 'stale:%'"
            " AND (SELECT console FROM threads WHERE id = thread_id AND parked IS NULL) = ?",
            *(console, console),
        )
        return [row["id"] for row in rows]

    async def parked_runs(self, console: str, user: str) -> list[Listed]:
        """The `||` keeps the planner off the person's index, which holds every run that they ever made."""
        where = f"thread_id IN (SELECT id FROM {PARKED}) AND requester || '' = ? ORDER BY created DESC"
        return [run for run in await self._listed(where, console, user) if run.parked]

    async def behind_by_cause(self, console: str) -> dict[str | None, int]:
        """How many threads have rows to post, by why they are parked."""
        sql = "SELECT parked, count(*) AS n FROM threads WHERE flushed < head AND console = ? GROUP BY parked"
        return {row["parked"]: row["n"] for row in await self._source.all(sql, console)}

    async def open_by_state(self) -> dict[str, int]:
        rows = await self._source.all("SELECT state, count(*) AS n FROM runs WHERE ended IS NULL GROUP BY state")
        return {row["state"]: row["n"] for row in rows}

    async def find_run(self, run_id: str) -> Run | None:
        return next(iter(await self._runs("id = ?", run_id)), None)

    async def run(self, run_id: str) -> Run:
        if run := await self.find_run(run_id):
            return run
        raise LookupError(f"there is no run {run_id}")

    async def runs_in(self, thread_id: str) -> list[Run]:
        return await self._runs("thread_id = ? ORDER BY created", thread_id)

    async def latest_run(self, thread_id: str, user: str) -> Run | None:
        runs = await self._runs("thread_id = ? AND requester = ? ORDER BY created DESC LIMIT 1", thread_id, user)
        return next(iter(runs), None)

    async def open_runs(self, user: str, most: int = 20) -> list[Run]:
        return await self._runs("ended IS NULL AND requester = ? ORDER BY created DESC LIMIT ?", user, most)

    async def count_open(self, user: str) -> int:
        sql = "SELECT count(*) AS runs FROM runs WHERE ended IS NULL AND requester = ?"
        return int((await self._source.all(sql, user))[0]["runs"])

    async def newest_open_in(self, channel: str, user: str) -> Run | None:
        where = "ended IS NULL AND channel = ? AND requester = ? ORDER BY created DESC LIMIT 1"
        return next(iter(await self._runs(where, channel, user)), None)

    async def recent_runs(self, before: float, most: int) -> list[Listed]:
        return await self._listed("created < ? ORDER BY created DESC LIMIT ?", before, most)

    async def runs_starting(self, start: str) -> list[Listed]:
        """At most two: enough to tell whether the start of an id names one run."""
        return await self._listed("id BETWEEN ? AND ? LIMIT 2", start, start + "f" * 16)

    async def started_by(self, user: str, most: int) -> list[Listed]:
        return await self._listed("requester = ? ORDER BY created DESC LIMIT ?", user, most)

    async def waiting_runs(self, most: int, **among: Sequence[str] | None) -> list[Run]:
        """Soonest first. Each keyword names a column, and the values it may have."""
        given = {column: values for column, values in among.items() if values}
        filters = "".join(f" AND {column} IN ({', '.join('?' * len(values))})" for column, values in given.items())
        values = (value for values in given.values() for value in values)
        return await self._runs(f"state = 'waiting' AND due IS NOT NULL{filters} ORDER BY due LIMIT ?", *values, most)

    async def busy_runs(self, console: str) -> list[str]:
        sql = (
            "SELECT id FROM runs WHERE (state = 'working' OR cancel_owed = 1) AND console = ?"
            " UNION ALL SELECT id FROM runs WHERE awaits_sign_in = 1 AND console = ?"
        )
        rows = await self._source.all(sql, console, console)
        return [row["id"] for row in rows]

    async def is_being_cancelled(self, run: Run) -> bool:
        """Whether an earlier task in the run's context has yet to be cancelled."""
        sql = "SELECT 1 FROM runs WHERE thread_id = ? AND requester = ? AND context_id = ? AND cancel_owed = 1"
        return bool(await self._source.all(sql, run.thread_id, run.requester, run.context_id))

    async def more_working_than(self, most: int, channel: str) -> bool:
        sql = "SELECT 1 FROM runs WHERE (state = 'working' OR cancel_owed = 1) AND channel = ? LIMIT 1 OFFSET ?"
        return bool(await self._source.all(sql, channel, most))

    async def due_runs(self, now: float) -> list[str]:
        return [row["id"] for row in await self._source.all("SELECT id FROM runs WHERE due <= ? ORDER BY due", now)]

    async def next_due(self) -> float | None:
        row = await self._source.one("SELECT due FROM runs WHERE due IS NOT NULL ORDER BY due LIMIT 1")
        return row["due"] if row else None

    async def ask(self, ask_id: str | None) -> Ask | None:
        return next(iter(await self._asks("id = ?", ask_id)), None) if ask_id else None

    async def asks_of(self, run_id: str) -> list[Ask]:
        return await self._asks("run_id = ?", run_id)

    async def entry(self, thread_id: str, seq: int) -> Entry | None:
        return next(iter(await self._entries("thread_id = ? AND seq = ?", thread_id, seq)), None)

    async def entries(self, thread_id: str, after: int = 0) -> list[Entry]:
        return await self._entries("thread_id = ? AND seq > ? ORDER BY seq", thread_id, after)

    async def queued(self, run_id: str, since: float = 0) -> list[tuple[str, Request]]:
        """Replies that wait for this run to pause or end, oldest first, with their keys."""
        sql = "SELECT key, request FROM inputs WHERE queued_for = ? AND at >= ? ORDER BY at"
        rows = await self._source.all(sql, run_id, since)
        return [(row["key"], Request.model_validate_json(row["request"])) for row in rows]

    async def usage(self, day: str, scope: str, subject: str) -> Row | None:
        sql = "SELECT calls, tokens, cost FROM usage WHERE day = ? AND scope = ? AND subject = ?"
        return await self._source.one(sql, day, scope, subject)

    async def file(self, file_id: str) -> bytes:
        row = await self._source.one("SELECT content FROM files WHERE id = ?", file_id)
        return row["content"] if row else b""
