"""What waits on one person."""

from contextlib import suppress

from threadesk.bot.core.approvals import access
from threadesk.bot.core.directory import Directory
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.store.queries import Queries

_CANDIDATES = 100  # per source, soonest first


async def waiting_on(queries: Queries, directory: Directory, user: str, most: int) -> list[tuple[Run, Prompt]]:
    """The prompts that the person may decide and has not signed, soonest first."""
    found: dict[str, tuple[Run, Prompt]] = {}
    for run in await _candidates(queries, directory, user):
        if len(found) == most:
            break
        prompt = await queries.prompt(run.prompt_id)
        if prompt is None or user in prompt.signers:
            continue
        with suppress(Refusal):
            await access.check_may_decide(directory, queries.policy(run), run, prompt, user)
            found[run.id] = (run, prompt)
    return list(found.values())


async def _candidates(queries: Queries, directory: Directory, user: str) -> list[Run]:
    """The person's own waiting runs, and those under a rule that names them."""
    runs = await queries.waiting_runs(_CANDIDATES, requester=[user])
    for rule in queries.config.policies:
        named = (*(rule.approvers or ()), *rule.escalate_to)
        with suppress(Refusal):
            if await access.is_listed(directory, user, named):
                runs += await queries.waiting_runs(_CANDIDATES, agent=rule.agents, channel=rule.channels)
    return sorted(runs, key=lambda run: run.due or 0)
