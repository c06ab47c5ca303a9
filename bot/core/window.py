"""The decision window: one reminder, perhaps an escalation, then expiry."""

from threadesk.bot.core import runs
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import ESCALATED, REMINDED, Ask, Run
from threadesk.config.policy import Policy


def _steps(policy: Policy, ask: Ask) -> dict[int, float]:
    """When each step that has not been taken is due."""
    shares = {REMINDED: policy.remind_at, ESCALATED: policy.escalate_at}
    if not policy.escalate_to or ask.prompt.kind != "approval":
        del shares[ESCALATED]
    length = ask.deadline - ask.opened
    return {step: ask.opened + share * length for step, share in shares.items() if share and not ask.stage & step}


def next_due(policy: Policy, ask: Ask) -> float:
    return min([ask.deadline, *_steps(policy, ask).values()])


async def tick(change: Change, run: Run) -> None:
    """Steps that came due together, as after a stop, make one message."""
    ask, policy = await change.ask(run.prompt_id), change.policy(run)
    if ask is None or change.now >= ask.deadline:
        await expire(change, run)
        return
    if due := sum(step for step, when in _steps(policy, ask).items() if when <= change.now):
        await change.update(ask, stage=ask.stage | due)
        await change.record(run, "reminder", prompt=ask.id, escalated=bool(due & ESCALATED))
        if due & ESCALATED:
            await change.record(run, "prompt", prompt=ask.id, hash=ask.hash, again=True)
    await change.update(run, due=next_due(policy, ask))


async def expire(change: Change, run: Run) -> None:
    await change.record(run, "trouble", say="expired")
    await runs.cancel(change, run, "expired")
