"""The audit trail: the timeline's rows that say who asked, what was judged and who decided."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import UTC, datetime

from threadesk.adapters.database import Database, Row
from threadesk.bot.model.content import PromptContent
from threadesk.bot.model.events import Decided, Ended, PromptClosed, Prompted, Requested, Retried, Verdict
from threadesk.bot.model.prompt_text import prompt_markdown
from threadesk.bot.store.rows import placeholders

# The fields of each event that the trail shows.
_FIELDS: dict[str, tuple[str, ...]] = {
    Requested.kind: ("user", "via", "text"),
    Verdict.kind: ("by", "round", "passed", "text"),
    Prompted.kind: ("prompt",),
    Decided.kind: ("user", "prompt", "hash", "approved", "final", "text", "values", "calls"),
    PromptClosed.kind: ("prompt", "state"),
    Retried.kind: ("user",),
    Ended.kind: ("state",),
}
KINDS = tuple(_FIELDS)
COLUMNS = (
    *("at", "event", "run", "channel", "agent", "requester", "user", "via", "by", "round", "passed"),
    *("prompt", "asks", "hash", "approved", "final", "state", "text", "values", "content", "calls"),
)
_BATCH = 200  # rows whose prompts are read by one query


async def trail(
    database: Database, since: float | None, until: float | None, run: str | None, user: str | None
) -> AsyncGenerator[Row]:
    """Yields the records oldest first, from `since` and before `until`.

    `user` keeps that person's runs, and their acts in other people's.
    """
    bounds = {"t.at >= ?": since, "t.at < ?": until, "t.run_id = ?": run}
    given = {clause: value for clause, value in bounds.items() if value is not None}
    where = " AND ".join([f"t.kind IN {KINDS}", *given])
    # The left join keeps the timeline the outer loop, so that its index gives the order and nothing is sorted.
    sql = (
        "SELECT t.at, t.kind AS event, t.run_id AS run, r.channel, r.agent, r.requester, t.data"
        f" FROM timeline t LEFT JOIN runs r ON r.id = t.run_id WHERE {where} ORDER BY t.at, t.thread_id, t.seq"
    )
    batch: list[Row] = []
    async with aclosing(database.stream(sql, *given.values())) as rows:
        async for row in rows:
            data = json.loads(row.pop("data"))
            is_redraw = data.get("again")
            if is_redraw or user not in (None, row["requester"], data.get("user")):
                continue
            batch.append(_record(row, data))
            if len(batch) == _BATCH:
                for record in await _with_prompts(database, batch):
                    yield record
                batch = []
    for record in await _with_prompts(database, batch):
        yield record


def _record(row: Row, data: Row) -> Row:
    moment = datetime.fromtimestamp(row["at"], UTC).isoformat(timespec="milliseconds")
    row["at"] = moment.removesuffix("+00:00") + "Z"
    for name in _FIELDS[row["event"]]:
        row[name] = data.get(name)
    return row


async def _with_prompts(database: Database, records: list[Row]) -> list[Row]:
    """Adds what each prompt asked. `content` is exactly what was hashed, so that a reader can check the hash."""
    asking = [record for record in records if record["event"] == Prompted.kind]
    if not asking:
        return records
    sql = f"SELECT id, prompt AS content, hash FROM prompts WHERE id IN ({placeholders(len(asking))})"
    rows = await database.all(sql, *(record["prompt"] for record in asking))
    by_id = {row["id"]: row for row in rows}
    for record in asking:
        stored = by_id[record["prompt"]]
        content = PromptContent.model_validate_json(stored["content"])
        record.update(asks=content.kind, hash=stored["hash"], text=prompt_markdown(content), content=stored["content"])
    return records
