"""What the Slack console stores: each thread's cursor, its messages, its status and the edits that it owes."""

from threadesk.adapters.database import Database
from threadesk.bot.model import events
from threadesk.bot.model.records import Thread

CONSOLE = "slack"
_UPLOAD = "upload:"
_BEHIND = f"threads WHERE flushed < head AND console = '{CONSOLE}'"
# A run that has paused or stalled since an outage is no longer in it, even when it works again.
_OUTAGE_AND_ITS_ENDS = (events.Outage.kind, events.Recovered.kind, events.Prompted.kind, events.Trouble.kind)


class SlackStore:
    def __init__(self, database: Database) -> None:
        self._database = database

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

    # The "processing" status. Its row is written before the call that sets it.

    async def has_status(self, thread_id: str) -> bool:
        return bool(await self._database.one("SELECT 1 FROM slack_statuses WHERE thread_id = ?", thread_id))

    async def keep_status(self, thread_id: str) -> None:
        await self._database.write(
            "INSERT INTO slack_statuses (thread_id) VALUES (?) ON CONFLICT DO NOTHING", thread_id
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
