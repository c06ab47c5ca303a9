"""The tasks that an agent starts elsewhere: sent once, followed, relayed upward and cancelled downward."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.errors import PeerError, Refused, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.reading import added, last_words
from threadesk.adapters.a2a.types import FOR_PROGRAMS, THREADESK, Message, Part, Task
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.adapters.database import Database
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import OVER_BUDGET, Failure, OverBudget, data_of
from threadesk.agents.host.runtime.assignment import Assignment
from threadesk.agents.host.runtime.delegate_pool import DelegatePool, NobodyOffers
from threadesk.agents.host.runtime.relaying import cannot_relay, relay
from threadesk.agents.host.store.spending import Spending
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Child:
    """A row of `children`. It is written before the first send, so that a cancel always finds it."""

    task_id: str
    message_id: str
    delegate: str
    child_id: str | None = None
    ended: int = 0


def _failure(job: Assignment, delegate: str, error: PeerError) -> Failure:
    entry = "refused" if isinstance(error, Refused) else "unreachable"
    return Failure(say(f"host.{entry}", job.language, delegate=delegate, reason=error))


async def _answer(peer: Peer, task: Task, reply: Message) -> AsyncGenerator[Task]:
    try:
        async with aclosing(peer.send(reply, answering=task.pause)) as news:
            async for each in news:
                yield each
    except Refused:
        if (await peer.get(task.id)).pause == task.pause:
            raise
        async with aclosing(peer.follow(task.id)) as news:  # it had moved on without this answer
            async for each in news:
                yield each


async def _announce(job: Assignment, child: _Child, skill: str) -> None:
    """Lets a console draw the tree of who works for whom."""
    mark = {"kind": "delegated", "by": job.agent, "to": child.delegate, "skill": skill}
    parts = (Part(data=mark, metadata=FOR_PROGRAMS),)
    await job.tell(Message(job.task.derive("announce", child.message_id), parts, metadata={THREADESK: mark}))


class Delegates:
    def __init__(self, db: Database, roster: DelegatePool, ledger: Spending) -> None:
        self._db, self._roster, self._ledger = db, roster, ledger

    async def run(self, job: Assignment, skill: str, opening: Message, mark: Json) -> Task:
        row = await self._db.one("SELECT * FROM children WHERE task_id = ? AND message_id = ?", job.task.id, opening.id)
        child = _Child(**row) if row else _Child(job.task.id, opening.id, await self._pick(job, skill))
        if not (peer := self._roster.peer(child.delegate)):
            raise Failure(say("host.no_delegate", job.language, agent=job.agent, skill=skill))
        try:
            if child.child_id:
                news = peer.follow(child.child_id)
            elif (await peer.card()).deduplicates:
                # Our own agents take a context that the caller names; others may refuse one.
                news = peer.send(await self._allowing(job, peer, replace(opening, context_id=job.task.context_id)))
            elif row:
                raise Unclear("it was sent before a restart")
            else:
                news = peer.send(opening)
            if not row:
                await self._save(child)
            heard: set[str] = set()
            with self._roster.working(peer.name):
                answered = None
                while (task := await self._listen(job, child, news, skill, mark, heard)).state == "input-required":
                    if task.pause == answered:  # the stored answer would be taken for this pause too
                        raise cannot_relay(job, peer)
                    answered = task.pause
                    news = _answer(peer, task, await self._allowing(job, peer, await relay(job, peer, task)))
        except PeerError as error:
            if isinstance(error, Unclear) and not (await peer.card()).deduplicates:
                raise Failure(say("host.unclear", job.language, delegate=peer.name)) from error
            raise _failure(job, peer.name, error) from error
        if task.state == "auth-required":
            raise Failure(say("host.needs_sign_in", job.language, delegate=peer.name, reason=last_words(task)))
        await self._save(replace(child, ended=1))
        if task.state == "rejected" and data_of(task).get(OVER_BUDGET) is True:
            raise OverBudget(last_words(task))
        return task

    async def skills(self) -> list[Skill]:
        return await self._roster.skills()

    async def cancel_children(self, task_id: str) -> None:
        """Raises while some delegate cannot be reached, so that the job tries again."""
        missed: PeerError | None = None
        for row in await self._db.all("SELECT * FROM children WHERE task_id = ? AND ended = 0", task_id):
            child = _Child(**row)
            try:
                await self._cancel(child)
            except Refused as error:
                log.warning("Task %s could not cancel its work at %s: %s", task_id, child.delegate, error)
            except PeerError as error:
                missed = error
                continue
            await self._save(replace(child, ended=1))
        if missed:
            raise missed

    async def _allowing(self, job: Assignment, peer: Peer, message: Message) -> Message:
        """The message with what may still be spent, for a delegate that knows Threadesk's extension."""
        if THREADESK not in (await peer.card()).extensions:
            return message
        return replace(message, metadata=await self._ledger.allowance(job.task.id))

    async def _cancel(self, child: _Child) -> None:
        if not (peer := self._roster.peer(child.delegate)):
            raise Refused("it is no longer a delegate")
        await peer.cancel(child.child_id or await peer.withdraw(child.message_id))

    async def _pick(self, job: Assignment, skill: str) -> str:
        try:
            return await self._roster.pick(skill)
        except NobodyOffers as nobody:
            if nobody.silent:
                raise _failure(job, *nobody.silent[0]) from None
            raise Failure(say("host.no_delegate", job.language, agent=job.agent, skill=skill)) from None

    async def _listen(
        self, job: Assignment, child: _Child, news: AsyncGenerator[Task], skill: str, mark: Json, heard: set[str]
    ) -> Task:
        """Follows the child until it settles, and passes on its marked messages."""
        walked: set[str] = set()  # of this turn, where `heard` spans them all
        async with aclosing(news):
            async for task in news:
                if not child.child_id:
                    await _announce(job, child, skill)
                if task.id and not child.child_id:
                    child.child_id = task.id
                    await self._save(child)
                for said in [each for each in added(task, walked) if each.id not in heard]:
                    heard.add(said.id)
                    if said.role == "agent" and said.mark:
                        echo_id = job.task.derive("echo", child.message_id, said.id)
                        is_usage = said.mark.get("kind") == "usage"
                        if is_usage and not await self._ledger.add_reported(job.task.id, echo_id, said.mark):
                            log.warning("Task %s ignored unreadable usage from %s", job.task.id, child.delegate)
                            continue
                        await job.tell(Message(echo_id, said.parts, metadata={THREADESK: said.mark | mark}))
        return task

    async def _save(self, child: _Child) -> None:
        async with self._db.transaction() as tx:
            await tx.run(
                "INSERT INTO children (task_id, message_id, delegate, child_id, ended) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (task_id, message_id) DO UPDATE SET child_id = excluded.child_id, ended = excluded.ended",
                *(child.task_id, child.message_id, child.delegate, child.child_id, child.ended),
            )
