"""The figures that close a piece of work: reworks, reviews and the use of a model."""

from dataclasses import asdict

from pydantic import BaseModel

from threadesk.agents.host import Usage
from threadesk.config.catalogue import Language, say

_BRAINS = ("rule", "openai")
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "KRW": "₩"}


class Summary(BaseModel, frozen=True):
    """What a piece of work took."""

    reworks: int = 0
    reviews: int = 0
    brain: str = "rule"
    calls: int = 0  # to a model
    tokens: int = 0
    cost: float = 0
    currency: str = "USD"

    def plus(self, later: "Summary") -> "Summary":
        """Adds the counts of a later order. Usage is left out: the host adds that up along the chain."""
        totals = {"reworks": self.reworks + later.reworks, "reviews": self.reviews + later.reviews}
        return later.model_copy(update=totals)

    def with_usage(self, usage: Usage) -> "Summary":
        return self.model_copy(update=asdict(usage))


def summary_line(summary: Summary, language: Language) -> str:
    """The summary as the person reads it."""
    amount = f"{summary.cost:,.6f}".rstrip("0").rstrip(".")
    sign = _SIGNS.get(summary.currency, summary.currency)
    cost = f"{amount} {sign}" if sign.isalpha() else f"{sign}{amount}"
    if not summary.cost and sign == "$":
        cost = say("manager.free", language)
    brain = summary.brain
    if brain in _BRAINS:
        brain = say(f"manager.brain_{brain}", language)
    return say("manager.summary", language, **summary.model_dump() | {"cost": cost, "brain": brain})
