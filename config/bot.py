"""The bot's settings: its YAML, with the environment on top."""

import math
import os
from typing import Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from threadesk.config.agent import DelegateConfig
from threadesk.config.budget import Caps, DayCaps
from threadesk.config.catalogue import Language, language_of
from threadesk.config.files import ConfigError, Section, load, locate
from threadesk.config.policy import Policy, Rule, combine

WITH_EXAMPLE = "THREADESK_WITH_EXAMPLE"  # set by `threadesk demo`
EXAMPLE = DelegateConfig(
    name="refunds",
    graph="threadesk.agents.refunds.graph:agent",
    description="Refunds orders in a made-up shop. An example of an ordinary LangChain agent.",
)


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


class Limits(Section):
    """For each person. One account may stand for a script or an alert channel, so the defaults only stop a runaway."""

    request_characters: PositiveInt = 1_000_000
    requests_per_minute: PositiveInt = 10_000
    open_runs: PositiveInt = 20_000
    queued_replies: PositiveInt = 100


class Intake(Section):
    bots: tuple[str, ...] = ()  # bot ids, app ids or bot user ids
    owner: str | None = None  # the person on whose behalf, and under whose policy and budget, a bot's message runs
    per_minute: PositiveInt = 10

    @model_validator(mode="after")
    def _owned(self) -> Self:
        if self.bots and not self.owner:
            raise ValueError("bots need an owner, who can answer the agent's questions")
        return self


class ChannelConfig(Section):
    intake: Intake | None = None
    language: Language | None = None
    default: str | None = None
    agents: list[str] | None = Field(default=None, min_length=1)


_ANY_CHANNEL = ChannelConfig()


class BotConfig(Section):
    agents: list[DelegateConfig] = Field(min_length=1)
    windows: Windows = Windows()
    budgets: Budgets = Budgets()
    files: FileLimits = FileLimits()
    limits: Limits = Limits()
    channels: dict[str, ChannelConfig] = {}  # by id; "*" stands for every channel that is not listed
    policies: list[Rule] = []
    language: Language | None = None  # of each request, unless set
    suggested_prompts: list[str] = Field(default=[], max_length=4)
    retention_days: float = Field(default=90, ge=0)  # 0 keeps everything
    web_port: int = Field(default=8080, ge=0, lt=65536)
    port: int = Field(default=3000, gt=0, lt=65536)

    def channel(self, channel: str) -> ChannelConfig:
        return self.channels.get(channel) or self.channels.get("*") or _ANY_CHANNEL

    def policy(self, agent: str, channel: str) -> Policy:
        return combine(self.policies, agent, channel)

    def language_for(self, channel: str, text: str) -> Language:
        return self.channel(channel).language or self.language or language_of(text)

    @model_validator(mode="after")
    def _policies_can_be_met(self) -> Self:
        channels = {channel for rule in self.policies for channel in rule.channels or ()}
        for agent in self.agents:
            for channel in ("", *sorted(channels)):
                if agent.name in self.agents_in(channel) and (why := self.policy(agent.name, channel).impossible()):
                    raise ValueError(f"policies: for {agent.name} in {channel or 'any other channel'}, {why}")
        return self

    def agents_in(self, channel: str) -> list[str]:
        """The agents allowed there, the default first."""
        own = self.channel(channel)
        return sorted(own.agents or [agent.name for agent in self.agents], key=lambda name: name != own.default)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        names = [agent.name for agent in self.agents]
        if len(set(names)) < len(names):
            raise ValueError("agents: two have the same name")
        if unknown := {name for rule in self.policies for name in rule.agents or ()} - set(names):
            raise ValueError(f"policies: there is no agent {min(unknown)}")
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


def _port(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not (text.isdecimal() and int(text) < 65536):
        raise ConfigError(f"{variable} must be a port number up to 65535, not {text!r}.")
    return int(text)


def _is_free(name: str, config: BotConfig) -> bool:
    return not locate(name).exists() and all(agent.name != name for agent in config.agents)


def load_bot() -> BotConfig:
    config = load(BotConfig, locate("bot"))
    windows = {name: positive(f"THREADESK_{name.upper()}", seconds) for name, seconds in config.windows}
    changes: dict[str, object] = {"windows": Windows(**windows), "port": _port("PORT", config.port)}
    changes["web_port"] = _port("THREADESK_WEB_PORT", config.web_port)
    if url := os.environ.get("THREADESK_AGENT_URL"):
        token_env = "THREADESK_AGENT_TOKEN" if os.environ.get("THREADESK_AGENT_TOKEN") else None
        changes["agents"] = [DelegateConfig(name="agent", url=url, token_env=token_env)]
        routes = {"default": None, "agents": None}
        changes["channels"] = {channel: own.model_copy(update=routes) for channel, own in config.channels.items()}
        if any(rule.agents for rule in config.policies):
            raise ConfigError(
                "THREADESK_AGENT_URL would escape the policies that name agents. List it in bot.yaml instead."
            )
    elif os.environ.get(WITH_EXAMPLE) and _is_free(EXAMPLE.name, config):
        changes["agents"] = [*config.agents, EXAMPLE]
    return config.model_copy(update=changes)
