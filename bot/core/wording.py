"""What a prompt's card says, so that every console says the same."""

from collections.abc import Mapping

from threadesk.adapters.a2a.forms.calls import call_markdown
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import fenced
from threadesk.bot.core.access import deciders
from threadesk.bot.core.records import GATE, SIGN_OFF, Ask, Run
from threadesk.bot.core.visible import revealed
from threadesk.config.catalogue import Language, say
from threadesk.config.policy import Policy

MOMENTS = ("deadline", "when")  # the values that are times

type Line = tuple[str, dict[str, object]]  # a catalogue key and its values


def content(ask: Ask, language: Language) -> str:
    """What a card is about, as Markdown, with any edits and single decisions in place."""
    text = prompt_markdown(ask.prompt, ask.answer, language)
    return revealed(text) if ask.prompt.kind == "approval" else text


def prompt_markdown(prompt: PromptContent, answer: Answer | None = None, language: Language = "en") -> str:
    """The calls come first, where no unclosed markup of the agent's can swallow them."""
    made = answer.calls if answer else ()
    sections = []
    for number, call in enumerate(prompt.calls):
        decision = made[number] if made else None
        label = f"{number + 1}." if len(prompt.calls) > 1 else ""
        if decision and label:
            label = f"{'✅' if decision.approved else '❌'} {label}"
        sections.append(call_markdown(call, label=label, edited=decision.arguments if decision else None))
        if decision and decision.text:
            heading = say("calls.answer_label" if decision.approved else "calls.reason_label", language)
            sections.append(f"{heading}:\n{fenced(decision.text)}")
    return "\n\n".join(filter(None, (*sections, prompt.work, prompt.text)))


def _title(prompt: PromptContent) -> str:
    if prompt.dialect in (GATE, SIGN_OFF):
        return f"asks_{prompt.dialect}"
    return f"asks_{prompt.kind}" if prompt.kind in ("approval", "sign_in") else "asks"


def card_lines(policy: Policy, run: Run, ask: Ask) -> list[Line]:
    """The title, then how the prompt stands."""
    asks = _title(ask.prompt)
    title: Line = f"run.{asks}", {"agent": ask.prompt.asked_by or run.agent}
    if ask.state != "open":
        return [title, _outcome(ask)]
    lines: list[Line] = [
        (f"run.open_{ask.prompt.kind}", {"user": deciders(policy, run, ask), "deadline": ask.deadline})
    ]
    if ask.prompt.may_be_approval and policy.approvers is not None and policy.sign_off_answers:
        lines.append(("run.answer_needs_sign_off", {}))
    if ask.prompt.kind == "approval" and not policy.self_approval:
        lines.append(("run.not_the_requester", {}))
    if ask.prompt.kind == "approval" and policy.approvals > 1:
        count: dict[str, object] = {"count": len(ask.signers), "needed": policy.approvals, "user": ask.signers}
        lines.insert(0, ("run.progress_signed" if ask.signers else "run.progress", count))
    return [title, *lines]


def _outcome(ask: Ask) -> Line:
    """A decision is named only once the agent has taken it."""
    if ask.state == "taken" and ask.prompt.kind == "sign_in":
        return "run.went_on", {}
    if ask.state in ("expired", "void") or ask.answer is None:
        return f"run.closed_{ask.state}", {"deadline": ask.deadline}
    key = _outcome_key(ask, ask.answer)
    who = ask.signers if ask.signers and ask.answer.approved else ask.decided_by
    return f"run.{key}", {"user": who, "when": ask.decided_at}


def _outcome_key(ask: Ask, answer: Answer) -> str:
    if ask.state != "taken":
        return {"decided": "sending", "referred": "referred", "unknown": "outcome_unknown"}[ask.state]
    if ask.prompt.kind == "secret":
        return "provided" if answer.approved else "skipped"
    if answer.approved is None:
        return "answered"
    if answer.approved:
        return "approved" if all(each.approved for each in answer.calls) else "partly_approved"
    return "changes_requested" if answer.text and not ask.prompt.calls else "rejected"


def reminder(policy: Policy, run: Run, ask: Ask, escalated: bool) -> Line:
    pending = [who for who in deciders(policy, run, ask) if who not in ask.signers]
    who = policy.escalate_to if escalated else pending
    return "run.escalated" if escalated else "run.reminder", {"user": who, "deadline": ask.deadline}


def quoted(ask: Ask) -> str:
    """What was chosen, or written in a dialog. A typed reply already stands in the thread."""
    if not ask.answer or ask.state not in ("open", "taken") or ask.prompt.kind == "question":
        return ""
    return revealed(ask.answer.text or "\n".join(_by_field(ask, ask.answer.values)))


def early_words(ask: Ask) -> str:
    """What was typed before a question was shown, and has not been used."""
    if ask.typed_early is None:
        return ""
    files = (f"📎 {file.name}" for file in ask.typed_early.files)
    return "\n".join(filter(None, (ask.typed_early.text, *files)))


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
