"""Who may start work and who may approve it. Once the bot runs, each channel, person and group is an id."""

from pydantic import Field, PositiveFloat, PositiveInt, ValidationInfo, field_validator

from threadesk.config.files import Section
from threadesk.config.names import EVERY, is_local, is_name


def is_group(who: str) -> bool:
    return who.startswith("S") and not is_name(who)


class Policy(Section):
    """The rules in force for one agent in one channel."""

    starters: tuple[str, ...] | None = None
    """The people and user groups who may start work. Without it, anyone may."""
    approvers: tuple[str, ...] | None = None
    """The people and user groups who may decide an approval. Without it, the requester does. Questions are always
    answered by the requester."""
    approvals: PositiveInt = 1
    """How many different people must approve. Any rejection or request for changes is final."""
    self_approval: bool = True
    """Whether the requester counts, when among the approvers."""
    sign_off_answers: bool = True
    """Whether named approvers must also approve an answer to a pause in plain text."""
    guests: bool = False
    """Whether the workspace's guests may start and approve."""
    external: bool = False
    """Whether people from other organisations may start and approve."""
    gate: bool = False
    """Whether each request needs approval before it is sent. Answers to the agent's questions do not."""
    card_channel: str | None = None
    """A Slack channel that also gets each approval's card."""
    approval_seconds: PositiveFloat | None = None
    """How long an approval stays open, in place of `windows.approval_seconds`."""
    remind_at: float = Field(default=0.5, ge=0, lt=1)
    """The share of that time after which the one reminder goes out. 0 sends none."""
    escalate_to: tuple[str, ...] = ()
    """The people and user groups who may also decide from `escalate_at` on, and are then told so."""
    escalate_at: float = Field(default=0.75, gt=0, lt=1)
    """The share of the approval's time after which it is escalated."""

    @field_validator("starters")
    @classmethod
    def _read_anyone(cls, named: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return None if named and EVERY in named else named

    @field_validator("approvers", "escalate_to")
    @classmethod
    def _refuse_anyone(cls, named: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if named and EVERY in named:
            raise ValueError('"*" names nobody here; list people, or a user group such as "@approvers"')
        return named

    @field_validator("card_channel")
    @classmethod
    def _check_card_channel(cls, channel: str | None) -> str | None:
        if channel is not None and (channel in ("", EVERY) or is_local(channel)):
            raise ValueError('must be one Slack channel, such as "#approvals"')
        return channel

    @property
    def named_approvers(self) -> tuple[str, ...]:
        return (*(self.approvers or ()), *self.escalate_to)

    def impossible(self) -> str | None:
        """Why nobody could ever satisfy this, as far as that shows without asking Slack."""
        if self.starters == ():
            return "starters is empty, so nobody can start work"
        if self.approvers is None and not self.self_approval:
            return "self_approval is false, but no approvers are named"
        approvers = ("the requester",) if self.approvers is None else self.approvers
        named = {*approvers, *self.escalate_to}
        may_have_group = any(is_group(who) or is_name(who) for who in self.named_approvers)
        if not may_have_group and len(named) < self.approvals:
            return f"approvals is {self.approvals}, but only {len(named)} can approve"
        return None


class Rule(Policy):
    """Sets the keys that it names, for these agents in these channels."""

    agents: tuple[str, ...] | None = None
    """The agents and callers that the rule applies to. Without it, it applies to all."""
    channels: tuple[str, ...] | None = None
    """The channels that the rule applies in. Without it, it applies in all."""

    @field_validator("agents", "channels")
    @classmethod
    def _read_scope(cls, named: tuple[str, ...] | None, info: ValidationInfo) -> tuple[str, ...] | None:
        if named == ():
            raise ValueError(f"is empty, so the rule would never apply; leave it out for all {info.field_name}")
        return None if named and EVERY in named else named

    @property
    def keys(self) -> set[str]:
        """Those of the policy that it sets."""
        return self.model_fields_set - {"agents", "channels"}

    def covers(self, agent: str, channel: str) -> bool:
        covers_agent = self.agents is None or agent in self.agents
        covers_channel = self.channels is None or channel in self.channels
        return covers_agent and covers_channel


_DEFAULT = Policy()


def combine(rules: list[Rule], agent: str, channel: str) -> Policy:
    """The policy for an agent in a channel. A later rule overrides an earlier one, key by key."""
    policy = _DEFAULT
    for rule in rules:
        if rule.covers(agent, channel):
            policy = policy.model_copy(update={key: getattr(rule, key) for key in rule.keys})
    return policy
