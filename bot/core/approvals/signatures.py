"""Judges the signatures on an open approval by the policy in force, which may have changed since they were given."""

from collections.abc import Collection

from threadesk.bot.core.approvals import access, decisions
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.model.events import Prompted
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.store.unit_of_work import UnitOfWork


async def review(dispatcher: Dispatcher, prompt_id: str) -> None:
    """The job that judges a partly signed approval after a start. A failed look-up raises, so the job repeats."""
    found = await dispatcher.queries.prompt_with_run(prompt_id)
    if found is None:
        return
    run, prompt = found
    if prompt.state == "open" and run.console in dispatcher.consoles:
        lapsed = await access.lapsed_signers(dispatcher.directory, dispatcher.queries.policy(run), run, prompt)
        await apply_policy(dispatcher, run, prompt, lapsed)


async def apply_policy(dispatcher: Dispatcher, run: Run, prompt: Prompt, lapsed: Collection[str]) -> None:
    """Strikes the signatures that have lapsed, and concludes the approval if those that stand are enough."""
    needed = dispatcher.queries.policy(run).approvals
    if not lapsed and len(prompt.signers) < needed:
        return
    judged = prompt.signers
    async with dispatcher.unit_of_work() as unit:
        run, prompt = await unit.lock_prompt(run, prompt)
        if prompt.state != "open" or unit.now >= prompt.deadline:
            return
        _strike(unit, run, prompt, lapsed)
        standing = [user for user in prompt.signers if user in judged]
        if len(standing) >= needed:
            unit.notice(run, "enough_signatures", user=prompt.signers, needed=needed, prompt=prompt.id)
            await decisions.conclude(unit, run, prompt)


def _strike(unit: UnitOfWork, run: Run, prompt: Prompt, lapsed: Collection[str]) -> None:
    struck = [user for user in prompt.signers if user in lapsed]
    if not struck:
        return
    standing = tuple(user for user in prompt.signers if user not in lapsed)
    if standing:
        unit.update(prompt, signers=standing, decided_by=standing[-1])
    else:  # what they filled in or edited goes with them
        unit.update(prompt, signers=standing, answer=None, decided_by=None, decided_at=None)
    unit.notice(run, "signature_lapsed", user=struck, prompt=prompt.id)
    unit.append(run, Prompted(prompt.id, prompt.hash, again=True))
