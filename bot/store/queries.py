"""Reads the bot's records, inside a unit of work or outside one."""

from collections.abc import Awaitable, Callable, Sequence

from threadesk.adapters.database import Row
from threadesk.bot.model.callers import caller_id
from threadesk.bot.model.events import Entry, Outage, Recovered, Retried, Trouble, Verdict
from threadesk.bot.model.records import Prompt, QueuedReply, Run, RunSummary, Schedule, Thread
from threadesk.bot.model.requests import Attachment, Place
from threadesk.bot.store.rows import (
    ENTRY_COLUMNS,
    PROMPTS,
    RUN_SUMMARIES,
    RUNS,
    SCHEDULES,
    THREADS,
    decode_entry,
    decode_queued_replies,
    placeholders,
)
from threadesk.config.bot import BotConfig
from threadesk.config.budget import METERS
from threadesk.config.policy import Policy

type Fetch = Callable[..., Awaitable[list[Row]]]  # takes a statement and its parameters

# The index runs_busy has this very condition.
_BUSY = "(state = 'working' OR cancel_owed = 1)"
_OPEN_CHILD = "parent_id IS NOT NULL AND ended IS NULL"  # likewise, runs_open_children
_WHY_PARKED = (
    "SELECT parked FROM threads WHERE id = runs.thread_id AND parked IS NOT NULL AND EXISTS"
    " (SELECT 1 FROM timeline WHERE thread_id = threads.id AND seq > flushed AND run_id = runs.id)"
)
_PROMPT_WITH_RUN = (
    f"SELECT {RUNS.columns_as('r')}, {PROMPTS.columns_as('p')}"
    " FROM prompts p JOIN runs r ON r.id = p.run_id WHERE p.id = ?"
)


def _first[T](found: list[T]) -> T | None:
    return found[0] if found else None


class Queries:
    def __init__(self, fetch: Fetch, config: BotConfig) -> None:
        self._fetch = fetch
        self.config = config

    def policy(self, run: Run) -> Policy:
        """The run's policy as configured now, so that a stricter one also binds what is already open."""
        if run.is_from_caller:
            return self.config.policy_for_caller(run.agent, run.channel)
        return self.config.policy(run.agent, run.channel)

    # Threads

    async def thread(self, thread_id: str) -> Thread:
        [row] = await self._fetch(f"SELECT {THREADS.columns} FROM threads WHERE id = ?", thread_id)
        return THREADS.decode(row)

    async def thread_at(self, place: Place) -> Thread | None:
        rows = await self._fetch(
            f"SELECT {THREADS.columns} FROM threads WHERE channel = ? AND root = ? AND id <> channel || ':' || root"
            f" UNION ALL SELECT {THREADS.columns} FROM threads WHERE id = ?",
            *(place.channel, place.root, place.thread_id),
        )
        if not rows:
            return None
        # A mention can land under a command's root before that root is recorded. The command's shorter id wins.
        return THREADS.decode(min(rows, key=lambda row: len(row["id"])))

    async def threads_behind(self, console: str) -> dict[str | None, int]:
        """How many of a console's threads have rows to post, by why they are parked."""
        sql = "SELECT parked, count(*) AS n FROM threads WHERE flushed < head AND console = ? GROUP BY parked"
        return {row["parked"]: row["n"] for row in await self._fetch(sql, console)}

    # Runs

    async def find_run(self, run_id: str) -> Run | None:
        return _first(await self._runs("id = ?", run_id))

    async def run(self, run_id: str) -> Run:
        run = await self.find_run(run_id)
        if run is None:
            raise LookupError(f"there is no run {run_id}")
        return run

    async def runs_in(self, thread_id: str) -> list[Run]:
        return await self._runs("thread_id = ? ORDER BY created", thread_id)

    async def working_runs_in(self, thread_id: str) -> list[Run]:
        return await self._runs("thread_id = ? AND state = 'working'", thread_id)

    async def latest_run(self, thread_id: str, user: str) -> Run | None:
        """The latest that a person began, and so not what a caller has asked them meanwhile."""
        where = "thread_id = ? AND requester = ? AND parent_id IS NULL ORDER BY created DESC LIMIT 1"
        return _first(await self._runs(where, thread_id, user))

    async def open_children_of(self, run: Run) -> list[Run]:
        return await self._runs(f"{_OPEN_CHILD} AND agent = ? AND parent_id = ?", run.agent, run.id)

    async def count_open_requests_of(self, caller: str) -> int:
        [row] = await self._fetch(f"SELECT count(*) AS n FROM runs WHERE {_OPEN_CHILD} AND agent = ?", caller)
        return int(row["n"]) + await self.count_open_runs(caller_id(caller))

    async def has_runs_of_others(self, thread_id: str, user: str) -> bool:
        return bool(
            await self._fetch("SELECT 1 FROM runs WHERE thread_id = ? AND requester <> ? LIMIT 1", thread_id, user)
        )

    async def waiting_runs_in(self, thread_id: str) -> list[Run]:
        return await self._runs("thread_id = ? AND state || '' = 'waiting'", thread_id)  # `||`: by the thread's index

    async def open_runs(self, user: str, most: int = 20) -> list[Run]:
        return await self._runs("ended IS NULL AND requester = ? ORDER BY created DESC LIMIT ?", user, most)

    async def newest_open_run(self, channel: str, user: str) -> Run | None:
        where = "ended IS NULL AND channel = ? AND requester = ? AND parent_id IS NULL ORDER BY created DESC LIMIT 1"
        return _first(await self._runs(where, channel, user))

    async def count_open_runs(self, user: str) -> int:
        [row] = await self._fetch("SELECT count(*) AS n FROM runs WHERE ended IS NULL AND requester = ?", user)
        return int(row["n"])

    async def open_runs_by_state(self) -> dict[str, int]:
        rows = await self._fetch("SELECT state, count(*) AS n FROM runs WHERE ended IS NULL GROUP BY state")
        return {row["state"]: row["n"] for row in rows}

    async def recent_runs(self, before: float, most: int) -> list[RunSummary]:
        return await self._summaries("created < ? ORDER BY created DESC LIMIT ?", before, most)

    async def runs_older_than(self, created: float, run_id: str, most: int) -> list[RunSummary]:
        """Newest first. Runs of the same moment are ordered by their ids, so that no page leaves one out."""
        where = "created <= ? AND (created < ? OR id < ?) ORDER BY created DESC, id DESC LIMIT ?"
        return await self._summaries(where, created, created, run_id, most)

    async def runs_with_prefix(self, prefix: str) -> list[RunSummary]:
        """Runs whose id begins so. At most two: enough to tell whether the prefix names one run."""
        return await self._summaries("id BETWEEN ? AND ? LIMIT 2", prefix, prefix + "f" * 16)

    async def runs_started_by(self, user: str, most: int) -> list[RunSummary]:
        return await self._summaries("requester = ? ORDER BY created DESC LIMIT ?", user, most)

    async def parked_runs(self, console: str, user: str) -> list[RunSummary]:
        """A person's runs that have rows which cannot be posted."""
        parked = "SELECT id FROM threads WHERE flushed < head AND console = ? AND parked IS NOT NULL"
        # The `||` keeps the planner off the person's index, which holds every run that they ever made.
        where = f"thread_id IN ({parked}) AND requester || '' = ? ORDER BY created DESC"
        return [run for run in await self._summaries(where, console, user) if run.parked]

    async def waiting_runs(self, most: int, **among: Sequence[str] | None) -> list[Run]:
        """Runs that wait for a person, soonest first. Each keyword names a column, and the values it may have."""
        where = "state = 'waiting' AND due IS NOT NULL"
        parameters: list[str] = []
        for column, values in among.items():
            if values:
                where += f" AND {column} IN ({placeholders(len(values))})"
                parameters += values
        return await self._runs(f"{where} ORDER BY due LIMIT ?", *parameters, most)

    async def runs_to_drive(self, console: str) -> list[str]:
        """The ids of a console's runs that have business with their agents."""
        rows = await self._fetch(
            f"SELECT id FROM runs WHERE {_BUSY} AND console = ?"
            " UNION ALL SELECT id FROM runs WHERE awaits_sign_in = 1 AND console = ?",
            *(console, console),
        )
        return [row["id"] for row in rows]

    async def has_more_working_than(self, most: int, channel: str) -> bool:
        sql = f"SELECT 1 FROM runs WHERE {_BUSY} AND state = 'working' AND channel = ? LIMIT 1 OFFSET ?"
        return bool(await self._fetch(sql, channel, most))

    async def is_context_being_cancelled(self, run: Run) -> bool:
        """Whether an earlier task in the run's context has yet to be cancelled."""
        sql = "SELECT 1 FROM runs WHERE thread_id = ? AND requester = ? AND context_id = ? AND cancel_owed = 1"
        return bool(await self._fetch(sql, run.thread_id, run.requester, run.context_id))

    async def due_runs(self, now: float) -> list[Run]:
        return await self._runs("due <= ? ORDER BY due", now)

    async def next_due(self) -> float | None:
        rows = await self._fetch("SELECT due FROM runs WHERE due IS NOT NULL ORDER BY due LIMIT 1")
        return rows[0]["due"] if rows else None

    # Prompts and replies

    async def prompt(self, prompt_id: str | None) -> Prompt | None:
        if not prompt_id:
            return None
        rows = await self._fetch(f"SELECT {PROMPTS.columns} FROM prompts WHERE id = ?", prompt_id)
        return PROMPTS.decode(rows[0]) if rows else None

    async def prompt_with_run(self, prompt_id: str) -> tuple[Run, Prompt] | None:
        rows = await self._fetch(_PROMPT_WITH_RUN, prompt_id)
        run = RUNS.decode_joined(rows[0], "r") if rows else None
        prompt = PROMPTS.decode_joined(rows[0], "p") if rows else None
        return (run, prompt) if run and prompt else None

    async def prompts_of(self, run_id: str) -> list[Prompt]:
        rows = await self._fetch(f"SELECT {PROMPTS.columns} FROM prompts WHERE run_id = ? ORDER BY opened", run_id)
        return [PROMPTS.decode(row) for row in rows]

    async def partly_signed(self) -> list[str]:
        """The ids of the open approvals that someone has signed."""
        sql = "SELECT p.id FROM runs r JOIN prompts p ON p.id = r.prompt_id WHERE r.state = 'waiting' AND signers <> ''"
        return [row["id"] for row in await self._fetch(sql)]

    async def queued_replies(self, run_id: str) -> list[QueuedReply]:
        """The replies that wait for a run, oldest first."""
        sql = "SELECT key, at, request FROM queued_replies WHERE run_id = ? ORDER BY at"
        return decode_queued_replies(await self._fetch(sql, run_id))

    async def queued_in(self, thread_id: str) -> list[tuple[str, QueuedReply]]:
        """The replies that wait in a thread, oldest first, each with the id of the run that it waits for."""
        rows = await self._fetch(
            "SELECT q.run_id, q.key, q.at, q.request FROM runs r JOIN queued_replies q ON q.run_id = r.id"
            " WHERE r.thread_id = ? ORDER BY q.at",
            thread_id,
        )
        return list(zip([row["run_id"] for row in rows], decode_queued_replies(rows), strict=True))

    async def count_queued_replies(self, run_id: str) -> int:
        [row] = await self._fetch("SELECT count(*) AS n FROM queued_replies WHERE run_id = ?", run_id)
        return int(row["n"])

    # The timeline

    async def entry(self, thread_id: str, seq: int) -> Entry | None:
        return _first(await self._entries("thread_id = ? AND seq = ?", thread_id, seq))

    async def entries(self, thread_id: str, after: int = 0) -> list[Entry]:
        return await self._entries("thread_id = ? AND seq > ? ORDER BY seq", thread_id, after)

    async def first_seq(self, run: Run) -> int:
        """The number of a run's first row. The thread is searched from its end, so earlier runs cost nothing."""
        sql = (
            "SELECT seq FROM timeline WHERE thread_id = ? AND run_id = ? AND kind = 'request' ORDER BY seq DESC LIMIT 1"
        )
        rows = await self._fetch(sql, run.thread_id, run.id)
        return int(rows[0]["seq"]) if rows else 1

    async def standing_trouble(self, thread_id: str, run_id: str) -> Entry | None:
        """The row that offers a run's Retry, unless that has been pressed."""
        where = "thread_id = ? AND run_id = ? AND kind IN (?, ?) ORDER BY seq DESC LIMIT 1"
        latest = _first(await self._entries(where, thread_id, run_id, Trouble.kind, Retried.kind))
        return latest if latest and isinstance(latest.event, Trouble) else None

    async def standing_outage(self, run_id: str) -> Entry | None:
        """The row that tells of a run's outage, unless its agent has recovered or Retry was pressed since."""
        where = (
            "thread_id = (SELECT thread_id FROM runs WHERE id = ?) AND run_id = ? AND kind IN (?, ?, ?)"
            " ORDER BY seq DESC LIMIT 1"
        )
        latest = _first(await self._entries(where, run_id, run_id, Outage.kind, Recovered.kind, Retried.kind))
        return latest if latest and isinstance(latest.event, Outage) else None

    async def code_judged_before(self, thread_id: str, seq: int) -> str:
        """The code of the latest earlier verdict that has any."""
        where = "thread_id = ? AND seq < ? AND kind = 'verdict' ORDER BY seq DESC LIMIT 1"
        while entry := _first(await self._entries(where, thread_id, seq)):
            if isinstance(entry.event, Verdict) and entry.event.code:
                return entry.event.code
            seq = entry.seq
        return ""

    # Files, usage and schedules

    async def file(self, file_id: str) -> bytes:
        rows = await self._fetch("SELECT content FROM files WHERE id = ?", file_id)
        return bytes(rows[0]["content"]) if rows else b""

    async def linked_attachment(self, digest: str, now: float) -> tuple[str, Attachment] | None:
        """The console and the attachment behind a link."""
        rows = await self._fetch("SELECT console, attachment FROM links WHERE digest = ? AND expires > ?", digest, now)
        return (rows[0]["console"], Attachment.model_validate_json(rows[0]["attachment"])) if rows else None

    async def spent(self, day: str, scope: str, subject: str) -> dict[str, float]:
        """A person's or a channel's model use on one day, by meter."""
        sql = "SELECT calls, tokens, cost FROM usage WHERE day = ? AND scope = ? AND subject = ?"
        rows = await self._fetch(sql, day, scope, subject)
        return rows[0] if rows else {str(meter): 0.0 for meter in METERS}

    async def schedule(self, schedule_id: str) -> Schedule | None:
        return _first(await self._schedules("id = ?", schedule_id))

    async def schedules_of(self, owner: str) -> list[Schedule]:
        return await self._schedules("owner = ? ORDER BY created", owner)

    async def due_schedules(self, now: float) -> list[Schedule]:
        return await self._schedules("due <= ? ORDER BY due", now)

    async def next_schedule(self, now: float) -> Schedule | None:
        return _first(await self._schedules("due > ? ORDER BY due LIMIT 1", now))

    async def _runs(self, where: str, *parameters: object) -> list[Run]:
        rows = await self._fetch(f"SELECT {RUNS.columns} FROM runs WHERE {where}", *parameters)
        return [RUNS.decode(row) for row in rows]

    async def _summaries(self, where: str, *parameters: object) -> list[RunSummary]:
        rows = await self._fetch(
            f"SELECT {RUNS.columns}, ({_WHY_PARKED}) AS parked FROM runs WHERE {where}", *parameters
        )
        return [RUN_SUMMARIES.decode(row) for row in rows]

    async def _entries(self, where: str, *parameters: object) -> list[Entry]:
        rows = await self._fetch(f"SELECT {ENTRY_COLUMNS} FROM timeline WHERE {where}", *parameters)
        return [decode_entry(row) for row in rows]

    async def _schedules(self, where: str, *parameters: object) -> list[Schedule]:
        rows = await self._fetch(f"SELECT {SCHEDULES.columns} FROM schedules WHERE {where}", *parameters)
        return [SCHEDULES.decode(row) for row in rows]
