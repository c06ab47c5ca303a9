"""The bot's settings: its YAML, with the environment on top."""

import math
import os
from typing import Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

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
    uri_bytes: PositiveInt = 50_000_000
    public_url: str | None = None


class ChannelConfig(Section):
    default: str | None = None
    agents: list[str] | None = Field(default=None, min_length=1)


_ANY_CHANNEL = ChannelConfig()


class BotConfig(Section):
    agents: list[PeerConfig] = Field(min_length=1)
    windows: Windows = Windows()
    budgets: Budgets = Budgets()
    files: FileLimits = FileLimits()
    channels: dict[str, ChannelConfig] = {}  # by id; "*" stands for every channel that is not listed
    port: int = Field(default=3000, gt=0, lt=65536)

    def channel(self, channel: str) -> ChannelConfig:
        return self.channels.get(channel) or self.channels.get("*") or _ANY_CHANNEL

    def agents_in(self, channel: str) -> list[str]:
        """The agents allowed there, the default first."""
        own = self.channel(channel)
        return sorted(own.agents or [agent.name for agent in self.agents], key=lambda name: name != own.default)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        names = [agent.name for agent in self.agents]
        if len(set(names)) < len(names):
            raise ValueError("agents: two have the same name")
        for channel, own in self.channels.items():
            if unknown := set(own.agents or ()) - set(names):
                raise ValueError(f"channels.{channel}.agents: there is no agent {min(unknown)}")
            if own.default and own.default not in (own.agents or names):
                raise ValueError(f"channels.{channel}.default: {own.default} is not among its agents")
        return self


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
    changes: dict[str, object] = {"windows": Windows(**windows), "port": int(positive("PORT", config.port))}
    if url := os.environ.get("THREADESK_AGENT_URL"):
        token_env = "THREADESK_AGENT_TOKEN" if os.environ.get("THREADESK_AGENT_TOKEN") else None
        changes["agents"] = [PeerConfig(name="agent", url=url, token_env=token_env)]
        routes = {"default": None, "agents": None}
        changes["channels"] = {channel: own.model_copy(update=routes) for channel, own in config.channels.items()}
    return config.model_copy(update=changes)
