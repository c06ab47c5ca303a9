"""The bot's settings: its YAML, with the environment on top."""

import math
import os

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from threadesk.config.budget import Caps, DayCaps
from threadesk.config.files import ConfigError, Section, load, locate
from threadesk.config.peers import PeerConfig


class Windows(Section):
    response_seconds: PositiveFloat = 45
    approval_seconds: PositiveFloat = 3600
    question_seconds: PositiveFloat = 86400


class PersonCaps(Caps):
    calls: NonNegativeInt = 300
    tokens: NonNegativeInt = 2_000_000
    cost: NonNegativeFloat = 2


class Budgets(Section):
    per_person: PersonCaps = PersonCaps()
    per_channel: DayCaps = DayCaps()


class FileLimits(Section):
    inline_bytes: PositiveInt = 4_500_000


class BotConfig(Section):
    agents: list[PeerConfig] = Field(min_length=1)
    windows: Windows = Windows()
    budgets: Budgets = Budgets()
    files: FileLimits = FileLimits()


def positive(variable: str, default: float) -> float:
    text = os.environ.get(variable)
    try:
        number = float(text or default)
    except ValueError:
        number = 0
    if not 0 < number < math.inf:
        raise ConfigError(f"{variable} must be a positive number, not {text!r}.")
    return number


def load_bot() -> BotConfig:
    config = load(BotConfig, locate("bot"))
    windows = {name: positive(f"THREADESK_{name.upper()}", seconds) for name, seconds in config.windows}
    agents = config.agents
    if url := os.environ.get("THREADESK_AGENT_URL"):
        agents = [PeerConfig(name="agent", url=url, token_env="THREADESK_AGENT_TOKEN")]
    return config.model_copy(update={"agents": agents, "windows": Windows(**windows)})
