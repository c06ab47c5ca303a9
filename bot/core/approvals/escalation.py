"""Who is told when an approval is escalated: only those who can then decide it."""

import asyncio
import time
from dataclasses import replace

from threadesk.bot.core.approvals import access, deadlines
from threadesk.bot.core.directory import Directory
from threadesk.bot.model.deciders import escalated_to
from threadesk.bot.model.errors import LookupFailed
from threadesk.bot.model.records import Prompt, Run
from threadesk.bot.store.queries import Queries
from threadesk.config.policy import Policy, is_group

_LOOKUP_SECONDS = 2  # other deadlines wait meanwhile


async def whom_to_tell(queries: Queries, directory: Directory, run: Run) -> list[str] | None:
    """The people and groups for the run's escalation, or None if none is due or the directory cannot say."""
    policy = queries.policy(run)
    if run.state != "waiting" or not policy.escalate_to:
        return None
    prompt = await queries.prompt(run.prompt_id)
    if prompt is None or deadlines.escalation_time(policy, prompt) > time.time():
        return None
    try:
        async with asyncio.timeout(_LOOKUP_SECONDS):
            return await _able_to_decide(directory, policy, run, replace(prompt, escalated=True))
    except (LookupFailed, TimeoutError):
        return None


async def _able_to_decide(directory: Directory, policy: Policy, run: Run, prompt: Prompt) -> list[str]:
    """A group stands for its members, unless some of them cannot decide. The others are then named one by one."""
    unable = set(prompt.signers)
    if not policy.self_approval:
        unable.add(run.requester)
    able: list[str] = []
    for who in escalated_to(policy, run, prompt):
        if is_group(who):
            members = await directory.members(who)
            able += [who] if members and members.isdisjoint(unable) else sorted(members - unable)
        elif await access.may_decide(directory, policy, run, prompt, who):
            able.append(who)
    return list(dict.fromkeys(able))
