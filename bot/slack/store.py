"""What the Slack console stores: each thread's cursor, its messages, its status, and the edits and copies it owes."""

import json
import time
from dataclasses import astuple, dataclass

from threadesk.adapters.database import Database
from threadesk.adapters.jobs.local import Job, Jobs
from threadesk.bot.model import events
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.present.steps import STEP_KINDS

CONSOLE = "slack"
CARD = "card"  # the name of a copy's main part
_STEP_ROWS = 100  # enough for the few steps that are shown, even when a tool is called again and again
_UPLOAD = "upload:"
_BEHIND = f"threads WHERE flushed < head AND console = '{CONSOLE}'"
# A run that has paused or stalled since an outage is no longer in it, even when it works again.
_OUTAGE_AND_ITS_ENDS = (events.Outage.kind, events.Recovered.kind, events.Prompted.kind, events.Trouble.kind)


class SlackStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.copies = CopyStore(database)

    # The cursor, and parking

    async def save_cursor(
        self, thread: Thread, flushed: int, *, step: int = 0, fallback: int = 0, unsure: bool = False
    ) -> None:
        """Notes how far a thread has been posted. One that has moved on is no longer parked."""
        thread.flushed = flushed
        thread.step = step
        thread.fallback = fallback
        thread.unsure = unsure
        if not unsure:
            thread.parked = None
        await self._database.write(
            "UPDATE threads SET flushed = ?, step = ?, fallback = ?, unsure = ?, parked = ? WHERE id = ?",
            *(flushed, step, fallback, int(unsure), thread.parked, thread.id),
        )

    async def check_lease(self) -> None:
        """Raises on a replica that has lost the job that it is running."""
        async with self._database.transaction():
            pass

    async def unflushed_threads(self) -> list[str]:
        """The threads with rows to post, or with a message that has yet to catch up with one."""
        rows = await self._database.all(
            f"SELECT id FROM {_BEHIND} AND parked IS NULL UNION SELECT thread_id FROM slack_deferred_edits"
            " WHERE (SELECT parked FROM threads WHERE id = thread_id) IS NULL"
        )
        return [row["id"] for row in rows]

    async def park(self, thread: Thread, cause: str, retry_at: float) -> None:
        thread.parked = cause
        thread.retry_at = retry_at
        sql = "UPDATE threads SET parked = ?, retry_at = ?, unsure = ? WHERE id = ?"
        await self._database.write(sql, cause, retry_at, int(thread.unsure), thread.id)

    async def retry_now(self, thread: Thread) -> None:
        await self._database.write("UPDATE threads SET retry_at = NULL WHERE id = ?", thread.id)

    async def parked_threads_due(self, now: float) -> list[str]:
        sql = f"SELECT id FROM {_BEHIND} AND parked IS NOT NULL AND coalesce(retry_at, 0) <= ?"
        return [row["id"] for row in await self._database.all(sql, now)]

    # Messages that a later row replaces or removes. Each stands in a slot of its thread.

    async def message_in(self, thread_id: str, slot: str) -> str | None:
        """The ts of the message in a slot."""
        row = await self._database.one(
            "SELECT ts FROM slack_messages WHERE thread_id = ? AND slot = ?", thread_id, slot
        )
        return row["ts"] if row else None

    async def keep_message(self, thread_id: str, slot: str, ts: str | None, *, transient: bool) -> None:
        """A transient message is deleted when its run stops working. Without a ts, one may be about to appear."""
        await self._database.write(
            "INSERT INTO slack_messages (thread_id, slot, ts, transient) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (thread_id, slot) DO UPDATE SET ts = excluded.ts, transient = excluded.transient",
            *(thread_id, slot, ts, int(transient)),
        )

    async def forget_message(self, thread_id: str, slot: str, ts: str | None) -> None:
        """Empties a slot, unless another message has taken it meanwhile."""
        sql = "DELETE FROM slack_messages WHERE thread_id = ? AND slot = ? AND coalesce(ts, '') = ?"
        await self._database.write(sql, thread_id, slot, ts or "")

    async def transient_messages(self, thread_id: str) -> dict[str, str | None]:
        """Each one's ts, by slot."""
        sql = "SELECT slot, ts FROM slack_messages WHERE thread_id = ? AND transient = 1"
        return {row["slot"]: row["ts"] for row in await self._database.all(sql, thread_id)}

    async def has_upload(self, thread_id: str, title: str) -> bool:
        sql = "SELECT 1 FROM slack_messages WHERE thread_id = ? AND slot = ?"
        return bool(await self._database.one(sql, thread_id, f"{_UPLOAD}{title}"))

    async def keep_upload(self, thread_id: str, title: str) -> None:
        """Slack gives no ts for an upload, so its slot stays without one."""
        await self.keep_message(thread_id, f"{_UPLOAD}{title}", None, transient=False)

    async def standing_outage(self, thread_id: str, run_id: str) -> int | None:
        """The number of the row that reports a run's outage, unless that is over."""
        row = await self._database.one(
            f"SELECT seq, kind FROM timeline WHERE thread_id = ? AND run_id = ? AND kind IN {_OUTAGE_AND_ITS_ENDS}"
            " ORDER BY seq DESC LIMIT 1",
            *(thread_id, run_id),
        )
        return row["seq"] if row and row["kind"] == events.Outage.kind else None

    async def steps_before(self, run: Run, seq: int) -> list[events.Entry]:
        """The latest of a run's rows that are steps, oldest first. Earlier runs in the thread are not searched."""
        of_run = "timeline WHERE thread_id = ? AND run_id = ?"
        first = f"SELECT seq FROM {of_run} AND kind = 'request' ORDER BY seq DESC LIMIT 1"
        rows = await self._database.all(
            f"SELECT seq, at, kind, data FROM {of_run} AND seq < ? AND seq > coalesce(({first}), 0)"
            f" AND kind IN {STEP_KINDS} ORDER BY seq DESC LIMIT {_STEP_ROWS}",
            *(run.thread_id, run.id, seq, run.thread_id, run.id),
        )
        entries = []
        for row in reversed(rows):
            event = events.event_from_json(row["kind"], json.loads(row["data"]))
            entries.append(events.Entry(run.thread_id, row["seq"], run.id, row["at"], event))
        return entries

    # A session's status, unless it is "active". The row says "processing" from before the call that sets that, and
    # "suspended" only once Slack has taken it.

    async def status(self, thread_id: str) -> str | None:
        row = await self._database.one("SELECT status FROM slack_statuses WHERE thread_id = ?", thread_id)
        return row["status"] if row else None

    async def keep_status(self, thread_id: str, status: str) -> None:
        await self._database.write(
            "INSERT INTO slack_statuses (thread_id, status) VALUES (?, ?)"
            " ON CONFLICT (thread_id) DO UPDATE SET status = excluded.status",
            *(thread_id, status),
        )

    async def forget_status(self, thread_id: str) -> None:
        await self._database.write("DELETE FROM slack_statuses WHERE thread_id = ?", thread_id)

    async def shows_work(self, thread_id: str) -> bool:
        """Whether a thread has a status or a transient message."""
        sql = (
            "SELECT 1 FROM slack_statuses WHERE thread_id = ?"
            " UNION ALL SELECT 1 FROM slack_messages WHERE thread_id = ? AND transient = 1"
        )
        return bool(await self._database.all(sql, thread_id, thread_id))

    async def threads_showing_work(self) -> list[str]:
        sql = "SELECT thread_id FROM slack_statuses UNION SELECT thread_id FROM slack_messages WHERE transient = 1"
        return [row["thread_id"] for row in await self._database.all(sql)]

    # Edits that the cursor has passed, because Slack had no room for them

    async def defer_edit(self, thread_id: str, slot: str, seq: int) -> None:
        await self._database.write(
            "INSERT INTO slack_deferred_edits (thread_id, slot, seq) VALUES (?, ?, ?)"
            " ON CONFLICT (thread_id, slot) DO UPDATE SET seq = excluded.seq",
            *(thread_id, slot, seq),
        )

    async def deferred_edits(self, thread_id: str) -> dict[str, int]:
        """The row that each slot has yet to show."""
        rows = await self._database.all("SELECT slot, seq FROM slack_deferred_edits WHERE thread_id = ?", thread_id)
        return {row["slot"]: row["seq"] for row in rows}

    async def forget_deferred_edit(self, thread_id: str, slot: str) -> None:
        await self._database.write("DELETE FROM slack_deferred_edits WHERE thread_id = ? AND slot = ?", thread_id, slot)


@dataclass(slots=True)
class Part:
    """One piece of a copy: the card, a file or a reminder. `step`, `fallback` and `unsure` are as in a Thread."""

    prompt_id: str
    recipient: str  # a person or a channel
    name: str
    channel: str
    ts: str | None = None
    step: int = 0
    fallback: int = 0
    unsure: bool = False
    shown: str = ""  # the digest of what it shows; empty until it is delivered


class CopyStore:
    """Which prompts' copies are behind, and how far each part of each copy has got."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def jobs(self, job: Job) -> Jobs:
        """At most one runs per prompt, among all replicas."""
        return self._database.jobs("copy", job, self.due_prompts)

    # Prompts whose copies have yet to catch up with a row of the timeline

    async def owe(self, prompt_id: str, seq: int) -> None:
        await self._database.write(
            "INSERT INTO slack_owed_copies (prompt_id, seq, retry_at) VALUES (?, ?, 0) ON CONFLICT (prompt_id)"
            " DO UPDATE SET seq = excluded.seq, retry_at = 0 WHERE excluded.seq > slack_owed_copies.seq",
            *(prompt_id, seq),
        )

    async def owed_row(self, prompt_id: str) -> int | None:
        row = await self._database.one("SELECT seq FROM slack_owed_copies WHERE prompt_id = ?", prompt_id)
        return row["seq"] if row else None

    async def settle(self, prompt_id: str, seq: int) -> None:
        """Notes that the copies have caught up, unless a later row has come meanwhile."""
        await self._database.write("DELETE FROM slack_owed_copies WHERE prompt_id = ? AND seq = ?", prompt_id, seq)

    async def postpone(self, prompt_id: str, seq: int, until: float) -> None:
        sql = "UPDATE slack_owed_copies SET retry_at = ? WHERE prompt_id = ? AND seq = ?"
        await self._database.write(sql, until, prompt_id, seq)

    async def due_prompts(self) -> list[str]:
        rows = await self._database.all("SELECT prompt_id FROM slack_owed_copies WHERE retry_at <= ?", time.time())
        return [row["prompt_id"] for row in rows]

    # Parts

    async def cards(self, prompt_id: str) -> list[Part]:
        """The copies of a card that stand, or may."""
        return await self._parts("prompt_id = ? AND name = ?", prompt_id, CARD)

    async def part(self, prompt_id: str, recipient: str, name: str) -> Part | None:
        found = await self._parts("prompt_id = ? AND recipient = ? AND name = ?", prompt_id, recipient, name)
        return found[0] if found else None

    async def is_card(self, channel: str, ts: str) -> bool:
        """Whether a message is the copy of a card that has yet to show its outcome."""
        return bool(await self._parts("ts = ? AND channel = ? AND name = ?", ts, channel, CARD))

    async def save(self, part: Part) -> None:
        await self._database.write(
            "INSERT INTO slack_copy_parts (prompt_id, recipient, name, channel, ts, step, fallback, unsure, shown)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (prompt_id, recipient, name) DO UPDATE SET"
            " ts = excluded.ts, step = excluded.step, fallback = excluded.fallback, unsure = excluded.unsure,"
            " shown = excluded.shown",
            *(int(value) if isinstance(value, bool) else value for value in astuple(part)),
        )

    async def forget(self, prompt_id: str) -> None:
        await self._database.write("DELETE FROM slack_copy_parts WHERE prompt_id = ?", prompt_id)

    async def _parts(self, where: str, *parameters: object) -> list[Part]:
        columns = "prompt_id, recipient, name, channel, ts, step, fallback, unsure, shown"
        rows = await self._database.all(f"SELECT {columns} FROM slack_copy_parts WHERE {where}", *parameters)
        return [Part(**{**row, "unsure": bool(row["unsure"])}) for row in rows]
