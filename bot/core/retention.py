"""Removes what old runs leave behind, and nothing that the audit trail reads."""

import json
import time

from threadesk.adapters.database import Database, Transaction
from threadesk.adapters.jobs.periodic import DAY, give_way
from threadesk.bot.core import audit, budget
from threadesk.bot.core.records import LOCAL, Request, Run

BATCH = 200
REDELIVERY = 2 * DAY  # an input's key must outlive Slack's retries, however short the retention

_KEPT = (*audit.KINDS, "usage")  # without its figures, a run would be shown as having cost nothing
# A pruned run has forgotten its task, and has '' for the id. The index runs_unpruned has this very condition.
_UNPRUNED = "coalesce(r.task_id, r.id) <> ''"
# The local console reads the timeline itself, so nothing is ever flushed to it.
_DONE_WITH = (
    f"runs r JOIN threads t ON t.id = r.thread_id WHERE r.ended IS NOT NULL AND {_UNPRUNED} AND r.cancel_owed = 0"
    f" AND (t.console = '{LOCAL}' OR (t.flushed >= t.head AND t.parked IS NULL))"
)


def is_pruned(run: Run) -> bool:
    return run.task_id == ""


async def prune(database: Database, days: float) -> None:
    """Any number of replicas may do this at once."""
    now = time.time()
    cutoff, since = now - days * DAY, 0.0
    old = f"SELECT r.id, r.thread_id, r.ended FROM {_DONE_WITH} AND r.ended BETWEEN ? AND ? ORDER BY r.ended LIMIT ?"
    while runs := await database.all(old, since, cutoff, BATCH):
        for run in runs:
            async with database.transaction() as sql:
                await _prune_run(sql, run["id"], run["thread_id"])
            await give_way()
        since = runs[-1]["ended"]  # those that must stay are passed over once, not in every batch
    await _delete(database, "inputs", "key", "at < ? AND queued_for IS NULL", min(cutoff, now - REDELIVERY))
    await _delete(database, "links", "digest", "expires < ?", now)
    await _delete(database, "usage", "day, scope, subject", "day < ?", budget.day(max(cutoff, 0)))


async def _delete(database: Database, table: str, key: str, where: str, bound: object) -> None:
    delete = f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {where} LIMIT ?)"
    while True:
        async with database.transaction() as sql:
            await sql.lock("retention")
            if await sql.run(delete, bound, BATCH) < BATCH:
                return
        await give_way()


async def _prune_run(sql: Transaction, run_id: str, thread_id: str) -> None:
    await sql.lock(thread_id)
    if not (run := await sql.one(f"SELECT r.request FROM {_DONE_WITH} AND r.id = ?", run_id)):
        return  # another replica was first, or the thread has come to life
    request = Request.model_validate_json(run["request"])
    audited = Request(user=request.user, text=request.text, via=request.via).model_dump_json()
    await sql.run(
        "UPDATE runs SET request = ?, task_id = '', context_id = NULL, masks = '' WHERE id = ?", audited, run_id
    )
    await sql.run("UPDATE prompts SET reply = NULL, typed_early = NULL WHERE run_id = ?", run_id)
    await sql.run("DELETE FROM files WHERE run_id = ?", run_id)
    await _thin_timeline(sql, run_id, thread_id)
    # A live slot stands for something that the console has yet to take down.
    await sql.run(
        "DELETE FROM posts WHERE thread_id = ? AND slot NOT LIKE 'live:%'"
        f" AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.thread_id = ? AND {_UNPRUNED})",
        *(thread_id, thread_id),
    )


async def _thin_timeline(sql: Transaction, run_id: str, thread_id: str) -> None:
    rows, own = "thread_id = ? AND run_id = ?", (thread_id, run_id)
    for verdict in await sql.all(f"SELECT seq, data FROM timeline WHERE {rows} AND kind = 'verdict'", *own):
        data = json.dumps(json.loads(verdict["data"]) | {"code": ""}, ensure_ascii=False)
        await sql.run("UPDATE timeline SET data = ? WHERE thread_id = ? AND seq = ?", data, thread_id, verdict["seq"])
    if gone := await sql.all(f"DELETE FROM timeline WHERE {rows} AND kind NOT IN {_KEPT} RETURNING seq, at", *own):
        # It takes a freed number, behind the outbox's cursor, so it is never posted.
        last = max(gone, key=lambda row: row["seq"])
        await sql.run(
            "INSERT INTO timeline (thread_id, run_id, seq, at, kind, data) VALUES (?, ?, ?, ?, 'notice', ?)",
            *(*own, last["seq"], last["at"], json.dumps({"say": "retention.pruned"})),
        )
