"""Who may start work and who may approve it. People are Slack user ids, and groups are user group ids."""

from pydantic import Field, PositiveFloat, PositiveInt

from threadesk.config.files import Section


def is_group(who: str) -> bool:
    return who.startswith("S")


class Policy(Section):
    """The rules in force for one agent in one channel."""

    starters: tuple[str, ...] | None = None  # anyone
    approvers: tuple[str, ...] | None = None  # the requester
    approvals: PositiveInt = 1
    self_approval: bool = True
    sign_off_answers: bool = True  # whether named approvers must also approve an answer to a plain-text pause
    guests: bool = False
    external: bool = False
    gate: bool = False
    card_channel: str | None = None  # where approvers also find the cards
    approval_seconds: PositiveFloat | None = None
    remind_at: float = Field(default=0.5, ge=0, lt=1)  # of the window; 0 sends no reminder
    escalate_to: tuple[str, ...] = ()
    escalate_at: float = Field(default=0.75, gt=0, lt=1)

    def impossible(self) -> str | None:
        """Why nobody could ever satisfy this, as far as that shows without asking Slack."""
        if self.starters == ():
            return "starters is empty, so nobody can start work"
        if self.approvers is None and not self.self_approval:
            return "self_approval is false, but no approvers are named"
        approvers = ("the requester",) if self.approvers is None else self.approvers
        named = {*approvers, *self.escalate_to}
        has_group = any(is_group(who) for who in named)
        if not has_group and len(named) < self.approvals:
            return f"approvals is {self.approvals}, but only {len(named)} can approve"
        return None


class Rule(Policy):
    """Sets the keys that it names, for these agents in these channels."""

    agents: tuple[str, ...] | None = None  # all
    channels: tuple[str, ...] | None = None  # all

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
            keys = rule.model_fields_set - {"agents", "channels"}
            policy = policy.model_copy(update={key: getattr(rule, key) for key in keys})
    return policy
