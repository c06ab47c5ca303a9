"""What each task has spent, and what it may still spend.

An attempt that is answered counts with the server's figures. One that gets an HTTP error or loses its connection counts
as a call with no tokens. One that times out, is unreadable or is cancelled counts with all that was booked. A cap can
be passed by as much as the prompts in flight were underestimated, and bookings in flight can stop a task a little
early.
"""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.database import Database, Row, Transaction
from threadesk.adapters.query import Query
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import bounds
from threadesk.agents.host.budget import Limit, Reservation, Usage, fit_call, read_allowance
from threadesk.config.budget import METERS, Budget, Caps, Prices

# Without the casts, PostgreSQL would give decimals.
_TOTALS = (
    "CAST(coalesce(sum(calls), 0) AS BIGINT) AS calls,"
    " CAST(coalesce(sum(tokens), 0) AS BIGINT) AS tokens,"
    " CAST(coalesce(sum(cost), 0) AS DOUBLE PRECISION) AS cost"
)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a model call."""

    id: str
    usage: Usage
    result: Json | None  # the reply or the failure, on the attempt that ended its step


def today() -> str:
    return datetime.now(UTC).date().isoformat()


async def _totals(reader: Database | Transaction, where: str, *args: object) -> Row:
    [row] = await reader.all(f"SELECT {_TOTALS} FROM spending WHERE {where}", *args)
    return row


def add_entry(tx: Transaction, task_id: str, entry_id: str, usage: Usage, step: str | None = None) -> None:
    """Adds an entry, once. With a step, the call is the agent's own, and counts toward its day."""
    day = None if step is None else today()
    tx.defer(
        "INSERT INTO spending (task_id, id, step, day, calls, tokens, cost, said)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT said FROM tasks WHERE id = ?)) ON CONFLICT DO NOTHING",
        *(task_id, entry_id, step, day, usage.calls, usage.tokens, usage.cost, task_id),
    )


def _limit_queries(task_id: str) -> tuple[Query, Query]:
    """The caller's messages, and what the task has spent at each count of its messages."""
    return (
        Query("SELECT number, body FROM messages WHERE task_id = ? AND sender <> '' ORDER BY number", (task_id,)),
        Query(f"SELECT said, {_TOTALS} FROM spending WHERE task_id = ? GROUP BY said", (task_id,)),
    )


def _spent_since(spending: list[Row], message_number: int) -> Row:
    return {meter: sum(row[meter] for row in spending if row["said"] >= message_number) for meter in METERS}


def _callers_limits(messages: list[Row], spending: list[Row]) -> list[Limit]:
    """The caller's newest allowance and newest `max_turns`, each less what was spent since it came."""
    newest: dict[str, tuple[int, list[Limit]]] = {}
    for row in messages:
        message = decode.message(json.loads(row["body"]) | {"parts": ()})  # only its metadata counts
        allowance = read_allowance(message.mark)
        if allowance is not None:
            newest["allowance"] = (row["number"], allowance)
        turns = bounds.stated(message.metadata).get(bounds.TURNS)
        if turns:
            newest["turns"] = (row["number"], [Limit(scope="turns", meter="calls", cap=turns, left=turns)])

    remaining = []
    for message_number, limits in newest.values():
        spent = _spent_since(spending, message_number)
        for limit in limits:
            if limit.cap:
                remaining.append(limit.model_copy(update={"left": limit.left - spent[limit.meter]}))
    return remaining


class Spending:
    """Reads and writes the table `spending`, and holds it against the agent's budget."""

    def __init__(self, db: Database, agent: str, budget: Budget) -> None:
        self._db = db
        self._agent = agent
        self._budget = budget
        self.currency = budget.currency

    async def usage(self, task_id: str) -> Usage:
        """What the task and all tasks below it have used."""
        spent = await _totals(self._db, "task_id = ?", task_id)
        return Usage(**spent, currency=self.currency)

    async def limits(self, task_id: str) -> list[Limit]:
        """The limits that bind the task and its delegates. The agent's daily caps bind only its own calls."""
        messages, spending = _limit_queries(task_id)
        await self._db.read([messages, spending])
        return self._task_limits(messages.rows, spending.rows)

    async def attempts(self, task_id: str, step: str) -> list[Attempt]:
        attempts = []
        sql = "SELECT id, calls, tokens, cost, result FROM spending WHERE task_id = ? AND step = ?"
        for row in await self._db.all(sql, task_id, step):
            usage = Usage(row["calls"], row["tokens"], row["cost"], self.currency)
            result = json.loads(row["result"]) if row["result"] else None
            attempts.append(Attempt(row["id"], usage, result))
        return attempts

    async def reserve(
        self, task_id: str, step: str, attempt_id: str, prompt_tokens: int, max_tokens: int, prices: Prices
    ) -> Reservation:
        """Books the most that a call can use, in the transaction that checks the caps. A killed call stays booked."""
        async with self._db.transaction() as tx:
            await tx.lock("spending")
            messages, spending = [tx.defer(query.sql, *query.parameters) for query in _limit_queries(task_id)]
            spent_today = await _totals(tx, "day = ?", today())  # which sends the deferred ones too
            limits = self._task_limits(messages.rows, spending.rows)
            limits += self._own_limits("day", self._budget.per_day, spent_today)
            reservation = fit_call(limits, prompt_tokens, max_tokens, prices)
            longest = reservation.max_tokens
            booked = Usage(calls=1, tokens=prompt_tokens + longest, cost=prices.of(prompt_tokens, longest))
            add_entry(tx, task_id, attempt_id, booked, step)
        return reservation

    async def settle(self, task_id: str, attempt_id: str, used: Usage | None, result: Json | None) -> None:
        """Stores what an attempt really used, and its result. With no figures, what was booked stands."""
        tokens = used.tokens if used else None
        cost = used.cost if used else None
        stored_result = json.dumps(result) if result else None
        async with self._db.transaction() as tx:
            tx.defer(
                "UPDATE spending SET tokens = coalesce(?, tokens), cost = coalesce(?, cost), result = ?"
                " WHERE task_id = ? AND id = ?",
                *(tokens, cost, stored_result, task_id, attempt_id),
            )

    def _task_limits(self, messages: list[Row], spending: list[Row]) -> list[Limit]:
        own = self._own_limits("task", self._budget.per_task, _spent_since(spending, 0))
        return _callers_limits(messages, spending) + own

    def _own_limits(self, scope: Literal["task", "day"], caps: Caps, spent: Row) -> list[Limit]:
        limits = []
        for meter in METERS:
            cap = getattr(caps, meter)
            if cap:
                limits.append(Limit(scope=scope, meter=meter, cap=cap, left=cap - spent[meter], by=self._agent))
        return limits
