"""One agent: what a caller can do with it, whatever its wire."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial

import aiohttp

from threadesk.adapters.a2a import signing_in
from threadesk.adapters.a2a.dialects import servers
from threadesk.adapters.a2a.dialects.base import Callback
from threadesk.adapters.a2a.errors import NOT_CANCELABLE, TASK_NOT_FOUND, PeerError, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.retry import Retry
from threadesk.adapters.a2a.turn import PAUSES, Memory, Turn
from threadesk.adapters.a2a.types import THREADESK, WITHDRAWN, Message, Part, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import PeerConfig

_PAGES = 3  # of ListTasks, which puts the newest first


class Peer:
    """`send` and `follow` yield one Task, updated in place after each piece of news, until it is settled."""

    def __init__(self, config: PeerConfig, session: aiohttp.ClientSession) -> None:
        self._config = config
        self._session = session
        self._link = Link(config, session, servers.card_places)
        self._memory = Memory()
        self._patience = config.patience_seconds
        self._chosen: Quirks | None = None
        self.name = config.name
        self.interrupts = config.interrupts
        self.origin = self._link.url.origin()
        self.credentials = self._link.credentials

    async def card(self) -> AgentCard:
        return await self._link.card()

    async def send(self, message: Message, *, answering: str = "") -> AsyncGenerator[Task]:
        """`answering` is the `pause` that the message answers: an agent may report it once more before moving on."""
        card = await self.card()
        quirks = await self._quirks()
        patience = Retry(self._patience)
        prepared = quirks.prepare(message)
        task = Task()
        if prepared.context_id and not message.context_id:
            task.context_id = prepared.context_id
        stale_pause = answering if quirks.repeats_pauses else ""
        turn = self._turn(card, quirks, task, stale_pause, opening="" if message.task_id else message.id)
        streams = card.streaming
        heard = False
        while not heard:
            operation = "SendStreamingMessage" if streams else "SendMessage"
            call = Call(operation, quirks.params(), prepared, legacy_parts=quirks.legacy_parts)
            try:
                async with aclosing(self._link.call(call)) as results:
                    async for event_id, result in results:
                        heard = True
                        turn.take(event_id, result)
                        if task.id and quirks.defers(task):
                            turn.forget_status()
                            break
                        if task.settled and quirks.ends_with_snapshot:
                            continue
                        if turn.is_news:
                            if task.settled:
                                await quirks.confirm_end(turn)
                                turn.close()
                            yield task
                            if task.settled:
                                return
                if not heard:
                    raise Unclear("the stream ended with no event")
                decode.end_of_stream(task)
            except Refused as error:
                if streams and error.unsupported and not heard:
                    streams = False  # its card promised too much
                elif not (task.id and quirks.defers(error)):
                    raise
            except (Unreachable, Unclear) as error:
                if heard:
                    break
                if isinstance(error, Unreachable) or (card.deduplicates and (await self.card()).deduplicates):
                    await patience.wait(error)
                elif task_id := await self._arrived(prepared, answering):
                    task.id = task_id
                    turn.answering = answering
                    break
                else:
                    raise
        if task.settled and turn.is_news:
            await quirks.confirm_end(turn)
            turn.close()
            yield task
            return
        if not task.id:
            raise Unclear("it never named the task")
        if streams:
            turn.cut()
        was_cut = heard and streams and not task.settled
        async with aclosing(quirks.follow(turn, await self.card(), stream_first=was_cut)) as news:
            async for _ in news:
                yield task

    async def follow(
        self, task_id: str, *, answering: str = "", cursor: str = "", context_id: str = ""
    ) -> AsyncGenerator[Task]:
        """`cursor` is the `Task.cursor` of the pause that was answered. Some servers need the context too."""
        card = await self.card()
        quirks = await self._quirks()
        turn = self._turn(card, quirks, Task(task_id, context_id, cursor=cursor), answering)
        async with aclosing(quirks.follow(turn, card, stream_first=False)) as news:
            async for task in news:
                yield task

    async def get(self, task_id: str) -> Task:
        quirks = await self._quirks()
        turn = Turn(Task(task_id), name_pause=partial(servers.name_pause, quirks))
        turn.take("", await quirks.snapshot(turn.task))
        return turn.task

    async def wait_for_change(self, task_id: str, pause: str) -> None:
        """Returns once the task has left this `auth-required` pause. It outlasts any outage, so cancel it to stop."""
        while self._chosen is None:
            try:
                await self._quirks()
            except PeerError:
                await asyncio.sleep(self._patience)
        await signing_in.wait_for_change(self._chosen, task_id, pause)

    async def find(self, message: Message) -> str | None:
        """The id of the task that holds the message, if the agent lists its tasks."""
        params: Json = {"pageSize": 50, "historyLength": 100}
        if message.context_id:
            params["contextId"] = message.context_id
        with suppress(PeerError, KeyError, TypeError, AttributeError):
            for _ in range(0 if (await self.card()).legacy else _PAGES):
                page = await self._link.ask(Call("ListTasks", params))
                for task in page.get("tasks") or ():
                    if any(said.get("messageId") == message.id for said in task.get("history") or ()):
                        return str(task["id"])
                if not page.get("nextPageToken"):
                    break
                params["pageToken"] = page["nextPageToken"]
        return None

    async def call_back(self, callback: Callback) -> None:
        """Posts an answer outside A2A. The task then goes on by itself: `follow` it from the pause's cursor.

        Raises PauseClosed when the agent no longer waits for the answer.
        """
        if not callback.url:
            raise Refused("it named no address for the answer")
        await self._link.post(callback.url, callback.body, confidential=callback.confidential)

    async def cancel(self, task_id: str) -> None:
        """Succeeds also when nothing is left to cancel."""
        try:
            await (await self._quirks()).cancel(task_id)
        except Refused as error:
            if error.code not in (TASK_NOT_FOUND, NOT_CANCELABLE):
                raise

    async def withdraw(self, message_id: str) -> str:
        """The task of a first message that may have arrived, be on its way, or be lost. It never starts one."""
        if not (await self.card()).deduplicates:
            if task_id := await self.find(Message(message_id, ())):
                return task_id
            raise Refused("it never named the task")
        withdrawal = Message(message_id, (Part(text=WITHDRAWN),), metadata={THREADESK: {"kind": WITHDRAWN}})
        async with aclosing(self.send(withdrawal)) as news:
            return (await anext(news)).id

    async def _quirks(self) -> Quirks:
        if self._chosen is None:
            server = servers.choose_quirks(await self.card(), self._config.dialect)
            self._chosen = server(self._link, self._config)
            self._link.tries_other_version = not server.has_one_version
        return self._chosen

    def _turn(self, card: AgentCard, quirks: Quirks, task: Task, answering: str, opening: str = "") -> Turn:
        # An agent that deduplicates is one of ours, and gives each request a task of its own.
        memory = None if card.deduplicates else self._memory
        return Turn(task, answering, opening, memory, name_pause=partial(servers.name_pause, quirks))

    async def _arrived(self, message: Message, answering: str) -> str | None:
        """The task that shows a sign of a message whose response was lost."""
        if not message.task_id:
            return await self.find(message)
        with suppress(PeerError):
            task = await self.get(message.task_id)
            moved_on = answering and (task.state not in PAUSES or task.pause != answering)
            if moved_on or message.id in task.history:
                return task.id
        return None
