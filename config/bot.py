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
    """How long a thread waits in silence for an agent, and how long an agent waits for a person."""

    response_seconds: PositiveFloat = 45
    approval_seconds: PositiveFloat = 3600
    question_seconds: PositiveFloat = 86400


class PersonCaps(Caps):
    """What one person's requests may use in a day."""

    calls: NonNegativeInt = 300
    tokens: NonNegativeInt = 2_000_000
    cost: NonNegativeFloat = 2


class Budgets(Section):
    """Daily caps on the model usage that agents report."""

    per_person: PersonCaps = PersonCaps()
    per_channel: DayCaps = DayCaps()


class FileLimits(Section):
    """How large a file may be, inside a message and behind an address."""

    inline_bytes: PositiveInt = 4_500_000
    uri_bytes: PositiveInt = 50_000_000
    public_url: str | None = None


class Limits(Section):
    """Limits on each person.

    One account may stand for a script or an alert channel, so the defaults only stop a runaway.
    """

    request_characters: PositiveInt = 1_000_000
    requests_per_minute: PositiveInt = 10_000
    open_runs: PositiveInt = 20_000
    queued_replies: PositiveInt = 100


class Intake(Section):
    """The bots whose messages start work in a channel."""

    bots: tuple[str, ...] = ()  # bot ids, app ids or bot user ids
    owner: str | None = None  # the person on whose behalf, and under whose policy and budget, a bot's message runs
    per_minute: PositiveInt = 10

    @model_validator(mode="after")
    def _check_owner(self) -> Self:
        if self.bots and not self.owner:
            raise ValueError("bots need an owner, who can answer the agent's questions")
        return self


class ChannelConfig(Section):
    """What differs in one channel."""

    intake: Intake | None = None
    language: Language | None = None
    default: str | None = None
    agents: list[str] | None = Field(default=None, min_length=1)


_ANY_CHANNEL = ChannelConfig()


class BotConfig(Section):
    """All of bot.yaml."""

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
    audit_days: float = Field(default=0, ge=0)  # 0 keeps the audit trail for good
    web_port: int = Field(default=8080, ge=0, lt=65536)
    port: int = Field(default=3000, gt=0, lt=65536)

    def channel(self, channel: str) -> ChannelConfig:
        return self.channels.get(channel) or self.channels.get("*") or _ANY_CHANNEL

    def policy(self, agent: str, channel: str) -> Policy:
        return combine(self.policies, agent, channel)

    def language_for(self, channel: str, text: str) -> Language:
        return self.channel(channel).language or self.language or language_of(text)

    def agents_in(self, channel: str) -> list[str]:
        """The agents allowed there, the default first."""
        settings = self.channel(channel)
        allowed = settings.agents or [agent.name for agent in self.agents]
        return sorted(allowed, key=lambda name: name != settings.default)

    @model_validator(mode="after")
    def _check_policies_can_be_met(self) -> Self:
        channels = {channel for rule in self.policies for channel in rule.channels or ()}
        for agent in self.agents:
            for channel in ("", *sorted(channels)):
                if agent.name not in self.agents_in(channel):
                    continue
                reason = self.policy(agent.name, channel).impossible()
                if reason:
                    raise ValueError(f"policies: for {agent.name} in {channel or 'any other channel'}, {reason}")
        return self

    @model_validator(mode="after")
    def _check_agent_names(self) -> Self:
        names = {agent.name for agent in self.agents}
        if len(names) < len(self.agents):
            raise ValueError("agents: two have the same name")
        named_in_policies = {name for rule in self.policies for name in rule.agents or ()}
        _refuse_unknown_agents("policies", named_in_policies - names)
        for channel, settings in self.channels.items():
            _refuse_unknown_agents(f"channels.{channel}.agents", set(settings.agents or ()) - names)
            allowed = settings.agents or names
            if settings.default and settings.default not in allowed:
                raise ValueError(f"channels.{channel}.default: {settings.default} is not among its agents")
        return self


def _refuse_unknown_agents(key: str, unknown: set[str]) -> None:
    if unknown:
        raise ValueError(f"{key}: there is no agent {min(unknown)}")


def positive(variable: str, default: float) -> float:
    """The positive number in an environment variable."""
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


def _is_name_free(name: str, config: BotConfig) -> bool:
    return not locate(name).exists() and all(agent.name != name for agent in config.agents)


def _with_only_agent(config: BotConfig, url: str) -> BotConfig:
    """Routes every channel to the agent at THREADESK_AGENT_URL, in place of those in the YAML."""
    if any(rule.agents for rule in config.policies):
        raise ConfigError(
            "THREADESK_AGENT_URL would escape the policies that name agents. List it in bot.yaml instead."
        )
    token_env = "THREADESK_AGENT_TOKEN" if os.environ.get("THREADESK_AGENT_TOKEN") else None
    agent = DelegateConfig(name="agent", url=url, token_env=token_env)
    no_routes = {"default": None, "agents": None}
    channels = {channel: settings.model_copy(update=no_routes) for channel, settings in config.channels.items()}
    return config.model_copy(update={"agents": [agent], "channels": channels})


def load_bot() -> BotConfig:
    """Reads bot.yaml, and applies the environment variables that override it."""
    config = load(BotConfig, locate("bot"))
    windows = {name: positive(f"THREADESK_{name.upper()}", seconds) for name, seconds in config.windows}
    overrides = {
        "windows": Windows(**windows),
        "port": _port("PORT", config.port),
        "web_port": _port("THREADESK_WEB_PORT", config.web_port),
    }
    config = config.model_copy(update=overrides)
    agent_url = os.environ.get("THREADESK_AGENT_URL")
    if agent_url:
        return _with_only_agent(config, agent_url)
    if os.environ.get(WITH_EXAMPLE) and _is_name_free(EXAMPLE.name, config):
        return config.model_copy(update={"agents": [*config.agents, EXAMPLE]})
    return config
