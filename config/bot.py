"""The bot's settings: its YAML, with the environment on top."""

import math
import os
from collections.abc import Callable, Mapping
from typing import Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from threadesk.config import edges
from threadesk.config.agent import DelegateConfig
from threadesk.config.budget import Caps, DayCaps
from threadesk.config.callers import CallerConfig
from threadesk.config.catalogue import Language, language_of
from threadesk.config.comments import lost_names
from threadesk.config.files import ConfigError, Section, load, locate
from threadesk.config.names import EVERY, LOCAL, Reference, Role, is_local, is_name
from threadesk.config.policy import Policy, Rule, combine, is_group

WITH_EXAMPLE = "THREADESK_WITH_EXAMPLE"  # set by `threadesk demo`
EXAMPLE = DelegateConfig(
    name="refunds",
    graph="threadesk.agents.refunds.graph:agent",
    description="Refunds orders in a made-up shop. An example of an ordinary LangChain agent.",
)


class Windows(Section):
    """How long a thread waits in silence for an agent, and how long an agent waits for a person."""

    response_seconds: PositiveFloat = 45
    """How long a thread waits in silence for an agent before it is told that work goes on."""
    approval_seconds: PositiveFloat = 3600
    """How long an approval stays open. After that the task is cancelled."""
    question_seconds: PositiveFloat = 86400
    """How long any other prompt stays open. After that the task is cancelled."""


class PersonCaps(Caps):
    """What one person's requests may use in a day."""

    calls: NonNegativeInt = 300
    tokens: NonNegativeInt = 2_000_000
    cost: NonNegativeFloat = 2


class Budgets(Section):
    """Daily caps on the model usage that agents report."""

    per_person: PersonCaps = PersonCaps()
    """What one person's requests may use in a day, which begins at 00:00 UTC. Past it, the run is stopped."""
    per_channel: DayCaps = DayCaps()
    """The same, for all the requests of one channel."""


class FileLimits(Section):
    """How large a file may be, inside a message and behind an address."""

    inline_bytes: PositiveInt = 4_500_000
    """The size of a whole request to an agent, with its attachments in base64. Past it, an attachment goes by a link
    that lasts a day. An agent's inline file of more than this is left out, and named."""
    uri_bytes: PositiveInt = 50_000_000
    """The size of one file that travels by link, in either direction. A larger one is left out, and named."""
    public_url: str | None = None
    """Where agents on other machines reach the bot's `port`, to fetch attachments that go by link."""


class Limits(Section):
    """Limits on each person.

    One account may stand for a script or an alert channel, so the defaults only stop a runaway.
    """

    request_characters: PositiveInt = 1_000_000
    """The length of one message. A longer one is refused."""
    requests_per_minute: PositiveInt = 10_000
    """New requests a minute. Further ones are refused, with the seconds to wait. Mentions, DMs, commands, shortcuts,
    intake messages, schedule firings and local requests count. Retry and Reopen count, but are never refused. Answers,
    buttons, stop, queued replies, refused requests and redelivered events do not count. A minute starts with the first
    request after the last minute ended, so up to twice the limit can pass around that moment."""
    open_runs: PositiveInt = 20_000
    """Runs that have not ended. Further requests are refused until one does."""
    queued_replies: PositiveInt = 100
    """Replies that wait behind one run. Further ones are refused."""


class Intake(Section):
    """The bots whose messages start work in a channel."""

    bots: tuple[str, ...] = ()
    """The bot ids, app ids, bot user ids or names whose top-level posts start tasks too."""
    owner: str | None = None
    """The person as whose request a bot's post runs, under their policy, limits and budget. They answer the agent's
    questions. It is required with `bots`."""
    per_minute: PositiveInt = 10
    """The tasks that the channel's messages may start in any 60 seconds. Further ones are not started."""

    @model_validator(mode="after")
    def _check_owner(self) -> Self:
        if self.bots and not self.owner:
            raise ValueError("bots need an owner, who can answer the agent's questions")
        if self.owner and (self.owner == EVERY or is_group(self.owner)):
            raise ValueError("the owner must be one person")
        if EVERY in self.bots:
            raise ValueError('"*" names no bot here; list each one')
        return self


class ChannelConfig(Section):
    """What differs in one channel."""

    intake: Intake | None = None
    """Makes this an intake channel, in which a top-level message starts a task without a mention."""
    language: Language | None = None
    """The language of the bot's sentences here. It overrides the bot's `language`."""
    default: str | None = None
    """The agent that gets a request that names none. Without it, that is the first one allowed here."""
    agents: list[str] | None = Field(default=None, min_length=1)
    """The agents that are allowed here. Without it, all are."""


_ANY_CHANNEL = ChannelConfig()
_RULE_LISTS: dict[str, Role] = {
    "channels": "channel",
    "starters": "people",
    "approvers": "people",
    "escalate_to": "people",
}

type _Rename = Callable[[str, Role, str], str]  # from a reference's key, role and text to what takes its place


def _renamed_rule(rule: Rule, key: str, rename: _Rename) -> Rule:
    changes: dict[str, object] = {}
    for field, role in _RULE_LISTS.items():
        named = getattr(rule, field)
        if named:
            changes[field] = tuple(dict.fromkeys(rename(f"{key}.{field}", role, each) for each in named))
    if rule.card_channel:
        changes["card_channel"] = rename(f"{key}.card_channel", "card channel", rule.card_channel)
    return rule.model_copy(update=changes)


def _renamed_channel(settings: ChannelConfig, key: str, rename: _Rename) -> ChannelConfig:
    intake = settings.intake
    if not (intake and intake.owner):
        return settings
    owner = rename(f"{key}.intake.owner", "person", intake.owner)
    bots = tuple(rename(f"{key}.intake.bots", "bot", bot) for bot in intake.bots)
    return settings.model_copy(update={"intake": intake.model_copy(update={"owner": owner, "bots": bots})})


class BotConfig(Section):
    """All of bot.yaml."""

    agents: list[DelegateConfig] = Field(min_length=1)
    """The agents behind the console. The first gets a request that names none. The packaged file lists the manager."""
    callers: list[CallerConfig] = []
    """The programs that may ask people over HTTP. Each needs a policy that names approvers."""
    windows: Windows = Windows()
    """How long to wait for agents and for people."""
    budgets: Budgets = Budgets()
    """Daily caps on the model use that agents report. Cost is in their currency."""
    files: FileLimits = FileLimits()
    """How files travel between people and agents."""
    limits: Limits = Limits()
    """Limits on each person, across restarts and replicas. The defaults only stop a runaway loop, since one account may
    stand for a script or an alert channel. In Slack, only the sender sees a refusal."""
    channels: dict[str, ChannelConfig] = {}
    """Settings by channel id or `"#name"`. `"*"` stands for every channel that is not listed, and `local` for the
    terminal and the web console."""
    policies: list[Rule] = []
    """Rules on who may start and approve work. A later rule overrides an earlier one, key by key."""
    language: Language | None = None
    """The language of the bot's sentences. Without it, each request is answered in its own language."""
    suggested_prompts: list[str] = Field(default=[], max_length=4)
    """Up to four requests that Slack offers to a person who opens a conversation with the bot. Without it, the built-in
    manager offers three that need no model, and any other default agent the first four skills of its card."""
    retention_days: float = Field(default=90, ge=0)
    """Days after a run's end at which its results, files, notes and working data are pruned. Its audit trail and cost
    stay. A run stays whole while its cancel or its posts are still on their way. 0 keeps everything."""
    audit_days: float = Field(default=0, ge=0)
    """Days after a run's end at which its audit trail is deleted, with all else of it. 0 keeps it for good, since a
    record of approvals should not vanish unless you chose so."""
    web_port: int = Field(default=8080, ge=0, lt=65536)
    """The port of the terminal and the web console, always on loopback. When it is taken, a free one is used."""
    port: int = Field(default=3000, gt=0, lt=65536)
    """The port of `POST /slack/events`, `GET /readyz`, the callers' API, and links to attachments under `/files/`."""
    _lacks_channel_ids: bool = False  # whether rules name channels that only Slack, which is absent, could identify

    def channel(self, channel: str) -> ChannelConfig:
        return self.channels.get(channel) or self.channels.get("*") or _ANY_CHANNEL

    def policy(self, agent: str, channel: str) -> Policy:
        policy = combine(self.policies, agent, channel)
        if channel != LOCAL and self._lacks_channel_ids:
            return _closed_to_local_people(policy)
        return policy

    def caller(self, name: str) -> CallerConfig | None:
        return next((caller for caller in self.callers if caller.name == name), None)

    def policy_for_caller(self, name: str, channel: str) -> Policy:
        """Where no rule names approvers, that of its own channel holds, so that nobody gets round it by a DM."""
        policy = self.policy(name, channel)
        caller = self.caller(name)
        if caller and policy.approvers is None:
            return self.policy(name, caller.channel)
        return policy

    def language_for(self, channel: str, text: str) -> Language:
        return self.channel(channel).language or self.language or language_of(text)

    def agents_in(self, channel: str) -> list[str]:
        """The agents allowed there, the default first."""
        settings = self.channel(channel)
        allowed = settings.agents or [agent.name for agent in self.agents]
        return sorted(allowed, key=lambda name: name != settings.default)

    def references(self) -> list[Reference]:
        """Every place that names something in Slack, by its id or by its name."""
        found = []

        def note(key: str, role: Role, written: str) -> str:
            if written != EVERY and not is_local(written):
                found.append(Reference(key, role, written))
            return written

        self._renamed(note)
        return list(dict.fromkeys(found))

    def with_ids(self, ids: Mapping[Reference, str]) -> Self:
        """The settings with Slack's ids in place of names. Only then does it show which rules meet in a channel."""
        try:
            config = self._renamed(lambda key, role, written: ids.get(Reference(key, role, written), written))
            config._check_rules()
        except ValueError as error:
            raise ConfigError(f"{locate('bot')}: {error}") from None
        return config

    def without_slack(self) -> Self:
        """The settings for the terminal and the web page alone, where nobody can be asked what a name stands for."""
        for key, role, written in self.references():
            if role == "channel" and is_name(written) and not written.startswith("#"):
                raise ConfigError(
                    f'{locate("bot")}: {key}: {written}: Write "#{written}" for a Slack channel, '
                    f"or {LOCAL} for the terminal and the web page."
                )
        config = self.model_copy()
        config._lacks_channel_ids = any(is_name(channel) for rule in self.policies for channel in rule.channels or ())
        return config

    def idle_rules(self) -> list[str]:
        """A complaint about each rule that sets nothing, as when a stray dash has cut a rule in two."""
        return [
            f"policies.{index}: sets nothing. If the next rule is its other half, take away that rule's dash."
            for index, rule in enumerate(self.policies)
            if not rule.keys
        ]

    def _renamed(self, rename: _Rename) -> Self:
        channels = {}
        for written, settings in self.channels.items():
            channel = rename("channels", "channel", written)
            if channel in channels:
                raise ValueError(f"channels: {written} is listed twice, under two names; keep one")
            channels[channel] = _renamed_channel(settings, f"channels.{written}", rename)
        policies = [_renamed_rule(rule, f"policies.{index}", rename) for index, rule in enumerate(self.policies)]
        callers = [
            caller.model_copy(update={"channel": rename(f"callers.{index}.channel", "channel", caller.channel)})
            for index, caller in enumerate(self.callers)
        ]
        return self.model_copy(update={"channels": channels, "policies": policies, "callers": callers})

    def _check_rules(self) -> None:
        """Refuses a rule that can never apply, and a policy that can never be met."""
        in_rules = {channel for rule in self.policies for channel in rule.channels or ()}
        of_callers = {caller.channel for caller in self.callers}
        channels = sorted({*in_rules, *self.channels, *of_callers} - {EVERY})
        # A name and an id may be one channel, so Slack's channels are judged only once all are ids.
        has_names = any(map(is_name, channels))
        places = [
            (agent, channel)
            for channel in ([LOCAL] if has_names else ["", *channels])
            for agent in self.agents_in(channel)
        ]
        if not has_names:
            self._check_callers_have_approvers()
            places += [(caller.name, caller.channel) for caller in self.callers]
        for agent, channel in places:
            reason = self.policy(agent, channel).impossible()
            if reason:
                where = channel if channel in channels else "any other channel"
                raise ValueError(f"policies: for {agent} in {where}, {reason}")
        for index, rule in enumerate(self.policies):
            if not has_names and rule.channels and not any(rule.covers(*place) for place in places):
                raise ValueError(f"policies.{index}: never applies, since `channels` allows none of its agents there")

    def _check_callers_have_approvers(self) -> None:
        for index, caller in enumerate(self.callers):
            if not self.policy(caller.name, caller.channel).approvers:
                raise ValueError(
                    f"callers.{index}: no policy names approvers for {caller.name} in {caller.channel}. "
                    f"Add one, such as `{{agents: [{caller.name}], approvers: [U0123456789]}}`."
                )

    @model_validator(mode="after")
    def _check_agent_names(self) -> Self:
        names = {agent.name for agent in self.agents}
        if len(names) < len(self.agents):
            raise ValueError("agents: two have the same name")
        named_in_policies = {name for rule in self.policies for name in rule.agents or ()}
        if len({edges.token_from(caller.name) for caller in self.callers}) < len(self.callers):
            raise ValueError("callers: two have names that give the same token variable")
        _refuse_unknown_agents("policies", named_in_policies - names - {caller.name for caller in self.callers})
        for channel, settings in self.channels.items():
            _refuse_unknown_agents(f"channels.{channel}.agents", set(settings.agents or ()) - names)
            allowed = settings.agents or names
            if settings.default and settings.default not in allowed:
                raise ValueError(f"channels.{channel}.default: {settings.default} is not among its agents")
        self._check_rules()
        return self


def _closed_to_local_people(policy: Policy) -> Policy:
    """A rule that could not be matched may be the one that keeps them from deciding in a Slack channel."""
    changes = {"escalate_to": tuple(who for who in policy.escalate_to if not is_local(who))}
    if policy.approvers:
        changes["approvers"] = tuple(who for who in policy.approvers if not is_local(who))
    return policy.model_copy(update=changes)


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
    named = {name for rule in config.policies for name in rule.agents or ()}
    if any(agent.name in named for agent in config.agents):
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
    path = locate("bot")
    problems = lost_names(path, known_keys={*ChannelConfig.model_fields, *Intake.model_fields})
    if problems:
        raise ConfigError("\n".join(f"{path}: {problem}" for problem in problems))
    config = load(BotConfig, path)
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
