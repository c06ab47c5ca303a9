"""Removes what old runs leave behind: first all but their audit trail, and in the end that too.

Pruning keeps who asked what and where, the prompts with their hashes, the verdicts' text, how the run ended and what it
cost, as well as threads, schedules and queued replies. The keys of handled messages stay at least 2 days, since Slack
may redeliver. A run stays whole while it is open or stalled, while its cancel has yet to reach the agent, and while its
thread has rows to post. Each process prunes a minute after its start and then hourly.
"""

import json
import time
from collections.abc import Collection

from threadesk.adapters.database import Database, Transaction
from threadesk.adapters.jobs.periodic import DAY, give_way
from threadesk.bot.model.days import day_of
from threadesk.bot.model.events import Notice, Usage, event_to_json
from threadesk.bot.model.requests import Request
from threadesk.bot.store import audit

BATCH = 200
REDELIVERY = 2 * DAY  # an input's key must outlive Slack's retries, however short the retention

_KEPT_KINDS = (*audit.KINDS, Usage.kind)  # without its figures, a run would be shown as having cost nothing


async def prune(database: Database, days: float, direct_consoles: Collection[str]) -> None:
    """Prunes the runs that ended more than `days` ago. Any number of replicas may do this at once."""
    now = time.time()
    cutoff = now - days * DAY
    prunable = _settled_runs(direct_consoles, pruned=False)
    find = f"SELECT r.id, r.thread_id, r.ended FROM {prunable} AND r.ended BETWEEN ? AND ? ORDER BY r.ended LIMIT ?"
    since = 0.0
    while runs := await database.all(find, since, cutoff, BATCH):
        for run in runs:
            async with database.transaction() as transaction:
                await _prune_run(transaction, prunable, run["id"], run["thread_id"])
            await give_way()
        since = runs[-1]["ended"]  # those that must stay are passed over once, not in every batch
    await _delete(database, "inputs", "key", "at < ?", min(cutoff, now - REDELIVERY))
    await _delete(database, "owed_notices", "key", "at < ?", cutoff)
    await _delete(database, "links", "digest", "expires < ?", now)
    await _delete(database, "usage", "day, scope, subject", "day < ?", day_of(max(cutoff, 0)))


async def expire_audit(database: Database, days: float, direct_consoles: Collection[str]) -> None:
    """Deletes the runs that ended more than `days` ago, with their audit trail."""
    await prune(database, days, direct_consoles)
    cutoff = time.time() - days * DAY
    pruned = _settled_runs(direct_consoles, pruned=True)
    find = f"SELECT r.id, r.thread_id FROM {pruned} AND r.ended < ? ORDER BY r.ended LIMIT ?"
    while runs := await database.all(find, cutoff, BATCH):
        for run in runs:
            async with database.transaction() as transaction:
                await _delete_run(transaction, run["id"], run["thread_id"])
            await give_way()
    await _delete(database, "erasures", "at, run_id", "at < ?", cutoff)


async def _delete_run(transaction: Transaction, run_id: str, thread_id: str) -> None:
    """The thread's row stays: it holds no words, and its numbers must not start over."""
    await transaction.lock(thread_id)
    await transaction.run("DELETE FROM timeline WHERE thread_id = ? AND run_id = ?", thread_id, run_id)
    await transaction.run("DELETE FROM prompts WHERE run_id = ?", run_id)
    await transaction.run("DELETE FROM queued_replies WHERE run_id = ?", run_id)
    await transaction.run("DELETE FROM runs WHERE id = ?", run_id)
    await _forget_messages(transaction, thread_id)


def _settled_runs(direct_consoles: Collection[str], *, pruned: bool) -> str:
    """The runs that nothing is left to do for. The indexes runs_unpruned and runs_pruned have the first conditions."""
    names = ", ".join(f"'{name}'" for name in direct_consoles) or "''"
    return (
        f"runs r JOIN threads t ON t.id = r.thread_id WHERE r.ended IS NOT NULL AND r.pruned = {int(pruned)}"
        f" AND r.cancel_owed = 0 AND (t.console IN ({names}) OR (t.flushed >= t.head AND t.parked IS NULL))"
    )


async def _delete(database: Database, table: str, key: str, where: str, bound: object) -> None:
    """Deletes in batches, so that other work gets its turn."""
    sql = f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {where} LIMIT ?)"
    while await database.write(sql, bound, BATCH, lock="retention") == BATCH:
        await give_way()


async def _prune_run(transaction: Transaction, prunable: str, run_id: str, thread_id: str) -> None:
    await transaction.lock(thread_id)
    row = await transaction.one(f"SELECT r.request FROM {prunable} AND r.id = ?", run_id)
    if row is None:
        return  # another replica was first, or the thread has come to life
    request = Request.model_validate_json(row["request"])
    audited = Request(user=request.user, text=request.text, via=request.via)
    await transaction.run(
        "UPDATE runs SET request = ?, pruned = 1, task_id = NULL, context_id = NULL, masks = '' WHERE id = ?",
        *(audited.model_dump_json(), run_id),
    )
    await transaction.run("UPDATE prompts SET reply = NULL, typed_early = NULL WHERE run_id = ?", run_id)
    await transaction.run("DELETE FROM files WHERE run_id = ?", run_id)
    await _drop_judged_code(transaction, run_id, thread_id)
    await _thin_timeline(transaction, run_id, thread_id)
    await _forget_messages(transaction, thread_id)


async def _forget_messages(transaction: Transaction, thread_id: str) -> None:
    """Forgets which Slack message is which card, once the thread has no run left that could change one."""
    # A transient message is one that Slack has yet to be told to delete.
    await transaction.run(
        "DELETE FROM slack_messages WHERE thread_id = ? AND transient = 0"
        " AND NOT EXISTS (SELECT 1 FROM runs WHERE thread_id = ? AND pruned = 0)",
        *(thread_id, thread_id),
    )


async def _drop_judged_code(transaction: Transaction, run_id: str, thread_id: str) -> None:
    find = "SELECT seq, data FROM timeline WHERE thread_id = ? AND run_id = ? AND kind = 'verdict'"
    for row in await transaction.all(find, thread_id, run_id):
        data = json.dumps(json.loads(row["data"]) | {"code": ""}, ensure_ascii=False)
        await transaction.run(
            "UPDATE timeline SET data = ? WHERE thread_id = ? AND seq = ?", data, thread_id, row["seq"]
        )


async def _explaining_rows(transaction: Transaction, run_id: str, thread_id: str) -> list[int]:
    """The numbers of the few notices and reminders that the audit trail reads."""
    rows = await transaction.all(
        "SELECT seq, at, kind, data FROM timeline WHERE thread_id = ? AND run_id = ?"
        " AND kind IN ('notice', 'trouble', 'reminder', 'ended')",
        *(thread_id, run_id),
    )
    for row in rows:
        row["data"] = json.loads(row["data"])
    bad_ends = {row["at"] for row in rows if row["kind"] == "ended" and row["data"]["state"] != "completed"}
    return [row["seq"] for row in rows if audit.is_audited(row["kind"], row["data"], ends_badly=row["at"] in bad_ends)]


async def _thin_timeline(transaction: Transaction, run_id: str, thread_id: str) -> None:
    """Replaces the rows that are not audited by one notice."""
    kept = await _explaining_rows(transaction, run_id, thread_id)
    delete = (
        f"DELETE FROM timeline WHERE thread_id = ? AND run_id = ? AND kind NOT IN {_KEPT_KINDS}"
        f" AND seq NOT IN ({', '.join(map(str, [0, *kept]))}) RETURNING seq, at"
    )
    gone = await transaction.all(delete, thread_id, run_id)
    if not gone:
        return
    # The notice takes a freed number, behind the outbox's cursor, so it is never posted.
    last = max(gone, key=lambda row: row["seq"])
    notice = Notice(audit.PRUNED_NOTICE)
    await transaction.run(
        "INSERT INTO timeline (thread_id, run_id, seq, at, kind, data) VALUES (?, ?, ?, ?, ?, ?)",
        *(thread_id, run_id, last["seq"], last["at"], notice.kind, json.dumps(event_to_json(notice))),
    )
