"""An agent's YAML file: who it is, who may call it, and whom it calls."""

from typing import Any

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from threadesk.config.budget import Budget, Prices
from threadesk.config.files import ConfigError, Section, load, locate
from threadesk.config.peers import PeerConfig


class ModelConfig(Section):
    name: str = Field(default="gpt-5-nano", min_length=1)
    max_tokens: PositiveInt = 8000  # for one reply, reasoning included
    reasoning_effort: str | None = "low"  # sent only to OpenAI's reasoning models
    timeout_seconds: PositiveFloat = 120
    retries: NonNegativeInt = 2
    prices: Prices = Prices()


class AgentConfig(Section):
    name: str = Field(pattern=r"^[\w-]+$")
    port: int = Field(ge=0, le=65535)
    graph: str = Field(pattern=r"^\w[\w.]*:\w+$")  # module:attribute
    accepts_from: tuple[str, ...] = Field(min_length=1)
    delegates: tuple[PeerConfig, ...] = ()
    model: ModelConfig | None = None
    budget: Budget = Budget()
    options: dict[str, Any] = Field(default_factory=dict)  # validated by the agent itself


def load_agent(name: str) -> AgentConfig:
    path = locate(name)
    if not path.exists():
        raise ConfigError(f"There is no agent named {name}: the configuration folder has no {path.name}.")
    config = load(AgentConfig, path)
    if config.name != name:
        raise ConfigError(f"{path}: name: must be {name}, like the file, not {config.name}")
    return config
