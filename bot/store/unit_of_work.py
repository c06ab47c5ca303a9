"""One step's reads and writes, in one transaction.

A step first loads what it is about, under its thread's lock: `lock_conversation` to take a request, `lock_run` to apply
an update, `lock_prompt` to decide. Its writes are then only noted, and go to the database together, with the commit or
the next read. The few that return something are conditional writes, and go at once. A step that can say what it expects
to find needs no read under the lock, and is one round trip that others share.
"""

import time
from collections.abc import Collection
from dataclasses import astuple, dataclass, field, replace

import orjson

from threadesk.adapters.database import Query, Row, Transaction
from threadesk.adapters.jobs.periodic import MINUTE
from threadesk.bot.model.content import Answer
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.events import (
    Decided,
    Delegated,
    Event,
    Notice,
    Progress,
    Requested,
    ToolUsed,
    Usage,
    event_to_json,
)
from threadesk.bot.model.records import Conversation, OwedNotice, Prompt, QueuedReply, Run, Schedule, Thread
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.model.secrets import Secrets
from threadesk.bot.store.pending import NewEntry, PendingWrites
from threadesk.bot.store.queries import Queries
from threadesk.bot.store.rows import SCHEDULES, Record, encode
from threadesk.config.bot import BotConfig

_IN_SAME_MINUTE = f"abs(excluded.since - tallies.since) < {MINUTE}"
_TRACES = (
    "SELECT 1 FROM inputs WHERE key = ? UNION ALL SELECT 1 FROM threads WHERE id = ?"
    " UNION ALL SELECT 1 FROM threads WHERE channel = ? AND root = ? AND id <> channel || ':' || root"
)
# All that applying an agent's update looks at, and that another step can change.
_RUN_IS_AS_KNOWN = """
    SELECT 1 FROM runs WHERE id = ? AND state || '' = 'working' AND CASE WHEN delivery = 'done' THEN 1 ELSE 0 END = ?
        AND coalesce(prompt_id, '') = ? AND coalesce(task_id, '') = ? AND coalesce(context_id, '') = ? AND masks = ?
        AND NOT EXISTS (SELECT 1 FROM queued_replies WHERE run_id = ?)
"""
_READ_TALLY = "SELECT since, requests, open_at_most FROM tallies WHERE subject = ?"
_TALLY = f"""
    INSERT INTO tallies (subject, since, requests, open_at_most) VALUES (?, ?, 1, ?)
    ON CONFLICT (subject) DO UPDATE SET
        since = CASE WHEN {_IN_SAME_MINUTE} THEN tallies.since ELSE excluded.since END,
        requests = CASE WHEN {_IN_SAME_MINUTE} THEN tallies.requests + 1 ELSE 1 END,
        open_at_most = tallies.open_at_most + excluded.open_at_most
    RETURNING since, requests, open_at_most
"""


@dataclass
class FollowUps:
    """The work that a step calls for, once it is committed. Runs and threads stand with their consoles' names."""

    runs_to_drive: set[tuple[str, str]] = field(default_factory=set)
    threads_to_flush: set[tuple[str, str]] = field(default_factory=set)
    threads_to_flush_soon: set[tuple[str, str]] = field(default_factory=set)
    alarms: list[float] = field(default_factory=list)
    new_runs: list[Run] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Tally:
    """What one subject has done in its current minute."""

    since: float
    requests: int
    open_at_most: int  # its open runs; it only rises, so that ending a run costs nothing


class UnitOfWork(Queries):
    def __init__(
        self, transaction: Transaction, config: BotConfig, secrets: Secrets, direct_consoles: Collection[str]
    ) -> None:
        super().__init__(self._read, config)
        self._transaction = transaction
        self._pending = PendingWrites()
        self._direct_consoles = direct_consoles
        self.secrets = secrets
        self.now = time.time()
        self.follow_ups = FollowUps()
        self._awaits_lock = False
        self._read_ahead: dict[tuple[str, str], Query] = {}  # by table and key
        self._empty_queues: set[str] = set()  # by run

    def is_shown_at_once(self, run: Run) -> bool:
        """Whether the run's console reads the timeline itself, and so needs no post."""
        return run.console in self._direct_consoles

    # Loading what a step is about. All that happens in one thread happens in turn, on whichever replica.

    async def lock(self, key: str) -> None:
        """Shuts out every other step that locks this key."""
        self._awaits_lock |= await self._transaction.lock(key)

    async def lock_conversation(self, place: Place, user: str, input_key: str = "") -> Conversation:
        """Where a person stands in a thread, which may be yet to be made. `input_key` is of their message there.

        For a message that opens its thread, the step raises Stale if another has made that meanwhile.
        """
        if place.root is None:
            return Conversation()
        if input_key == place.thread_id and await self._is_unheard_of(place, user):
            await self.lock(place.thread_id)
            self._transaction.require(f"SELECT 1 WHERE NOT EXISTS ({_TRACES})", *_traces_of(place))
            return Conversation()
        await self.lock(place.thread_id)
        if input_key:
            defer = self._transaction.defer
            self._read_ahead["inputs", input_key] = defer("SELECT 1 FROM inputs WHERE key = ?", input_key)
            self._read_ahead["tallies", user] = defer(_READ_TALLY, user)
        thread = await self.thread_at(place)
        if thread is None:
            return Conversation()
        await self.lock(thread.id)
        run = await self.latest_run(thread.id, user)
        prompt = await self.prompt(run.prompt_id) if run and run.state == "waiting" else None
        return Conversation(thread, run, prompt)

    async def _is_unheard_of(self, place: Place, user: str) -> bool:
        """Whether neither a thread nor its first message is known."""
        traces = Query(_TRACES, _traces_of(place))
        tally = Query(_READ_TALLY, (user,))
        await self._transaction.peek([traces, tally])
        if not traces.rows:
            self._read_ahead["inputs", place.thread_id] = traces
            self._read_ahead["tallies", user] = tally
        return not traces.rows

    async def lock_run(self, run: Run) -> Run:
        """The run as it stands now."""
        await self.lock(run.thread_id)
        return await self.run(run.id)

    async def lock_run_as_known(self, run: Run) -> Run:
        """A copy of a working run, without a read. The step raises Stale if the run has moved on, or has a queue."""
        await self.lock(run.thread_id)
        known = (run.prompt_id or "", run.task_id or "", run.context_id or "", run.masks)
        self._transaction.require(_RUN_IS_AS_KNOWN, run.id, int(run.delivery == "done"), *known, run.id)
        self._empty_queues.add(run.id)
        return replace(run)

    async def lock_prompt(self, run: Run, prompt: Prompt) -> tuple[Run, Prompt]:
        """A prompt and its run as they stand now."""
        await self.lock(run.thread_id)
        return await self.prompt_with_run(prompt.id) or (run, prompt)

    async def queued_replies(self, run_id: str) -> list[QueuedReply]:
        return [] if run_id in self._empty_queues else await super().queued_replies(run_id)

    def tally_as_read(self, person: str) -> Tally | None:
        """The person's tally, if it was read along. Steps that run beside this one may be adding to it."""
        ahead = self._read_ahead.get(("tallies", person))
        return Tally(**ahead.rows[0]) if ahead and ahead.rows else None

    async def latest_stop(self, thread_id: str, user: str) -> float | None:
        """When a person last typed a stop in a thread, by its console's clock."""
        rows = await self._read("SELECT at FROM inputs WHERE key = ?", _stop_key(thread_id, user))
        return rows[0]["at"] if rows else None

    # Writes that are noted

    def add(self, record: Thread | Run | Prompt) -> None:
        self._pending.add(record)
        if isinstance(record, Run):
            self.follow_ups.new_runs.append(record)
            if record.due:
                self.follow_ups.alarms.append(record.due)

    def update(self, record: Record, **values: object) -> None:
        """Changes the record, here and in the store."""
        for name, value in values.items():
            setattr(record, name, value)
        self._pending.change(record, values)
        due = values.get("due")
        if isinstance(due, float):
            self.follow_ups.alarms.append(due)

    def append(self, run: Run, event: Event, *, once: str | None = None) -> None:
        """Adds a row to the run's timeline, unless the run has a row with the key `once`."""
        data = event_to_json(event)
        if run.masks:
            data = self.secrets.masked_event(run, data)
        self._pending.append(run.thread_id, NewEntry(run.id, once, self.now, event.kind, orjson.dumps(data).decode()))
        self._transaction.notify(run.thread_id)
        if _can_wait(event):
            self.follow_ups.threads_to_flush_soon.add((run.console, run.thread_id))
        elif not isinstance(event, Requested) or run.state == "held":  # people see their own messages
            self.follow_ups.threads_to_flush.add((run.console, run.thread_id))

    def notice(self, run: Run, say: str, *, once: str | None = None, text: str = "", **values: object) -> None:
        """Tells the thread one of the catalogue's sentences."""
        self.append(run, Notice(say, values, text), once=once)

    def tell_refusal(self, run: Run, refusal: Refusal, once: str | None = None) -> None:
        """Tells the thread of a refusal that has nobody to be returned to."""
        self.append(run, Notice(refusal.say, refusal.values), once=once)

    def enqueue(self, run: Run, reply: QueuedReply) -> None:
        """Makes a reply wait for a run, in place of any other run."""
        self._empty_queues.discard(run.id)
        self._pending.execute(
            "INSERT INTO queued_replies (key, run_id, at, request) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (key) DO UPDATE SET run_id = excluded.run_id",
            *(reply.key, run.id, reply.at, reply.request.model_dump_json()),
        )
        self.move_files(reply.request, run)

    def dequeue(self, reply: QueuedReply) -> None:
        self._pending.execute("DELETE FROM queued_replies WHERE key = ?", reply.key)

    def note_stop(self, thread_id: str, user: str, typed_at: float) -> None:
        """Keeps the time of a person's latest stop in a thread, for as long as a message can be redelivered."""
        self._pending.execute(
            "INSERT INTO inputs (key, at) VALUES (?, ?)"
            " ON CONFLICT (key) DO UPDATE SET at = excluded.at WHERE excluded.at > inputs.at",
            *(_stop_key(thread_id, user), typed_at),
        )

    def owe_notice(self, notice: OwedNotice) -> None:
        self._pending.execute(
            "INSERT INTO owed_notices (key, person, channel, root, text, at) VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT DO NOTHING",
            *(*astuple(notice), self.now),
        )

    def forget_notice(self, notice: OwedNotice) -> None:
        self._pending.execute("DELETE FROM owed_notices WHERE key = ?", notice.key)

    def save_file(self, run: Run, file_id: str, content: bytes) -> None:
        self._pending.execute("INSERT INTO files (id, run_id, content) VALUES (?, ?, ?)", file_id, run.id, content)

    def move_files(self, request: Request, run: Run) -> None:
        """Gives a message's stored files to the run that now has the message, to be pruned and erased with it."""
        for file in request.files:
            self._pending.execute("UPDATE files SET run_id = ? WHERE id = ?", run.id, file.id)

    def add_spending(self, day: str, scope: str, subject: str, usage: Usage) -> None:
        self._pending.execute(
            "INSERT INTO usage (day, scope, subject, calls, tokens, cost) VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (day, scope, subject) DO UPDATE SET calls = usage.calls + excluded.calls,"
            " tokens = usage.tokens + excluded.tokens, cost = usage.cost + excluded.cost",
            *(day, scope, subject, usage.calls, usage.tokens, usage.cost),
        )

    def forget_context(self, run: Run) -> None:
        """Takes its context from a run, and from any request that waits to be sent in that context."""
        self._pending.execute(
            "UPDATE runs SET context_id = NULL WHERE thread_id = ? AND context_id = ? AND task_id IS NULL",
            *(run.thread_id, run.context_id),
        )
        self.update(run, context_id=None)

    def count_new_run(self, person: str) -> None:
        """Like `tally`, where the result is not needed."""
        self._pending.execute(_TALLY, person, self.now, 1)

    def drive(self, run: Run) -> None:
        """Has the run's job started after the commit."""
        self.follow_ups.runs_to_drive.add((run.console, run.id))

    def interrupt(self, run: Run) -> None:
        """Makes a job that waits on the run's agent look at the run again."""
        self._transaction.notify(run.id)

    # Conditional writes

    async def append_once(self, run: Run, event: Event, key: str) -> bool:
        """Like `append`, and says whether the row is new."""
        self.defer_writes()
        self.append(run, event, once=key)
        row = self.defer_writes()[-1]
        await self._transaction.send()
        return bool(row.changed)

    async def claim_input(self, key: str) -> bool:
        """Stores an input's natural key. False for a redelivery."""
        insert = "INSERT INTO inputs (key, at) VALUES (?, ?)"
        ahead = self._read_ahead.pop(("inputs", key), None)
        if ahead is None:
            return bool(await self._write(f"{insert} ON CONFLICT DO NOTHING", key, self.now))
        if not ahead.rows:
            self._pending.execute(insert, key, self.now)  # a rival without the thread's lock makes this step fail
        return not ahead.rows

    async def claim_owed_notices(self, before: float) -> list[OwedNotice]:
        """The notices last tried before a time. Each goes to one replica, and counts as tried now."""
        sql = "UPDATE owed_notices SET at = ? WHERE at < ? RETURNING key, person, channel, root, text"
        return [OwedNotice(**row) for row in await self._read(sql, self.now, before)]

    async def decide(self, prompt: Prompt, user: str, answer: Answer, signers: tuple[str, ...], *, final: bool) -> bool:
        """Stores a decision, if the prompt is still open, before its deadline and just as it was read."""
        values: dict[str, object] = {
            "state": "decided" if final else "open",
            "signers": signers,
            "answer": answer,
            "decided_by": user,
            "decided_at": self.now,
        }
        won = await self._write(
            "UPDATE prompts SET state = ?, signers = ?, answer = ?, decided_by = ?, decided_at = ?"
            " WHERE id = ? AND state = 'open' AND deadline > ? AND hash = ? AND signers = ?",
            *encode([*values.values(), prompt.id, self.now, prompt.hash, prompt.signers]),
        )
        if won:
            for name, value in values.items():
                setattr(prompt, name, value)
        return bool(won)

    async def tally(self, subject: str, *, opens_run: bool = False) -> Tally:
        """Counts one more request of a subject. Its row stays locked until the commit, on every replica."""
        [row] = await self._transaction.all(_TALLY, subject, self.now, int(opens_run))
        return Tally(**row)

    async def recount_open_runs(self, person: str) -> int:
        """Sets a person's `open_at_most` right, and returns it."""
        [row] = await self._read(
            "UPDATE tallies SET open_at_most = (SELECT count(*) FROM runs WHERE ended IS NULL AND requester = ?)"
            " WHERE subject = ? RETURNING open_at_most",
            *(person, person),
        )
        return int(row["open_at_most"])

    async def add_schedule(self, schedule: Schedule) -> bool:
        """False when its id is taken."""
        sql, parameters = SCHEDULES.insert(schedule)
        self.follow_ups.alarms.append(schedule.due)
        return bool(await self._write(sql, *parameters))

    async def remove_schedule(self, schedule_id: str, owner: str) -> Schedule | None:
        sql = f"DELETE FROM schedules WHERE id = ? AND owner = ? RETURNING {SCHEDULES.columns}"
        rows = await self._read(sql, schedule_id, owner)
        return SCHEDULES.decode(rows[0]) if rows else None

    async def claim_firing(self, schedule: Schedule, next_due: float, refusal: Refusal | None) -> Schedule | None:
        """Moves a schedule's due time on. Of all who try for one due time, one gets the schedule back."""
        sql = f"UPDATE schedules SET due = ?, refusal = ? WHERE id = ? AND due = ? RETURNING {SCHEDULES.columns}"
        rows = await self._read(sql, *encode([next_due, refusal, schedule.id, schedule.due]))
        return SCHEDULES.decode(rows[0]) if rows else None

    def defer_writes(self) -> list[Query]:
        """Hands the writes noted so far to the transaction."""
        if not self._pending:
            return []
        statements = self._pending.statements()
        self._pending = PendingWrites()
        return [self._transaction.defer(sql, *parameters) for sql, parameters in statements]

    async def _read(self, sql: str, *parameters: object) -> list[Row]:
        self.defer_writes()
        rows = await self._transaction.all(sql, *parameters)
        if self._awaits_lock:  # it may have taken a while
            self._awaits_lock = False
            self.now = time.time()
        return rows

    async def _write(self, sql: str, *parameters: object) -> int:
        self.defer_writes()
        return await self._transaction.run(sql, *parameters)


def _traces_of(place: Place) -> tuple[object, ...]:
    return place.thread_id, place.thread_id, place.channel, place.root


def _stop_key(thread_id: str, user: str) -> str:
    return f"stop:{thread_id}:{user}"


def _can_wait(event: Event) -> bool:
    """Whether a row should wait a moment for what follows it, which often makes its post needless."""
    return isinstance(event, Progress | Usage | Delegated | ToolUsed) or (isinstance(event, Decided) and event.final)
