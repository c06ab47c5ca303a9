"""Picks the sentence for a prompt's standing, so that every console says the same."""

from threadesk.bot.core.records import Ask, Run


def standing(run: Run, ask: Ask) -> tuple[str, dict[str, object]]:
    """A catalogue key and its values. A decision is named only once the agent has taken it."""
    if ask.state == "open":
        return f"run.open_{ask.prompt.kind}", {"user": run.requester, "deadline": ask.deadline}
    if ask.state in ("expired", "void") or ask.answer is None:
        return f"run.closed_{ask.state}", {"deadline": ask.deadline}
    if ask.state == "decided":
        key = "sending"
    elif ask.answer.approved is None:
        key = "answered"
    elif ask.answer.approved:
        key = "approved"
    else:
        key = "changes_requested" if ask.answer.text else "rejected"
    return f"run.{key}", {"user": ask.decided_by, "when": ask.decided_at}


def quoted(ask: Ask) -> str:
    """What the person chose or wrote in a dialog. A typed reply already stands in the thread."""
    return ask.answer.text if ask.answer and ask.state == "taken" and ask.prompt.kind != "question" else ""
