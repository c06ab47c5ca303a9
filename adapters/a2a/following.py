"""Follows a task that is under way until it settles, over streams or polls and across broken connections."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress

from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.retry import Retry, delays
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json

type Snapshot = Callable[[Task], Awaitable[Json]]  # asks how a task stands now


class Follower:
    def __init__(
        self, link: Link, snapshot: Snapshot, turn: Turn, patience_seconds: float, *, subscribes: bool
    ) -> None:
        self._link = link
        self._snapshot = snapshot
        self._turn = turn
        self._task = turn.task
        self._patience_seconds = patience_seconds
        self._patience = Retry(patience_seconds)
        self._subscribes = subscribes
        self._gets = True

    async def follow(self, *, stream_first: bool) -> AsyncGenerator[Task]:
        """A stream that can be resumed comes first: a snapshot may say "completed" and lack what was streamed."""
        turn = self._turn
        task = self._task
        waits = delays()
        stale_until = time.monotonic() + self._patience_seconds
        listens = stream_first
        while True:
            if listens and self._subscribes:
                async with aclosing(self._listen()) as news:
                    async for _ in news:
                        yield task
            await self._refresh()
            if time.monotonic() > stale_until:
                turn.accept()
            if turn.is_news and (self._gets or task.settled):
                if task.settled:
                    turn.close()
                yield task
                if task.settled:
                    return
            if listens or not self._subscribes:
                await asyncio.sleep(next(waits))
            listens = True
            if not turn.is_news and self._gets:
                listens = False  # a subscription to a paused task may stay silent for good
                await asyncio.sleep(next(waits))

    async def _listen(self) -> AsyncGenerator[None]:
        """Yields after each event but the one that settles the task."""
        turn = self._turn
        task = self._task
        subscription = Call("SubscribeToTask", {"id": task.id}, cursor=task.cursor)
        replaying = bool(task.cursor)
        is_first = True
        try:
            async with aclosing(self._link.call(subscription)) as events:
                async for event_id, result in events:
                    self._patience = Retry(self._patience_seconds)
                    if replaying and event_id:
                        task.gaps.clear()  # it numbers its events, so it takes up where it left off
                        if turn.has_seen(event_id, result):
                            continue
                        replaying = False
                    if is_first:
                        is_first = False
                        await self._catch_up(result)
                    turn.take(event_id, result)
                    if not task.settled:
                        yield
                    elif turn.is_news:
                        return
            if not task.settled:
                decode.end_of_stream(task)
                if task.settled:
                    self._gets = False  # an agent that ends with a message leaves its stored task working
                    return
        except Refused:
            if not self._gets:
                raise
            self._subscribes = False  # the task has ended, or the agent offers no subscription
        except (Unreachable, Unclear) as error:
            if not self._gets:
                await self._patience.wait(Unreachable(str(error)))
        turn.cut()

    async def _catch_up(self, opening: Json) -> None:
        """Reads the messages that were sent before a subscription began, so that they come before its own."""
        if not self._gets or (isinstance(opening, dict) and decode.unwrap(opening)[0] == "task"):
            return
        with suppress(Refused):
            self._turn.take_history(await self._snapshot(Task(self._task.id)))

    async def _refresh(self) -> None:
        """A snapshot holds whatever a stream skipped."""
        task = self._task
        if not self._gets:
            return
        try:
            snapshot = await self._snapshot(task)
        except Refused as error:
            if task.settled and self._turn.is_news and (error.unsupported or error.code == TASK_NOT_FOUND):
                return  # the stream told the end, and the agent keeps nothing
            if not (error.unsupported and self._subscribes):
                raise
            self._gets = False
            return
        streamed_state = task.state
        streamed_message = task.message
        self._turn.take("", snapshot)
        if task.state == streamed_state and task.settled and streamed_message and not task.message:
            task.message = task.history[streamed_message.id] = streamed_message
            self._turn.name_pause()
