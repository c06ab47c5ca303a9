"""One agent: what a caller can do with it, whatever its wire."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial

import aiohttp

from threadesk.adapters.a2a import signing_in
from threadesk.adapters.a2a.dialects import EXTENSIONS
from threadesk.adapters.a2a.dialects.base import Callback
from threadesk.adapters.a2a.errors import INTERNAL, NOT_CANCELABLE, TASK_NOT_FOUND, PeerError, Refused
from threadesk.adapters.a2a.quirks import registry
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.search import TaskSearch, Trace
from threadesk.adapters.a2a.sending import SendOperation
from threadesk.adapters.a2a.turn import PAUSES, RecentTasks, Turn
from threadesk.adapters.a2a.types import THREADESK, WITHDRAWN, Message, Part, Task
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.a2a.wire.link import Link
from threadesk.config.peers import PeerConfig


class Peer:
    """The client for one agent.

    `send` and `follow` yield one Task, changed in place by each update, until it is settled. Before it, `send` may
    yield a bare working Task, as a receipt.
    """

    def __init__(self, config: PeerConfig, session: aiohttp.ClientSession) -> None:
        self._config = config
        self._session = session
        self._link = Link(config, session, registry.card_places, EXTENSIONS)
        self._recent_tasks = RecentTasks()
        self._search = TaskSearch(self._link)
        self._chosen_quirks: Quirks | None = None
        self.name = config.name
        self.patience_seconds = config.patience_seconds
        self.outage_seconds = config.outage_seconds
        self.interrupts = config.interrupts
        self.origin = self._link.url.origin()
        self.share_email = config.share_email
        self.access = self._link.access
        self.credentials = self.access.fixed_headers

    async def card(self) -> AgentCard:
        return await self._link.card()

    async def read_card(self) -> AgentCard:
        """The card as the agent states it now, in one try."""
        return await self._link.read_card()

    async def send(self, message: Message, *, answering: str = "") -> AsyncGenerator[Task]:
        """Sends a message, and follows its task.

        `answering` is the `pause` that the message answers: an agent may report it once more before moving on.
        """
        card = await self.card()
        quirks = await self._quirks()
        prepared = quirks.prepare(message)
        task = Task()
        if prepared.context_id and not message.context_id:
            task.context_id = prepared.context_id
        stale_pause = answering if quirks.repeats_pauses else ""
        opening = "" if message.task_id else message.id
        turn = self._turn(card, quirks, task, stale_pause, opening)
        find_task = partial(self._task_that_received, prepared, answering)
        operation = SendOperation(prepared, turn, card, quirks, answering=answering, find_task=find_task)
        async with aclosing(operation.run()) as updates:
            async for update in updates:
                yield update

    async def follow(
        self, task_id: str, *, answering: str = "", cursor: str = "", context_id: str = ""
    ) -> AsyncGenerator[Task]:
        """Follows a task that is under way.

        `cursor` is the `Task.cursor` of the pause that was answered. Some servers need the context too.
        """
        card = await self.card()
        quirks = await self._quirks()
        turn = self._turn(card, quirks, Task(task_id, context_id, cursor=cursor), answering)
        async with aclosing(quirks.follow(turn, card, stream_first=False)) as updates:
            async for task in updates:
                yield task

    async def get(self, task_id: str) -> Task:
        """Reads how a task stands now."""
        quirks = await self._quirks()
        turn = Turn(Task(task_id), name_pause=partial(registry.name_pause, quirks))
        turn.apply("", await quirks.snapshot(turn.task))
        return turn.task

    async def wait_for_change(self, task_id: str, pause: str) -> None:
        """Returns once the task has left this `auth-required` pause. It outlasts any outage, so cancel it to stop."""
        while self._chosen_quirks is None:
            try:
                await self._quirks()
            except PeerError:
                await asyncio.sleep(self._config.patience_seconds)
        await signing_in.wait_for_change(self._chosen_quirks, task_id, pause)

    async def find(self, message: Message, sent_after: float = 0) -> Trace:
        """Looks for a first message among the agent's tasks. Raises a PeerError if looking later may tell more."""
        if (await self.card()).legacy:
            return Trace()
        try:
            return await self._search.find(message, sent_after)
        except Refused as error:
            if error.is_temporary or error.code == INTERNAL:
                raise
        except (KeyError, TypeError, ValueError, AttributeError):
            pass  # its list is not valid A2A
        return Trace()

    async def records_answers(self, paused: Task) -> bool:
        """Whether an answer that the agent had taken would show in this task: as a message, or as another pause."""
        return (await self._quirks()).repeats_pauses and paused.keeps_requests and not paused.pause_id

    async def wait_until_reachable(self) -> None:
        await self._link.wait_until_reachable()

    async def call_back(self, callback: Callback) -> None:
        """Posts an answer outside A2A. The task then goes on by itself: `follow` it from the pause's cursor.

        Raises PauseClosed when the agent no longer waits for the answer.
        """
        if not callback.url:
            raise Refused("it named no address for the answer")
        await self._link.post(callback.url, callback.body, confidential=callback.confidential)

    async def cancel(self, task_id: str) -> None:
        """Cancels a task. It succeeds also when nothing is left to cancel."""
        try:
            quirks = await self._quirks()
            await quirks.cancel(task_id)
        except Refused as error:
            if error.code not in (TASK_NOT_FOUND, NOT_CANCELABLE):
                raise

    async def withdraw(self, message_id: str, sent_after: float = 0) -> str:
        """Finds the task of a first message that may have arrived, be on its way or be lost. It never starts one."""
        if not (await self.card()).deduplicates:
            task_id = (await self.find(Message(message_id, ()), sent_after)).task_id
            if not task_id:
                raise Refused("it never named the task")
            return task_id
        withdrawal = Message(message_id, (Part(text=WITHDRAWN),), metadata={THREADESK: {"kind": WITHDRAWN}})
        async with aclosing(self.send(withdrawal)) as updates:
            return (await anext(updates)).id

    async def _quirks(self) -> Quirks:
        if self._chosen_quirks is None:
            server = registry.choose_quirks(await self.card(), self._config.dialect)
            self._chosen_quirks = server(self._link, self._config)
            self._link.tries_other_version = not server.has_one_version
        return self._chosen_quirks

    def _turn(self, card: AgentCard, quirks: Quirks, task: Task, answering: str, opening: str = "") -> Turn:
        # An agent that deduplicates is one of ours, and gives each request a task of its own.
        recent_tasks = None if card.deduplicates else self._recent_tasks
        return Turn(task, answering, opening, recent_tasks, name_pause=partial(registry.name_pause, quirks))

    async def _task_that_received(self, message: Message, answering: str) -> str | None:
        """The task that shows a sign of a message whose response was lost."""
        with suppress(PeerError):
            if not message.task_id:
                return (await self.find(message, time.time())).task_id
            task = await self.get(message.task_id)
            moved_on = answering and (task.state not in PAUSES or not task.is_at(answering))
            if message.id in task.history or (moved_on and not task.keeps_requests):
                return task.id
        return None
