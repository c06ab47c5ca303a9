"""The `model` section of an agent's YAML file: which model it calls, and how."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from threadesk.config.budget import Prices
from threadesk.config.files import Section


class ModelConfig(Section):
    name: str = Field(default="gpt-5-nano", min_length=1)
    max_tokens: PositiveInt = 8000  # for one reply, reasoning included
    reasoning_effort: str | None = "low"  # sent only to OpenAI's reasoning models
    timeout_seconds: PositiveFloat = 120
    retries: NonNegativeInt = 2
    prices: Prices = Prices()
