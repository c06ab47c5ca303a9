"""The `model` section of an agent's YAML file: which model it calls, and how."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from threadesk.config.budget import Prices
from threadesk.config.files import Section

type TokenLimitParameter = Literal["max_completion_tokens", "max_tokens"]

DEFAULT_MODEL = "gpt-6-luna"

# Earlier defaults, which `threadesk init` wrote into people's files, and the day that OpenAI shut each down.
_RETIRED = {"gpt-5-nano": "2026-12-11", "gpt-5-nano-2025-08-07": "2026-12-11"}


class ModelConfig(Section):
    name: str = Field(default=DEFAULT_MODEL, min_length=1)
    """The model's name on its server. `OPENAI_MODEL` overrides it."""
    max_tokens: PositiveInt = 8000
    """The most tokens in one reply, reasoning included."""
    token_limit_parameter: TokenLimitParameter = "max_completion_tokens"
    """The name under which `max_tokens` is sent. Choose `max_tokens` for a server that ignores the newer name, or its
    replies have no limit."""
    reasoning_effort: str | None = "low"
    """Sent to every model, and left out once the server refuses it. `null` sends none."""
    timeout_seconds: PositiveFloat = 120
    """How long one attempt may take."""
    retries: NonNegativeInt = 2
    """Further attempts after a time-out, a broken connection, an unreadable answer, or HTTP 408, 429 or 5xx."""
    prices: Prices = Prices()
    """What the model costs. The defaults are the default model's in USD, and do not follow `OPENAI_MODEL`. Set them to
    0 for a local model."""


def retirement_notice(name: str) -> str | None:
    """Tells the operator how to leave a former default that OpenAI has shut down. None for any other model."""
    if name not in _RETIRED:
        return None
    prices = Prices()
    return (
        f"OpenAI shut {name} down on {_RETIRED[name]}. Under `model` in manager.yaml, worker.yaml and any other "
        f"agent's file, set `name: {DEFAULT_MODEL}` and `prices: {{input: {prices.input:.2f}, "
        f"output: {prices.output:.2f}}}`. Change OPENAI_MODEL too, if it is set."
    )
