"""Picks the sentence for a prompt's standing, so that every console says the same."""

from collections.abc import Mapping

from threadesk.bot.core.records import Ask, Run
from threadesk.config.catalogue import say


def standing(run: Run, ask: Ask) -> tuple[str, dict[str, object]]:
    """A catalogue key and its values. A decision is named only once the agent has taken it."""
    if ask.state == "open":
        return f"run.open_{ask.prompt.kind}", {"user": run.requester, "deadline": ask.deadline}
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
    return f"run.{key}", {"user": ask.decided_by, "when": ask.decided_at}


def quoted(ask: Ask) -> str:
    """What the person chose or wrote in a dialog. A typed reply already stands in the thread."""
    if not ask.answer or ask.state != "taken" or ask.prompt.kind == "question":
        return ""
    return ask.answer.text or "\n".join(_by_field(ask, ask.answer.values))


def complaints(run: Run, ask: Ask) -> str:
    """Why the agent asks the same again."""
    if not ask.prompt.complaints or ask.state != "open":
        return ""
    return "\n".join([say("run.not_accepted", run.language), *_by_field(ask, ask.prompt.complaints)])


def _by_field(ask: Ask, values: Mapping[str, object]) -> list[str]:
    labels = {field.name: f"{field.label}: " for field in ask.prompt.fields}
    shown = {name: ", ".join(value) if isinstance(value, list) else value for name, value in values.items()}
    return [f"{labels.get(name, '')}{value}" for name, value in shown.items()]
