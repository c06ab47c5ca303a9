"""Follows a task that is under way until it settles, over streams or polls and across broken connections.

A cut stream is subscribed to again with `Last-Event-ID`, and the task is then read; a server may lack either call. An
agent that refuses the streams that its card promises is polled. Chunks sent during a cut cannot be recovered from an
agent that neither replays them nor keeps them in its task.
"""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from threadesk.adapters.a2a.cross_checks import SilenceWatch, Snapshot, mend_lost_event
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.retry import Retry, delays
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json
from threadesk.adapters.runtime.turnstile import background_turn


class Follower:
    """Follows a task by A2A's own operations: a subscription where there is one, and snapshots."""

    def __init__(
        self, link: Link, snapshot: Snapshot, turn: Turn, patience_seconds: float, *, subscribes: bool
    ) -> None:
        self._link = link
        self._snapshot = snapshot
        self._turn = turn
        self._task = turn.task
        self._patience_seconds = patience_seconds
        self._retry = Retry(patience_seconds)
        self._can_subscribe = subscribes
        self._can_poll = True

    async def follow(self, *, stream_first: bool) -> AsyncGenerator[Task]:
        """Yields the task after each update, until it is settled.

        A stream that can be resumed comes first: a snapshot may say "completed" and lack what was streamed.
        """
        turn = self._turn
        task = self._task
        waits = delays()
        stale_until = time.monotonic() + self._patience_seconds
        should_listen = stream_first
        while True:
            await background_turn()
            if should_listen and self._can_subscribe:
                async with aclosing(self._listen()) as updates:
                    async for _ in updates:
                        yield task
            await self._refresh()
            if time.monotonic() > stale_until:
                turn.accept_same_end()
            if turn.is_current and (self._can_poll or task.settled):
                if task.settled:
                    await mend_lost_event(turn, self._snapshot)
                    turn.close()
                    yield task
                    return
                yield task
            if should_listen or not self._can_subscribe:
                await asyncio.sleep(next(waits))
            # A subscription to a task that is still paused may stay silent for good.
            should_listen = turn.is_current or not self._can_poll
            if not should_listen:
                await asyncio.sleep(next(waits))

    async def _listen(self) -> AsyncGenerator[None]:
        """Yields after each event but the one that settles the task."""
        turn = self._turn
        task = self._task
        subscription = Call("SubscribeToTask", {"id": task.id}, cursor=task.cursor)
        replaying = bool(task.cursor)
        is_first = True
        watch = SilenceWatch(turn, self._snapshot, self._patience_seconds, turn.answering)
        try:
            async with aclosing(self._link.call(subscription)) as events:
                while event := await watch.next_event(events):
                    event_id, result = event
                    self._retry = Retry(self._patience_seconds)
                    if replaying and event_id:
                        task.gaps.clear()  # it numbers its events, so it takes up where it left off
                        if turn.has_seen(event_id, result):
                            continue
                        replaying = False
                    if is_first:
                        is_first = False
                        await self._catch_up(result)
                    turn.apply(event_id, result)
                    if not task.settled:
                        yield
                    elif turn.is_current:
                        return
            if not task.settled:
                decode.end_of_stream(task)
                if task.settled:
                    self._can_poll = False  # an agent that ends with a message leaves its stored task working
                    return
        except Refused:
            if not self._can_poll:
                raise
            self._can_subscribe = False  # the task has ended, or the agent offers no subscription
        except (Unreachable, Unclear) as error:
            if not self._can_poll:
                await self._retry.wait(Unreachable(str(error)))
        turn.note_gap()

    async def _catch_up(self, opening: Json) -> None:
        """Reads the messages that were sent before a subscription began, so that they come before its own."""
        if not self._can_poll or (isinstance(opening, dict) and decode.unwrap(opening)[0] == "task"):
            return
        with suppress(Refused):
            self._turn.add_history(await self._snapshot(Task(self._task.id)))

    async def _refresh(self) -> None:
        """Applies a snapshot, which holds whatever a stream skipped."""
        task = self._task
        if not self._can_poll:
            return
        try:
            snapshot = await self._snapshot(task)
        except Refused as error:
            if task.settled and self._turn.is_current and (error.unsupported or error.code == TASK_NOT_FOUND):
                return  # the stream told the end, and the agent keeps nothing
            if not (error.unsupported and self._can_subscribe):
                raise
            self._can_poll = False
            return
        streamed_state = task.state
        streamed_message = task.message
        self._turn.apply("", snapshot)
        if task.state == streamed_state and task.settled and streamed_message and not task.message:
            task.message = streamed_message
            task.history[streamed_message.id] = streamed_message
            self._turn.name_pause()
