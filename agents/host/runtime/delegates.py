"""Hands work to an agent's delegates, words what goes wrong with it, and cancels it when its parent ends."""

import logging

from threadesk.adapters.a2a.errors import PeerError, Refused, Unclear
from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import OVER_BUDGET, Failure, OverBudget, data_of
from threadesk.agents.host.runtime.delegate_pool import DelegatePool, NobodyOffers
from threadesk.agents.host.runtime.delegation import Delegation
from threadesk.agents.host.runtime.running_task import RunningTask
from threadesk.agents.host.store.children import ChildRow, ChildStore
from threadesk.agents.host.store.spending import Spending
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)


def _peer_failure(job: RunningTask, delegate: str, error: PeerError) -> Failure:
    entry = "refused" if isinstance(error, Refused) else "unreachable"
    return Failure(say(f"host.{entry}", job.language, delegate=delegate, reason=error))


def _no_delegate(job: RunningTask, skill: str) -> Failure:
    return Failure(say("host.no_delegate", job.language, agent=job.agent, skill=skill))


class Delegates:
    """The agents that this one may give work to."""

    def __init__(self, children: ChildStore, pool: DelegatePool, spending: Spending) -> None:
        self._children = children
        self._pool = pool
        self._spending = spending

    async def skills(self) -> list[Skill]:
        return await self._pool.skills()

    async def run(self, job: RunningTask, skill: str, opening: Message, mark: Json) -> Task:
        """Has a delegate with the skill do a task, and returns it ended. A replay follows the same task."""
        child = await self._children.find(job.task.id, opening.id)
        is_replay = child is not None
        if child is None:
            child = ChildRow(job.task.id, opening.id, await self._pick(job, skill))
        peer = self._pool.peer(child.delegate)
        if not peer:
            raise _no_delegate(job, skill)

        delegation = Delegation(job, child, peer, skill, mark, self._children, self._spending)
        try:
            updates = await delegation.start(opening, is_replay=is_replay)
            with self._pool.working(peer.name):
                task = await delegation.finish(updates)
        except PeerError as error:
            if isinstance(error, Unclear) and not (await peer.card()).deduplicates:
                raise Failure(say("host.unclear", job.language, delegate=peer.name)) from error
            raise _peer_failure(job, peer.name, error) from error

        if task.state == "auth-required":
            raise Failure(say("host.needs_sign_in", job.language, delegate=peer.name, reason=last_words(task)))
        if task.state == "rejected" and data_of(task).get(OVER_BUDGET) is True:
            raise OverBudget(last_words(task))
        return task

    async def cancel_children(self, task_id: str) -> None:
        """Cancels a task's running children. Raises while a delegate cannot be reached, so that the job is retried."""
        unreachable: PeerError | None = None
        for child in await self._children.running(task_id):
            try:
                await self._cancel(child)
            except Refused as error:
                log.warning("Task %s could not cancel its work at %s: %s", task_id, child.delegate, error)
            except PeerError as error:
                unreachable = error
                continue
            await self._children.mark_ended(child)
        if unreachable:
            raise unreachable

    async def _cancel(self, child: ChildRow) -> None:
        peer = self._pool.peer(child.delegate)
        if not peer:
            raise Refused("it is no longer a delegate")
        child_id = child.child_id or await peer.withdraw(child.message_id)
        await peer.cancel(child_id)

    async def _pick(self, job: RunningTask, skill: str) -> str:
        try:
            return await self._pool.pick(skill)
        except NobodyOffers as nobody:
            if nobody.unreachable:
                delegate, error = nobody.unreachable[0]
                raise _peer_failure(job, delegate, error) from None
            raise _no_delegate(job, skill) from None
