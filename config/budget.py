"""What an agent's model calls may use, and what they cost."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from threadesk.config.files import Section

type Meter = Literal["calls", "tokens", "cost"]
METERS: tuple[Meter, ...] = ("calls", "tokens", "cost")


class Caps(Section):
    """The most model calls, tokens and money that may be used. 0 lifts a cap."""

    calls: NonNegativeInt = 0
    """The most model calls, retries included. 0 lifts the cap."""
    tokens: NonNegativeInt = 0
    """The most tokens, read and written. 0 lifts the cap."""
    cost: float = Field(default=0, ge=0, allow_inf_nan=False)
    """The most money. 0 lifts the cap."""


# Classes rather than default values, so that setting one cap does not lift the other two.
class TaskCaps(Caps):
    calls: NonNegativeInt = 40
    tokens: NonNegativeInt = 300_000
    cost: float = Field(default=0.25, ge=0, allow_inf_nan=False)


class DayCaps(Caps):
    calls: NonNegativeInt = 2000
    tokens: NonNegativeInt = 10_000_000
    cost: float = Field(default=5, ge=0, allow_inf_nan=False)


class Budget(Section):
    """An agent's caps, for one task and for one day."""

    currency: str = Field(default="USD", pattern=r"^[A-Z]{3}$")
    """The currency of `cost` and `prices`. Give all agents the same one, since nothing is converted."""
    per_task: TaskCaps = TaskCaps()
    """What one task and all the tasks below it may use."""
    per_day: DayCaps = DayCaps()
    """What this agent's own calls may use in a day, which begins at 00:00 UTC."""


class Prices(Section):
    """What a million tokens cost, in the budget's currency. The defaults are the default model's, in USD."""

    input: float = Field(default=0.10, ge=0, allow_inf_nan=False)
    """The price of a million tokens that the model reads."""
    output: float = Field(default=0.50, ge=0, allow_inf_nan=False)
    """The price of a million tokens that it writes."""

    def of(self, read: int, written: int) -> float:
        """The cost of a call that read and wrote so many tokens."""
        return (read * self.input + written * self.output) / 1e6
