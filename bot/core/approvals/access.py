"""Applies a policy to a person. These may ask the directory, so they run outside any unit of work."""

from collections.abc import Collection

from threadesk.bot.core.directory import Directory
from threadesk.bot.model.deciders import approvers, deciders
from threadesk.bot.model.errors import LookupFailed, Refusal
from threadesk.bot.model.records import Prompt, Run
from threadesk.config.policy import Policy, is_group


async def is_listed(directory: Directory, user: str, named: Collection[str]) -> bool:
    """Whether a person is among people and groups. A group that cannot be read matters only if no other has them."""
    if user in named:
        return True
    failure = None
    for group in filter(is_group, named):
        try:
            if user in await directory.members(group):
                return True
        except LookupFailed as error:
            failure = error
    if failure:
        raise failure
    return False


async def check_may_start(directory: Directory, policy: Policy, user: str, agent: str) -> None:
    await _check_belongs(directory, policy, user)
    if policy.starters is not None and not await is_listed(directory, user, policy.starters):
        raise Refusal("not_a_starter", agent=agent)


async def check_may_decide(directory: Directory, policy: Policy, run: Run, prompt: Prompt, user: str) -> None:
    if prompt.is_approval and user == run.requester and not policy.self_approval:
        raise Refusal("no_self_approval")
    named = deciders(policy, run, prompt)
    if not await is_listed(directory, user, named):
        raise Refusal("not_a_decider", user=named)
    if prompt.is_approval or not run.is_for_a_person:
        await _check_belongs(directory, policy, user)


async def may_decide(directory: Directory, policy: Policy, run: Run, prompt: Prompt, user: str) -> bool:
    """Raises LookupFailed when that cannot be found out."""
    try:
        await check_may_decide(directory, policy, run, prompt, user)
    except LookupFailed:
        raise
    except Refusal:
        return False
    return True


async def lapsed_signers(directory: Directory, policy: Policy, run: Run, prompt: Prompt) -> list[str]:
    """Those who have signed the prompt, and could not sign it now."""
    return [user for user in prompt.signers if not await may_decide(directory, policy, run, prompt, user)]


async def count_possible_approvers(directory: Directory, policy: Policy, run: Run) -> int:
    """How many people could ever approve, counted up to as many as are needed."""
    people: set[str] = set()
    for who in (*approvers(policy, run), *policy.escalate_to):
        people |= await directory.members(who) if is_group(who) else {who}
    if not policy.self_approval:
        people.discard(run.requester)
    count = 0
    for user in people:
        if await _why_outsider(directory, policy, user) is None:
            count += 1
        if count == policy.approvals:
            break
    return count


async def _check_belongs(directory: Directory, policy: Policy, user: str) -> None:
    say = await _why_outsider(directory, policy, user)
    if say:
        raise Refusal(say)


async def _why_outsider(directory: Directory, policy: Policy, user: str) -> str | None:
    """The sentence that turns a guest or an external person away, unless the policy lets them in."""
    if policy.guests and policy.external:
        return None
    person = await directory.person(user)
    if person.external and not policy.external:
        return "no_external"
    if person.guest and not policy.guests:
        return "no_guests"
    return None
