"""What a caller is told of its request."""

from datetime import UTC, datetime

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.callers.contents import value_of
from threadesk.bot.model.callers import Outcome, Status
from threadesk.bot.model.content import Answer
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.model.redacting import is_erased
from threadesk.config.callers import CallerConfig


def outcome_of(caller: CallerConfig, run: Run, prompt: Prompt, now: float) -> Outcome:
    status, reason = _status(caller, run, prompt, now)
    details: Json = {}
    if prompt.answer and prompt.decided_at and status in ("approved", "rejected", "answered"):
        details = _decision(prompt, prompt.answer) | {"decided_at": _moment(prompt.decided_at)}
        if status == "approved":
            details["collect_by"] = _moment(prompt.decided_at + caller.collect_seconds)
    return Outcome(
        id=run.id,
        key=run.input_key or "",
        status=status,
        hash=prompt.hash,
        deadline=_moment(prompt.deadline),
        reason=reason,
        **details,
    )


def _status(caller: CallerConfig, run: Run, prompt: Prompt, now: float) -> tuple[Status, str]:
    too_old = f"It was approved, but an approval counts for only {caller.collect_seconds:g} seconds. Use a new key."
    if not run.ended:
        return "pending", ""
    if run.state == "failed":
        return "failed", f"The card could not be posted in {run.channel}. Invite the bot there, and use a new key."
    if run.state == "canceled":
        return "withdrawn", "It was withdrawn, or its run was stopped or failed. To ask again, use a new key."
    if run.state == "expired" and prompt.state == "expired":
        return "expired", "Nobody decided in time. To ask again, use a new key."
    if run.state == "expired":
        return "expired", too_old
    if run.state == "rejected":
        return "rejected", ""
    if is_erased(prompt.content):
        return "expired", "The request has been erased."
    if not prompt.is_approval:
        return "answered", ""
    is_fresh = now < (prompt.decided_at or 0) + caller.collect_seconds
    return ("approved", "") if prompt.is_approved and is_fresh else ("expired", too_old)


def _decision(prompt: Prompt, answer: Answer) -> Json:
    decision: Json = {"decided_by": prompt.decided_by}
    if answer.approved is False:
        reasons = (answer.text, *(call.text for call in answer.calls))
        return decision | {"comment": "\n".join(filter(None, reasons))}
    decision |= {"approvers": list(prompt.signers), "answer": value_of(prompt.content, answer)}
    if prompt.content.calls:
        edited = answer.calls[0].arguments if answer.calls else None
        decision["edited"] = edited is not None
        decision["arguments"] = prompt.content.calls[0].arguments if edited is None else edited
    return decision


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
