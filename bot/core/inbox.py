"""What waits on one person."""

from threadesk.bot.core import access
from threadesk.bot.core.directory import Directory
from threadesk.bot.core.records import Ask, Run
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.core.store import Store

_CANDIDATES = 100  # per source, soonest first


async def waiting_on(store: Store, directory: Directory, user: str, most: int) -> list[tuple[Run, Ask]]:
    """Looks only at the person's own runs, and at those under a rule that names them."""
    candidates = await store.waiting_runs(_CANDIDATES, requester=[user])
    for rule in store.config.policies:
        try:
            if await access.listed(directory, user, (*(rule.approvers or ()), *rule.escalate_to)):
                candidates += await store.waiting_runs(_CANDIDATES, agent=rule.agents, channel=rule.channels)
        except Refusal:
            continue
    found: dict[str, tuple[Run, Ask]] = {}
    for run in sorted(candidates, key=lambda run: run.due or 0):
        if len(found) < most and (ask := await store.ask(run.prompt_id)) and user not in ask.signers:
            try:
                await access.may_decide(directory, store.policy(run), run, ask, user)
            except Refusal:
                continue
            found[run.id] = run, ask
    return list(found.values())
