"""What happens when a run comes due: the response window's notice, or a reminder, an escalation and then expiry."""

import math

from threadesk.bot.core.runs import lifecycle
from threadesk.bot.model.deciders import escalated_to
from threadesk.bot.model.events import Prompted, Reminded, Slow, Trouble
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.store.unit_of_work import UnitOfWork
from threadesk.config.policy import Policy


def next_due(policy: Policy, prompt: Prompt) -> float:
    return min(prompt.deadline, _reminder_time(policy, prompt), escalation_time(policy, prompt))


async def handle_due(unit: UnitOfWork, run: Run, escalate_to: list[str] | None = None) -> None:
    """`escalate_to` is whom an escalation tells, where the directory has been asked."""
    if run.due is None or run.due > unit.now:
        return  # another replica was first
    if run.state != "waiting" and run.is_from_caller:
        await lifecycle.lapse(unit, run)
        return
    if run.state != "waiting":
        unit.update(run, due=None)
        unit.append(run, Slow())
        return
    prompt = await unit.prompt(run.prompt_id)
    if prompt is None or unit.now >= prompt.deadline:
        await expire(unit, run)
    else:
        _remind(unit, run, prompt, escalate_to)


async def expire(unit: UnitOfWork, run: Run) -> None:
    prompt = await unit.prompt(run.prompt_id)
    signed = {"user": prompt.signers} if prompt and prompt.signers else {}
    if run.is_from_caller:  # which has been told, so nobody would collect what Reopen brought
        unit.notice(run, "callers.expired", agent=run.agent)
    else:
        unit.append(run, Trouble("expired", signed))
    await lifecycle.cancel(unit, run, "expired")


def _remind(unit: UnitOfWork, run: Run, prompt: Prompt, escalate_to: list[str] | None) -> None:
    """A reminder and an escalation that came due together, as after a shutdown, make one message."""
    policy = unit.policy(run)
    reminds = _reminder_time(policy, prompt) <= unit.now
    escalates = escalation_time(policy, prompt) <= unit.now
    if reminds or escalates:
        unit.update(prompt, reminded=prompt.reminded or reminds, escalated=prompt.escalated or escalates)
    if escalate_to is None:
        escalate_to = escalated_to(policy, run, prompt)
    if escalates and escalate_to:
        unit.append(run, Reminded(prompt.id, escalated=True, to=escalate_to))
    elif reminds:
        unit.append(run, Reminded(prompt.id, escalated=False))
    if escalates:
        unit.append(run, Prompted(prompt.id, prompt.hash, again=True))
    unit.update(run, due=next_due(policy, prompt))


def _reminder_time(policy: Policy, prompt: Prompt) -> float:
    if prompt.reminded or not policy.remind_at:
        return math.inf
    return _after_share(prompt, policy.remind_at)


def escalation_time(policy: Policy, prompt: Prompt) -> float:
    if prompt.escalated or not policy.escalate_to or not prompt.is_approval:
        return math.inf
    return _after_share(prompt, policy.escalate_at)


def _after_share(prompt: Prompt, share: float) -> float:
    return prompt.opened + share * (prompt.deadline - prompt.opened)
