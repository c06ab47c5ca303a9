"""One agent, followed through a task over streams or polls, and across broken connections."""

import asyncio
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing

import aiohttp

from threadesk.adapters.a2a import decode, encode
from threadesk.adapters.a2a.card import Card, fetch_card
from threadesk.adapters.a2a.dialects import EXTENSIONS
from threadesk.adapters.a2a.errors import NOT_CANCELABLE, TASK_NOT_FOUND, PeerError, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.http import exchange
from threadesk.adapters.a2a.types import THREADESK, WITHDRAWN, Json, Message, Part, Task
from threadesk.config.peers import PeerConfig

_LEGACY_METHODS = {
    "SendMessage": "message/send",
    "SendStreamingMessage": "message/stream",
    "GetTask": "tasks/get",
    "CancelTask": "tasks/cancel",
    "SubscribeToTask": "tasks/resubscribe",
}


def _delays() -> Iterator[float]:
    delay = 0.02
    while True:
        yield delay
        delay = min(delay * 1.5, 2.0)


class _Patience:
    """Waits between tries, and gives up after failures have gone on for too long."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._delays = seconds, _delays()
        self._deadline: float | None = None

    async def bear(self, error: PeerError) -> None:
        self._deadline = self._deadline or time.monotonic() + self._seconds
        if time.monotonic() >= self._deadline:
            raise error
        await asyncio.sleep(min(next(self._delays), 0.5))


class Peer:
    """`send` and `follow` yield one Task, updated in place after each piece of news, until it is settled."""

    def __init__(self, config: PeerConfig, session: aiohttp.ClientSession) -> None:
        self.name = config.name
        self._url, self._credentials = config.address(), config.credentials()
        self._session, self._patience = session, config.patience_seconds
        self._card: Card | None = None

    async def card(self) -> Card:
        patience = _Patience(self._patience)
        while self._card is None:
            try:
                self._card = await fetch_card(self._session, self._url, self._credentials)
            except (Unreachable, Unclear) as error:
                await patience.bear(Unreachable(str(error)))
        return self._card

    async def send(self, message: Message, *, answering: str = "") -> AsyncGenerator[Task]:
        """`answering` is the `pause` that the message answers: an agent may report it once more before moving on."""
        card, task, patience = await self.card(), Task(), _Patience(self._patience)
        # Not blocking, so that the task's id is known, and can be stored, while the agent still works.
        at_once = {"blocking": False} if card.legacy else {"returnImmediately": True}
        params = {"message": encode.message(message, legacy=card.legacy)}
        method = "SendStreamingMessage" if card.streaming else "SendMessage"
        if not card.streaming:
            params["configuration"] = {"acceptedOutputModes": [], **at_once}
        heard = False
        while not heard:
            try:
                async with aclosing(self._call(method, params, task)) as news:
                    async for _ in news:
                        heard = True
                        if not _repeats(task, answering):
                            yield task
                            if task.settled:
                                return
                if not heard:
                    raise Unclear("the stream ended with no event")
            except (Unreachable, Unclear) as error:
                if heard:
                    break
                if isinstance(error, Unclear) and not card.deduplicates:
                    raise
                await patience.bear(error)
        async with aclosing(self._follow(task, answering)) as news:
            async for _ in news:
                yield task

    def follow(self, task_id: str, *, answering: str = "") -> AsyncGenerator[Task]:
        return self._follow(Task(task_id), answering)

    async def get(self, task_id: str) -> Task:
        return await self._ask("GetTask", Task(task_id))

    async def cancel(self, task_id: str) -> None:
        """Succeeds also when nothing is left to cancel."""
        try:
            await self._ask("CancelTask", Task(task_id))
        except Refused as error:
            if error.code not in (TASK_NOT_FOUND, NOT_CANCELABLE):
                raise

    async def withdraw(self, message_id: str) -> str:
        """The task of a first message that may have arrived, be on its way, or be lost. It never starts one."""
        if not (await self.card()).deduplicates:
            raise Refused("it never named the task")
        withdrawal = Message(message_id, (Part(text=WITHDRAWN),), metadata={THREADESK: {"kind": WITHDRAWN}})
        async with aclosing(self.send(withdrawal)) as news:
            return (await anext(news)).id

    async def _follow(self, task: Task, answering: str) -> AsyncGenerator[Task]:
        subscribes, delays = (await self.card()).streaming, _delays()
        stale_until = time.monotonic() + self._patience
        while True:
            await self._ask("GetTask", task)
            if time.monotonic() > stale_until:
                answering = ""  # it really does ask the same again
            if not _repeats(task, answering):
                yield task
                if task.settled:
                    return
            if subscribes and not task.settled:
                try:
                    async with aclosing(self._call("SubscribeToTask", {"id": task.id}, task)) as news:
                        async for _ in news:
                            if task.settled:
                                break  # the snapshot that follows holds whatever the stream skipped
                            yield task
                except Refused:
                    subscribes = False  # it has just ended, or cannot be subscribed to
                except (Unreachable, Unclear):
                    pass  # the next GetTask finds out whether the agent is gone
            await asyncio.sleep(next(delays) if not task.settled or answering else 0)

    async def _ask(self, method: str, task: Task) -> Task:
        """A call that is safe to repeat."""
        patience = _Patience(self._patience)
        while True:
            try:
                async for _ in self._call(method, {"id": task.id}, task):
                    pass
                return task
            except (Unreachable, Unclear) as error:
                await patience.bear(Unreachable(str(error)))

    async def _call(self, method: str, params: Json, task: Task) -> AsyncGenerator[None]:
        """Applies each result to the task."""
        card = await self.card()
        headers = {**self._credentials, "A2A-Version": "0.3" if card.legacy else "1.0"}
        if method in ("SendStreamingMessage", "SubscribeToTask"):
            headers["Accept"] = "text/event-stream"
        if wanted := ",".join(sorted(card.extensions & EXTENSIONS)):
            headers["X-A2A-Extensions" if card.legacy else "A2A-Extensions"] = wanted
        body = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": _LEGACY_METHODS[method] if card.legacy else method,
            "params": params,
        }
        async with aclosing(exchange(self._session, "POST", card.url, headers, body)) as replies:
            async for reply in replies:
                try:
                    decode.apply(task, reply["result"])
                except (KeyError, TypeError, ValueError, AttributeError, StopIteration, RecursionError) as error:
                    raise Refused("its answer is not valid A2A") from error
                yield


def _repeats(task: Task, answering: str) -> bool:
    return task.state == "input-required" and task.pause == answering
