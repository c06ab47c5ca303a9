"""What a prompt's card says, so that every console says the same."""

from collections.abc import Mapping

from threadesk.bot.core.access import deciders
from threadesk.bot.core.records import GATE, Ask, Run
from threadesk.bot.core.visible import revealed
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import Policy

MOMENTS = ("deadline", "when")  # the values that are times

type Line = tuple[str, dict[str, object]]  # a catalogue key and its values


def content(ask: Ask) -> str:
    return revealed(ask.prompt.text) if ask.prompt.kind == "approval" else ask.prompt.text


def card_lines(policy: Policy, run: Run, ask: Ask) -> list[Line]:
    """The title, then how the prompt stands."""
    asks = "asks_gate" if ask.prompt.dialect == GATE else "asks_approval" if ask.prompt.kind == "approval" else "asks"
    title: Line = f"run.{asks}", {"agent": ask.prompt.asked_by or run.agent}
    if ask.state != "open":
        return [title, _outcome(ask)]
    lines: list[Line] = [
        (f"run.open_{ask.prompt.kind}", {"user": deciders(policy, run, ask), "deadline": ask.deadline})
    ]
    if ask.prompt.kind == "approval" and not policy.self_approval:
        lines.append(("run.not_the_requester", {}))
    if ask.prompt.kind == "approval" and policy.approvals > 1:
        count: dict[str, object] = {"count": len(ask.signers), "needed": policy.approvals, "user": ask.signers}
        lines.insert(0, ("run.progress_signed" if ask.signers else "run.progress", count))
    return [title, *lines]


def _outcome(ask: Ask) -> Line:
    """A decision is named only once the agent has taken it."""
    if ask.state in ("expired", "void") or ask.answer is None:
        return f"run.closed_{ask.state}", {"deadline": ask.deadline}
    if ask.state == "decided":
        key = "sending"
    elif ask.prompt.kind == "secret":
        key = "provided" if ask.answer.approved else "skipped"
    elif ask.answer.approved is None:
        key = "answered"
    elif ask.answer.approved:
        key = "approved"
    else:
        key = "changes_requested" if ask.answer.text else "rejected"
    return f"run.{key}", {"user": ask.signers if key == "approved" else ask.decided_by, "when": ask.decided_at}


def reminder(policy: Policy, run: Run, ask: Ask, escalated: bool) -> Line:
    pending = [who for who in deciders(policy, run, ask) if who not in ask.signers]
    who = policy.escalate_to if escalated else pending
    return "run.escalated" if escalated else "run.reminder", {"user": who, "deadline": ask.deadline}


def quoted(ask: Ask) -> str:
    """What was chosen, or written in a dialog. A typed reply already stands in the thread."""
    if not ask.answer or ask.state not in ("open", "taken") or ask.prompt.kind == "question":
        return ""
    return revealed(ask.answer.text or "\n".join(_by_field(ask, ask.answer.values)))


def complaints(ask: Ask, language: Language) -> str:
    """Why the agent asks the same again."""
    if not ask.prompt.complaints:
        return ""
    return "\n".join([say("run.not_accepted", language), *_by_field(ask, ask.prompt.complaints)])


def _by_field(ask: Ask, values: Mapping[str, object]) -> list[str]:
    labels = {field.name: f"{field.label}: " for field in ask.prompt.fields}
    return [f"{labels.get(name, '')}{_shown(value)}" for name, value in values.items()]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "✓" if value else "✗"
    return ", ".join(value) if isinstance(value, list) else str(value)
