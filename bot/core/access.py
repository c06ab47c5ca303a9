"""Applies a policy to a person. These may ask the directory, so they run outside any transaction."""

from collections.abc import Iterable

from threadesk.bot.core.directory import Directory
from threadesk.bot.core.records import ESCALATED, Ask, Run
from threadesk.bot.core.refusal import Refusal, Unchecked
from threadesk.config.policy import Policy, is_group


def deciders(policy: Policy, run: Run, ask: Ask) -> list[str]:
    """People and groups. Only an approval is ever for anyone but the requester."""
    if ask.prompt.kind != "approval":
        return [run.requester]
    named = [*((run.requester,) if policy.approvers is None else policy.approvers)]
    named += policy.escalate_to if ask.stage & ESCALATED else ()
    return [who for who in dict.fromkeys(named) if policy.self_approval or who != run.requester]


async def listed(directory: Directory, user: str, named: Iterable[str]) -> bool:
    """A group that cannot be read matters only when no other name lets the person in."""
    if user in (named := list(named)):
        return True
    failure = None
    for group in filter(is_group, named):
        try:
            if user in await directory.members(group):
                return True
        except Unchecked as error:
            failure = error
    if failure:
        raise failure
    return False


async def _belongs(directory: Directory, policy: Policy, user: str) -> None:
    if policy.guests and policy.external:
        return
    person = await directory.person(user)
    if person.external and not policy.external:
        raise Refusal("no_external")
    if person.guest and not policy.guests:
        raise Refusal("no_guests")


async def may_start(directory: Directory, policy: Policy, user: str, agent: str) -> None:
    await _belongs(directory, policy, user)
    if policy.starters is not None and not await listed(directory, user, policy.starters):
        raise Refusal("not_a_starter", agent=agent)


async def may_decide(directory: Directory, policy: Policy, run: Run, ask: Ask, user: str) -> None:
    approval = ask.prompt.kind == "approval"
    if approval and user == run.requester and not policy.self_approval:
        raise Refusal("no_self_approval")
    if not await listed(directory, user, named := deciders(policy, run, ask)):
        raise Refusal("not_a_decider", user=named)
    if approval:
        await _belongs(directory, policy, user)


async def possible_approvers(directory: Directory, policy: Policy, run: Run) -> int:
    """How many people could ever approve, counted up to as many as are needed."""
    people: set[str] = set()
    for who in (*((run.requester,) if policy.approvers is None else policy.approvers), *policy.escalate_to):
        people |= await directory.members(who) if is_group(who) else {who}
    count = 0
    for user in people if policy.self_approval else people - {run.requester}:
        try:
            await _belongs(directory, policy, user)
        except Unchecked:
            raise
        except Refusal:
            continue
        if (count := count + 1) == policy.approvals:
            break
    return count
