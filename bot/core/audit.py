"""The audit trail: the timeline's rows that say who asked, what was judged and who decided."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import UTC, datetime

from threadesk.adapters.a2a.prompt import PromptContent
from threadesk.adapters.database import Database, Row
from threadesk.bot.core import wording

_EVENTS = {
    "request": ("user", "via", "text"),
    "verdict": ("by", "round", "passed", "text"),
    "prompt": ("prompt",),
    "decision": ("user", "prompt", "hash", "approved", "final", "text", "values", "calls"),
    "closed": ("prompt", "state"),
    "retried": ("user",),
    "ended": ("state",),
}
KINDS = tuple(_EVENTS)  # which retention keeps
_BATCH = 200  # rows whose prompts are read by one query
COLUMNS = (
    *("at", "event", "run", "channel", "agent", "requester", "user", "via", "by", "round", "passed"),
    *("prompt", "asks", "hash", "approved", "final", "state", "text", "values", "content", "calls"),
)


async def trail(
    database: Database, since: float | None, until: float | None, run: str | None, user: str | None
) -> AsyncGenerator[Row]:
    """Oldest first, from `since` and before `until`. `user` keeps that person's runs, and their acts in others'."""
    bounds = {"t.at >= ?": since, "t.at < ?": until, "t.run_id = ?": run}
    given = {clause: value for clause, value in bounds.items() if value is not None}
    # The left join keeps the timeline the outer loop, so that its index gives the order and nothing is sorted.
    sql = (
        "SELECT t.at, t.kind AS event, t.run_id AS run, r.channel, r.agent, r.requester, t.data"
        " FROM timeline t LEFT JOIN runs r ON r.id = t.run_id"
        f" WHERE {' AND '.join([f't.kind IN {KINDS}', *given])} ORDER BY t.at, t.thread_id, t.seq"
    )
    batch: list[Row] = []
    async with aclosing(database.stream(sql, *given.values())) as rows:
        async for row in rows:
            data = json.loads(row.pop("data"))
            if data.get("again"):  # only the card changed
                continue
            if user is not None and user not in (row["requester"], data.get("user")):
                continue
            row["at"] = datetime.fromtimestamp(row["at"], UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
            for name in _EVENTS[row["event"]]:
                row[name] = data.get(name)
            batch.append(row)
            if len(batch) == _BATCH:
                for each in await _with_prompts(database, batch):
                    yield each
                batch = []
    for each in await _with_prompts(database, batch):
        yield each


async def _with_prompts(database: Database, rows: list[Row]) -> list[Row]:
    """`content` is exactly what was hashed, so that a reader can check the hash."""
    if asking := [row for row in rows if row["event"] == "prompt"]:
        sql = f"SELECT id, prompt, hash FROM prompts WHERE id IN ({', '.join('?' * len(asking))})"
        found = {each["id"]: each for each in await database.all(sql, *(row["prompt"] for row in asking))}
        for row in asking:
            stored = found[row["prompt"]]
            prompt = PromptContent.model_validate_json(stored["prompt"])
            text = wording.prompt_markdown(prompt)
            row |= {"asks": prompt.kind, "hash": stored["hash"], "text": text, "content": stored["prompt"]}
    return rows
