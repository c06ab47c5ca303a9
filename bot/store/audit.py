"""The audit trail: the timeline's rows that say who asked, what was judged, who decided and why a run ended."""

import json
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from threadesk.adapters.database import Database, Row
from threadesk.bot.model.content import PromptContent
from threadesk.bot.model.errors import catalogue_key
from threadesk.bot.model.events import (
    Decided,
    Ended,
    Notice,
    PromptClosed,
    Prompted,
    Reminded,
    Requested,
    Retried,
    Trouble,
    Verdict,
    Voted,
)
from threadesk.bot.model.prompt_text import prompt_markdown
from threadesk.bot.model.redacting import is_erased
from threadesk.bot.store.rows import placeholders
from threadesk.config.catalogue import say

# The fields of each event that the trail always shows.
_FIELDS: dict[str, tuple[str, ...]] = {
    Requested.kind: ("user", "via", "text"),
    Verdict.kind: ("by", "round", "passed", "text"),
    Prompted.kind: ("prompt",),
    Decided.kind: ("user", "prompt", "hash", "approved", "final", "text", "values", "calls", "replay_of"),
    PromptClosed.kind: ("prompt", "state"),
    Retried.kind: ("user",),
    Ended.kind: ("state",),
    Voted.kind: ("user", "helpful"),
}
KINDS = tuple(_FIELDS)
COLUMNS = (
    *("at", "event", "run", "channel", "agent", "requester", "user", "via", "by", "round", "passed"),
    *("prompt", "asks", "hash", "approved", "final", "state", "text", "values", "content", "calls"),
    *("to", "signers", "action", "retry_of", "replay_of", "cause", "reason", "person", "helpful", "outcome"),
)
PRUNED_NOTICE = "retention.pruned"
_SENTENCE_KINDS = (Notice.kind, Trouble.kind)
_SIGNATURE_NOTICES = ("signature_lapsed", "enough_signatures")
_BATCH = 200  # rows whose prompts are read by one query


def is_audited(kind: str, data: Row, *, ends_badly: bool) -> bool:
    """Whether the trail reads a row. `ends_badly` says that its step ended the run, and not as completed."""
    if kind == Reminded.kind:
        return bool(data.get("escalated"))
    if kind in _SENTENCE_KINDS:
        return ends_badly or _name_of(data) in _SIGNATURE_NOTICES
    return kind in KINDS


async def runs_with_prefix(database: Database, prefix: str, most: int) -> list[str]:
    sql = "SELECT id FROM runs WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?"
    return [row["id"] for row in await database.all(sql, prefix, prefix + "f" * 16, most)]


async def trail(
    database: Database, since: float | None, until: float | None, run: str | None, user: str | None
) -> AsyncGenerator[Row]:
    """Yields the records oldest first, from `since` and before `until`.

    `user` keeps that person's runs, and their acts in other people's.
    """
    batch: list[Row] = []
    async with aclosing(_records(database, since, until, run)) as records:
        async for record in records:
            people = (None, record["requester"], record.get("user"), record.get("person"))
            if run not in (None, record["run"]) or user not in people:
                continue
            moment = datetime.fromtimestamp(record["at"], UTC).isoformat(timespec="milliseconds")
            batch.append(record | {"at": moment.removesuffix("+00:00") + "Z"})
            if len(batch) == _BATCH:
                for complete in await _with_prompts(database, batch):
                    yield complete
                batch = []
    for complete in await _with_prompts(database, batch):
        yield complete


async def _records(
    database: Database, since: float | None, until: float | None, run: str | None
) -> AsyncGenerator[Row]:
    """With `run`, those of its whole thread: who began it may stand in another run's row."""
    period = {clause: value for clause, value in (("t.at >= ?", since), ("t.at < ?", until)) if value is not None}
    erasures = deque(await _erasures(database, period))
    given: dict[str, object] = dict(period)
    if run is not None:
        given["t.thread_id = (SELECT thread_id FROM runs WHERE id = ?)"] = run
    where = " AND ".join([f"t.kind IN {(*KINDS, *_SENTENCE_KINDS, Reminded.kind)}", *given])
    # The left join keeps the timeline the outer loop, so that its index gives the order and nothing is sorted.
    sql = (
        "SELECT t.at, t.kind AS event, t.run_id AS run, r.channel, r.agent, r.requester, r.state, t.thread_id, t.data"
        f" FROM timeline t LEFT JOIN runs r ON r.id = t.run_id WHERE {where} ORDER BY t.at, t.thread_id, t.seq"
    )
    step = _Step()
    async with aclosing(database.stream(sql, *given.values())) as rows:
        async for row in rows:
            while erasures and erasures[0]["at"] < row["at"]:
                yield erasures.popleft()
            moment = (row["at"], row.pop("thread_id"))
            if moment != step.moment:
                step = _Step(moment)
            record = step.read(row)
            if record:
                yield record
    for erasure in erasures:
        yield erasure


async def _erasures(database: Database, period: dict[str, float]) -> list[Row]:
    if not await _has_erasures_table(database):
        return []
    sql = (
        "SELECT t.at, 'erased' AS event, nullif(t.run_id, '') AS run, r.channel, r.agent, r.requester,"
        """ t.operator AS "user", nullif(t.person, '') AS person FROM erasures t LEFT JOIN runs r ON r.id = t.run_id"""
        f" WHERE {' AND '.join(period) or '1 = 1'} ORDER BY t.at, t.run_id"
    )
    return await database.all(sql, *period.values())


async def _has_erasures_table(database: Database) -> bool:
    """A reader does not migrate, and may be given an older version's data."""
    if database.shared:
        return bool(await database.one("SELECT 1 WHERE to_regclass('erasures') IS NOT NULL"))
    return bool(await database.one("SELECT 1 FROM sqlite_master WHERE name = 'erasures'"))


@dataclass
class _Step:
    """Reads the rows that one unit of work wrote in one thread. They share their time, and explain one another."""

    moment: tuple[float, str] | None = None
    _sentences: list[tuple[str, Row]] = field(default_factory=list)  # each with its run
    _retried: Row | None = None
    _escalated: str | None = None  # a prompt

    def read(self, row: Row) -> Row | None:
        """The record that a row makes, if any."""
        data = json.loads(row.pop("data"))
        run_state = row.pop("state")
        kind = row["event"]
        if kind in _SENTENCE_KINDS:
            return self._sentence(row, data)
        if kind == Reminded.kind:
            return self._escalation(row, data)
        if kind == Prompted.kind and (data.get("again") or data["prompt"] == self._escalated):
            return None  # only its card was drawn again
        record = row | {name: data.get(name) for name in _FIELDS[kind]}
        if kind == Verdict.kind:
            record["outcome"] = Verdict(**data).outcome
        elif kind == Retried.kind:
            record["action"] = "reopen" if run_state == "expired" else "retry"
            self._retried = record
        elif kind == Requested.kind and self._retried:
            pressed = self._retried
            record.update(user=pressed["user"], action=pressed["action"], retry_of=pressed["run"])
        elif kind == Ended.kind and data["state"] != "completed":
            record.update(self._why(row["run"]))
        return record

    def _sentence(self, row: Row, data: Row) -> Row | None:
        name = _name_of(data)
        if name in _SIGNATURE_NOTICES:
            details = {"prompt": data.get("prompt"), "signers": data.get("user"), "reason": _worded(data)}
            return row | {"event": name, **details}
        if name != PRUNED_NOTICE:
            self._sentences.append((row["run"], data))
        return None

    def _escalation(self, row: Row, data: Row) -> Row | None:
        if not data.get("escalated"):
            return None
        self._escalated = data["prompt"]
        return row | {"event": "escalated", "prompt": data["prompt"], "to": data.get("to")}

    def _why(self, run: str) -> Row:
        """What the thread was told as the run ended."""
        told = [data for told_run, data in self._sentences if told_run == run]
        if not told:
            return {}
        causes = [data for data in told if _name_of(data) not in ("answer_has_gaps", "context_abandoned")]
        cause = (causes or told)[-1]
        why = {"cause": _name_of(cause), "reason": _worded(cause), "text": cause.get("text", "")}
        if _name_of(cause).startswith("stopped"):
            why["user"] = cause.get("user")
        return why


def _name_of(sentence: Row) -> str:
    return str(sentence["say"]).removeprefix("run.")


def _worded(sentence: Row) -> str:
    """A stored sentence in English, or its name if this version words it from other values."""
    values = {name: ", ".join(map(str, each)) if isinstance(each, list) else each for name, each in sentence.items()}
    with suppress(LookupError, OSError):
        return say(catalogue_key(values.pop("say")), "en", **values)
    return _name_of(sentence)


async def _with_prompts(database: Database, records: list[Row]) -> list[Row]:
    """Adds what each prompt asked. `content` is exactly what was hashed, so that a reader can check the hash."""
    asking = [record for record in records if record["event"] == Prompted.kind]
    if not asking:
        return records
    sql = f"SELECT id, prompt AS content, hash FROM prompts WHERE id IN ({placeholders(len(asking))})"
    rows = await database.all(sql, *(record["prompt"] for record in asking))
    by_id = {row["id"]: row for row in rows}
    for record in asking:
        stored = by_id.get(record["prompt"])
        if stored is None:
            continue  # retention has deleted it just now
        content = PromptContent.model_validate_json(stored["content"])
        hashed = None if is_erased(content) else stored["content"]
        record.update(asks=content.kind, hash=stored["hash"], text=prompt_markdown(content), content=hashed)
    return records
