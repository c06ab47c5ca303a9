"""Who may start work and who may approve it. People are Slack user ids, and groups are user group ids."""

from pydantic import Field, PositiveFloat, PositiveInt

from threadesk.config.files import Section


def is_group(who: str) -> bool:
    return who.startswith("S")


class Policy(Section):
    starters: tuple[str, ...] | None = None  # anyone
    approvers: tuple[str, ...] | None = None  # the requester
    approvals: PositiveInt = 1
    self_approval: bool = True
    sign_off_answers: bool = True  # whether named approvers must also approve an answer to a plain-text pause
    guests: bool = False
    external: bool = False
    gate: bool = False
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
        named = {*(("the requester",) if self.approvers is None else self.approvers), *self.escalate_to}
        if not any(map(is_group, named)) and len(named) < self.approvals:
            return f"approvals is {self.approvals}, but only {len(named)} can approve"
        return None


class Rule(Policy):
    """Sets the keys that it names, for these agents in these channels."""

    agents: tuple[str, ...] | None = None  # all
    channels: tuple[str, ...] | None = None  # all

    def covers(self, agent: str, channel: str) -> bool:
        return (self.agents is None or agent in self.agents) and (self.channels is None or channel in self.channels)


_DEFAULT = Policy()


def combine(rules: list[Rule], agent: str, channel: str) -> Policy:
    """A later rule overrides an earlier one, key by key."""
    policy = _DEFAULT
    for rule in rules:
        if rule.covers(agent, channel):
            keys = rule.model_fields_set - {"agents", "channels"}
            policy = policy.model_copy(update={key: getattr(rule, key) for key in keys})
    return policy
