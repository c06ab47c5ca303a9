"""What each task has spent, and what it may still spend."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from threadesk.adapters.a2a.types import THREADESK
from threadesk.adapters.database import Database, Row, Transaction
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import bounds, wire
from threadesk.config.budget import METERS, Budget, Caps, Meter, Prices
from threadesk.config.catalogue import Language, say

SHORTEST_REPLY = 16  # tokens; a call with less room is not worth making
_SUMS = {"calls": "BIGINT", "tokens": "BIGINT", "cost": "DOUBLE PRECISION"}  # PostgreSQL would give decimals


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    tokens: int = 0
    cost: float = 0
    currency: str = "USD"


class Limit(BaseModel):
    scope: Literal["person", "channel", "task", "day", "turns"]
    meter: Meter
    cap: FiniteFloat
    left: FiniteFloat
    by: str = ""  # the agent whose cap it is

    def room(self, prompt: int, prices: Prices) -> float:
        """How many tokens one more call could write."""
        if self.meter == "calls":
            return float("inf") if self.left >= 1 else 0
        if self.meter == "tokens":
            return self.left - prompt
        spare = self.left - prices.of(prompt, 0)
        return spare / prices.of(0, 1) if prices.output else float("inf") if spare >= 0 else 0

    def explain(self, language: Language, currency: str) -> str:
        figure = f"{self.cap:,.8f}".rstrip("0").rstrip(".")
        cap = say(f"host.cap_{self.meter}", language, cap=figure, currency=currency)
        return say(f"host.over_{self.scope}", language, agent=self.by, cap=cap, meter=self.meter)


class _Allowance(BaseModel):
    limits: list[Limit]


class _Reported(BaseModel):
    """A delegate's figures. It cannot win budget back with negative ones."""

    calls: int = Field(default=0, ge=0, lt=2**31)
    tokens: int = Field(default=0, ge=0, lt=2**31)
    cost: float = Field(default=0, ge=0, allow_inf_nan=False)


class LimitReached(Exception):
    def __init__(self, limit: Limit) -> None:
        self.limit = limit


def today() -> str:
    return datetime.now(UTC).date().isoformat()


async def _sum(reader: Database | Transaction, where: str, *args: object) -> Row:
    totals = ", ".join(f"CAST(coalesce(sum({meter}), 0) AS {kind}) AS {meter}" for meter, kind in _SUMS.items())
    [row] = await reader.all(f"SELECT {totals} FROM spending WHERE {where}", *args)
    return row


async def _enter(tx: Transaction, task_id: str, entry: str, usage: Usage, key: str | None = None) -> None:
    """With a key, the call is the agent's own, and counts toward its day."""
    await tx.run(
        "INSERT INTO spending (task_id, id, step, day, calls, tokens, cost, said)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT said FROM tasks WHERE id = ?)) ON CONFLICT DO NOTHING",
        *(task_id, entry, key, None if key is None else today(), usage.calls, usage.tokens, usage.cost, task_id),
    )


async def _allowed(reader: Database | Transaction, task_id: str) -> list[Limit]:
    """The caller's newest allowance and newest `max_turns`, each less what was spent since it came."""
    sql = "SELECT number, body FROM messages WHERE task_id = ? AND sender <> '' ORDER BY number"
    newest: dict[str, tuple[int, list[Limit]]] = {}
    for row in await reader.all(sql, task_id):
        message = wire.unpack(row["body"])
        if message.mark.get("kind") == "allowance":
            newest["allowance"] = row["number"], _Allowance.model_validate(message.mark).limits
        if turns := bounds.stated(message.metadata).get(bounds.TURNS):
            newest["turns"] = row["number"], [Limit(scope="turns", meter="calls", cap=turns, left=turns)]
    left = []
    for number, limits in newest.values():
        spent = await _sum(reader, "task_id = ? AND said >= ?", task_id, number)
        left += [each.model_copy(update={"left": each.left - spent[each.meter]}) for each in limits if each.cap]
    return left


def allowance_problem(mark: Json) -> str:
    try:
        if mark.get("kind") == "allowance":
            _Allowance.model_validate(mark)
    except ValidationError as error:
        first = error.errors()[0]
        return f"The allowance is not valid: {'.'.join(map(str, first['loc']))}: {first['msg']}"
    return ""


class Spending:
    def __init__(self, db: Database, agent: str, budget: Budget) -> None:
        self._db, self._agent, self._budget = db, agent, budget
        self.currency = budget.currency

    async def usage(self, task_id: str) -> Usage:
        return Usage(**await _sum(self._db, "task_id = ?", task_id), currency=self.currency)

    async def allowance(self, task_id: str) -> Json:
        """The metadata that tells a delegate what remains."""
        limits = await self._of_task(self._db, task_id)
        return {THREADESK: {"kind": "allowance", "limits": [each.model_dump() for each in limits]}}

    async def add_reported(self, task_id: str, entry: str, mark: Json) -> bool:
        """Counts a delegate's call, once. False when its figures make no sense."""
        try:
            usage = Usage(**_Reported.model_validate(mark).model_dump())
        except ValidationError:
            return False
        async with self._db.transaction() as tx:
            await _enter(tx, task_id, entry, usage)
        return True

    async def attempts(self, task_id: str, key: str) -> list[Row]:
        return await self._db.all("SELECT * FROM spending WHERE task_id = ? AND step = ?", task_id, key)

    async def reserve(
        self, task_id: str, key: str, entry: str, prompt: int, most: int, prices: Prices
    ) -> tuple[int, Limit | None]:
        """Books the most that a call can use, in the transaction that checks the caps. A killed call stays booked.

        Returns how many tokens it may write, and the limit that made this fewer than `most`.
        """
        async with self._db.transaction() as tx:
            await tx.lock("spending")
            day = self._left("day", self._budget.per_day, await _sum(tx, "day = ?", today()))
            limits = [*await self._of_task(tx, task_id), *day]
            tightest = min(limits, key=lambda each: each.room(prompt, prices), default=None)
            room = int(min(most, tightest.room(prompt, prices))) if tightest else most
            if tightest and room < min(most, SHORTEST_REPLY):
                raise LimitReached(tightest)
            await _enter(tx, task_id, entry, Usage(1, prompt + room, prices.of(prompt, room)), key)
        return room, tightest if room < most else None

    async def settle(self, task_id: str, entry: str, used: Usage | None, result: str | None) -> None:
        """With no figures, what was booked stands."""
        async with self._db.transaction() as tx:
            await tx.run(
                "UPDATE spending SET tokens = coalesce(?, tokens), cost = coalesce(?, cost), result = ?"
                " WHERE task_id = ? AND id = ?",
                *(used and used.tokens, used and used.cost, result, task_id, entry),
            )

    async def _of_task(self, reader: Database | Transaction, task_id: str) -> list[Limit]:
        spent = await _sum(reader, "task_id = ?", task_id)
        return [*await _allowed(reader, task_id), *self._left("task", self._budget.per_task, spent)]

    def _left(self, scope: Literal["task", "day"], caps: Caps, spent: Row) -> list[Limit]:
        return [
            Limit(scope=scope, meter=meter, cap=cap, left=cap - spent[meter], by=self._agent)
            for meter in METERS
            if (cap := getattr(caps, meter))
        ]
