"""One task at a delegate: sent once, followed to its end, with its marked messages and its pauses passed upward.

After a restart it reattaches to the child's task. An outside delegate may not deduplicate, so where nobody can tell
whether it received the request, the task fails and nothing is sent again.
"""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from threadesk.adapters.a2a.errors import Refused, Unclear
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.reading import added
from threadesk.adapters.a2a.types import FOR_PROGRAMS, THREADESK, Message, Part, Task
from threadesk.adapters.a2a.wire.identity import with_identity
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.budget import allowance_metadata, read_usage
from threadesk.agents.host.runtime.relaying import cannot_relay, relay
from threadesk.agents.host.runtime.running_task import RunningTask
from threadesk.agents.host.store import children, spending
from threadesk.agents.host.store.children import ChildRow, ChildStore
from threadesk.agents.host.store.spending import Spending
from threadesk.agents.host.store.tasks import add_report
from threadesk.agents.host.store.write_queue import WriteQueue

log = logging.getLogger(__name__)

type TaskUpdates = AsyncGenerator[Task]


@dataclass
class Delegation:
    """Follows one child task on behalf of its parent, `job`."""

    job: RunningTask
    child: ChildRow
    peer: Peer
    skill: str
    extra_mark: Json  # added to the mark of each message that is passed upward
    children: ChildStore
    spending: Spending
    _seen: set[str] = field(default_factory=set)  # the ids of the child's messages, over all its turns

    async def start(self, opening: Message, *, is_replay: bool) -> TaskUpdates:
        """The child's updates. The opening message is sent when they are first read, unless the child exists."""
        if self.child.child_id:
            return self.peer.follow(self.child.child_id)
        card = await self.peer.card()
        if card.deduplicates:
            # Our own agents take a context that the caller names; others may refuse one.
            opening = await self._with_allowance(replace(opening, context_id=self.job.task.context_id))
        elif is_replay:
            raise Unclear("it was sent before a restart")
        if not is_replay:
            await self.children.save(self.child)
        return self.peer.send(with_identity(opening, self.job.identity, share_email=self.peer.share_email))

    async def finish(self, updates: TaskUpdates) -> Task:
        """Follows the child through its pauses, each of which our own caller answers."""
        task = await self._follow_turn(updates)
        answered_pause = None
        while task.state == "input-required":
            if task.pause == answered_pause:  # the stored answer would be taken for this pause too
                raise cannot_relay(self.job, self.peer)
            answered_pause = task.pause
            reply = await relay(self.job, self.peer, task)
            reply = await self._with_allowance(reply)
            task = await self._follow_turn(self._send_reply(task, reply))
        return task

    async def _with_allowance(self, message: Message) -> Message:
        """The message with what may still be spent, for a delegate that knows Threadesk's extension."""
        card = await self.peer.card()
        if THREADESK not in card.extensions:
            return message
        limits = await self.spending.limits(self.job.task.id)
        return replace(message, metadata=message.metadata | allowance_metadata(limits))

    async def _send_reply(self, paused: Task, reply: Message) -> TaskUpdates:
        try:
            async with aclosing(self.peer.send(reply, answering=paused.pause)) as updates:
                async for task in updates:
                    yield task
        except Refused:
            current = await self.peer.get(paused.id)
            if current.pause == paused.pause:
                raise
            async with aclosing(self.peer.follow(paused.id)) as updates:  # it had moved on without this answer
                async for task in updates:
                    yield task

    async def _follow_turn(self, updates: TaskUpdates) -> Task:
        """Follows the child until it pauses or ends."""
        seen_in_turn: set[str] = set()
        async with WriteQueue(self.children.db) as writes, aclosing(updates):
            async for task in updates:
                writes.raise_failure()
                if not self.child.child_id:
                    self._announce(task, writes)
                unseen = [message for message in added(task, seen_in_turn) if message.id not in self._seen]
                for message in unseen:
                    self._seen.add(message.id)
                    if message.role == "agent" and message.mark:
                        self._pass_upward(message, writes)
            if task.state not in ("input-required", "auth-required"):
                writes.add(lambda tx: children.mark_ended(tx, self.child))
        return task

    def _announce(self, task: Task, writes: WriteQueue) -> None:
        """Tells our caller of the child, so that a console can draw who works for whom, and stores its id."""
        mark = {"kind": "delegated", "by": self.job.agent, "to": self.child.delegate, "skill": self.skill}
        parts = (Part(data=mark, metadata=FOR_PROGRAMS),)
        message_id = self.job.task.derive("announce", self.child.message_id)
        self._tell(Message(message_id, parts, metadata={THREADESK: mark}), writes)
        if task.id:
            self.child.child_id = task.id
            writes.add(lambda tx: children.save(tx, self.child))

    def _pass_upward(self, message: Message, writes: WriteQueue) -> None:
        parent = self.job.task
        echo_id = parent.derive("echo", self.child.message_id, message.id)
        if message.mark.get("kind") == "usage":
            usage = read_usage(message.mark)
            if usage is None:
                log.warning("Task %s ignored unreadable usage from %s", parent.id, self.child.delegate)
                return
            writes.add(lambda tx: spending.add_entry(tx, parent.id, echo_id, usage))
        self._tell(Message(echo_id, message.parts, metadata={THREADESK: message.mark | self.extra_mark}), writes)

    def _tell(self, message: Message, writes: WriteQueue) -> None:
        writes.add(lambda tx: add_report(tx, self.job.task, "working", message))
