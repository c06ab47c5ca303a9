"""What waits on one person."""

from dataclasses import dataclass, field

from threadesk.bot.core.approvals import access
from threadesk.bot.core.directory import Directory
from threadesk.bot.model.errors import LookupFailed
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.store.queries import Queries

_CANDIDATES = 100  # per source, soonest first


@dataclass
class Inbox:
    waiting: list[tuple[Run, Prompt]] = field(default_factory=list)  # soonest first
    unchecked: str = ""  # why it cannot be told whether more waits on the person


async def inbox_of(queries: Queries, directory: Directory, user: str, most: int) -> Inbox:
    """The prompts that the person may decide and has not signed."""
    runs, unchecked = await _candidates(queries, directory, user)
    inbox = Inbox(unchecked=unchecked)
    for run in runs:
        if len(inbox.waiting) == most:
            break
        prompt = await queries.prompt(run.prompt_id)
        if prompt is None or user in prompt.signers:
            continue
        try:
            if await access.may_decide(directory, queries.policy(run), run, prompt, user):
                inbox.waiting.append((run, prompt))
        except LookupFailed as error:
            inbox.unchecked = error.reason
    return inbox


async def _candidates(queries: Queries, directory: Directory, user: str) -> tuple[list[Run], str]:
    """The person's own waiting runs and those under a rule that names them, and why some may be missing."""
    runs = await queries.waiting_runs(_CANDIDATES, requester=[user])
    unchecked = ""
    for rule in queries.config.policies:
        named = (*(rule.approvers or ()), *rule.escalate_to)
        # A caller's approvers also decide what it asks in the threads of other channels.
        is_for_caller = any(rule.covers(caller.name, caller.channel) for caller in queries.config.callers)
        channels = None if is_for_caller else rule.channels
        try:
            if await access.is_listed(directory, user, named):
                runs += await queries.waiting_runs(_CANDIDATES, agent=rule.agents, channel=channels)
        except LookupFailed as error:
            if await queries.waiting_runs(1, agent=rule.agents, channel=channels):
                unchecked = error.reason
    distinct = {run.id: run for run in runs}
    return sorted(distinct.values(), key=lambda run: run.due or 0), unchecked
