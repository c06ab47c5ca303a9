"""What model calls have used, and the limits on what they may still use.

Usage is reported upward in increments, one for each attempt, which each parent adds up and repeats. An allowance comes
down on an opening message or an answer. It replaces the previous one, a message without one leaves that in force, and a
malformed one is refused. Its scope `task` is an agent's own cap, and `by` then names that agent.
"""

import math
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from threadesk.adapters.a2a.types import THREADESK
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.budget import Meter, Prices
from threadesk.config.catalogue import Language, say

SHORTEST_REPLY = 16  # tokens; a call with less room is not worth making


@dataclass(frozen=True, slots=True)
class Usage:
    """What some model calls have used together."""

    calls: int = 0
    tokens: int = 0
    cost: float = 0
    currency: str = "USD"


class Limit(BaseModel):
    """One cap, and how much of it is left."""

    scope: Literal["person", "channel", "task", "day", "turns"]
    meter: Meter
    cap: FiniteFloat
    left: FiniteFloat
    by: str = ""  # the agent whose cap it is

    def room(self, prompt_tokens: int, prices: Prices) -> float:
        """How many tokens one more call could write."""
        if self.meter == "calls":
            return math.inf if self.left >= 1 else 0
        if self.meter == "tokens":
            return self.left - prompt_tokens
        spare_money = self.left - prices.of(prompt_tokens, 0)
        if prices.output:
            return spare_money / prices.of(0, 1)
        return math.inf if spare_money >= 0 else 0

    def explain(self, language: Language, currency: str) -> str:
        """Tells a person that this limit was reached."""
        figure = f"{self.cap:,.8f}".rstrip("0").rstrip(".")
        cap = say(f"host.cap_{self.meter}", language, cap=figure, currency=currency)
        return say(f"host.over_{self.scope}", language, agent=self.by, cap=cap, meter=self.meter)


class LimitReached(Exception):
    """A limit leaves no room for a model call, or has cut its reply short."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit


@dataclass(frozen=True, slots=True)
class Reservation:
    """How long one call's reply may be."""

    max_tokens: int
    lowered_by: Limit | None = None  # the limit that made it shorter than the model's own setting


def fit_call(limits: list[Limit], prompt_tokens: int, max_tokens: int, prices: Prices) -> Reservation:
    """The longest reply that all the limits allow. Raises LimitReached if that is too short to be of use."""
    if not limits:
        return Reservation(max_tokens)
    tightest = min(limits, key=lambda limit: limit.room(prompt_tokens, prices))
    room = int(min(max_tokens, tightest.room(prompt_tokens, prices)))
    if room == max_tokens:
        return Reservation(max_tokens)
    if room < SHORTEST_REPLY:
        raise LimitReached(tightest)
    return Reservation(room, lowered_by=tightest)


class _Allowance(BaseModel):
    """The limits that a caller passes down with a message."""

    limits: list[Limit]


def allowance_metadata(limits: list[Limit]) -> Json:
    return {THREADESK: {"kind": "allowance", "limits": [limit.model_dump() for limit in limits]}}


def read_allowance(mark: Json) -> list[Limit] | None:
    """The limits in a message's mark, or None if it is no allowance."""
    if mark.get("kind") != "allowance":
        return None
    return _Allowance.model_validate(mark).limits


def allowance_problem(mark: Json) -> str:
    """Why the allowance in a message's mark cannot be read. Empty when it can, or when there is none."""
    try:
        read_allowance(mark)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        return f"The allowance is not valid: {place}: {first['msg']}"
    return ""


class _ReportedUsage(BaseModel):
    """A delegate's figures. It cannot win budget back with negative ones."""

    calls: int = Field(default=0, ge=0, lt=2**31)
    tokens: int = Field(default=0, ge=0, lt=2**31)
    cost: float = Field(default=0, ge=0, allow_inf_nan=False)


def read_usage(mark: Json) -> Usage | None:
    """The usage that a delegate reports in a mark, or None when its figures make no sense."""
    try:
        reported = _ReportedUsage.model_validate(mark)
    except ValidationError:
        return None
    return Usage(reported.calls, reported.tokens, reported.cost)
