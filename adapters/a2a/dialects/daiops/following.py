"""Follows a daiops task over its session's event stream, and polls beside it for what the stream leaves out."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from urllib.parse import quote

from threadesk.adapters.a2a.cross_checks import Snapshot
from threadesk.adapters.a2a.dialects.daiops import events, prompts
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.retry import delays
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json

# A key may make 60 calls a minute, so polls grow rare.
FIRST_POLL_SECONDS = 1.0
_LONGEST_POLL_SECONDS = 10.0
_ENDS = ("completed", "failed", "canceled")

type _Event = tuple[str, Json]


class SessionFollower:
    """Takes the place of the standard `Follower`, since daiops streams a task only outside A2A."""

    def __init__(self, link: Link, snapshot: Snapshot, turn: Turn) -> None:
        self._link = link
        self._snapshot = snapshot
        self._turn = turn
        self._task = turn.task
        self._has_stream = True
        self._polls = delays(FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS)

    async def follow(self) -> AsyncGenerator[Task]:
        """Yields the task after each update, until it is settled.

        A stream that can be resumed comes first: a snapshot may say "completed" and lack what was streamed.
        """
        task = self._task
        should_listen = bool(task.cursor)
        waits = delays(FIRST_POLL_SECONDS / 2, _LONGEST_POLL_SECONDS)
        while True:
            if should_listen and self._has_stream:
                async with aclosing(self._listen()) as updates:
                    async for _ in updates:
                        yield task
            await self._refresh()
            if task.settled:
                self._turn.close()
                yield task
                return
            yield task
            if should_listen:
                await asyncio.sleep(next(waits))
            should_listen = True

    async def _listen(self) -> AsyncGenerator[None]:
        """Yields after each event but the one that settles the task."""
        turn = self._turn
        task = self._task
        cursor = task.cursor
        context_id = task.context_id
        try:
            async with aclosing(self._events(cursor)) as stream:
                async for event_id, event in stream:
                    if cursor and event_id:
                        task.gaps.clear()  # it numbers its events, so it takes up where it left off
                    results = events.as_a2a(event, task)
                    if self._is_replay(event_id, results, cursor):
                        continue
                    task.cursor = event_id or task.cursor
                    for result in results:
                        turn.apply(event_id, result)
                    task.context_id = context_id  # the session may give its own id in place of the caller's
                    self._pass_answered_pause()
                    if task.settled:
                        return
                    if results:
                        yield
        except Refused as error:
            self._has_stream = error.is_temporary
        except (Unreachable, Unclear):
            pass  # the snapshot that follows tells whether the agent is down
        turn.note_gap()

    def _is_replay(self, event_id: str, results: list[Json], cursor: str) -> bool:
        if not (event_id and cursor):
            return False
        if event_id.isdecimal() and cursor.isdecimal() and int(event_id) < int(cursor):
            return True
        # Two events may share a number, so one at the cursor is new unless the cursor is a stored pause's.
        if event_id == cursor == self._turn.stored_cursor:
            return True
        return any(self._turn.has_seen(event_id, result) for result in results)

    async def _events(self, cursor: str) -> AsyncGenerator[_Event]:
        """The session's events, until the stream ends or a poll finds that its silence hides a pause or an end."""
        workspace = (await self._link.card()).url.rstrip("/").removesuffix("a2a")
        url = f"{workspace}sessions/{quote(self._task.id, safe='')}/events"
        async with aclosing(self._link.listen(url, cursor)) as stream:
            while True:
                next_event = asyncio.ensure_future(anext(stream, None))
                try:
                    event = await self._unless_settled(next_event)
                finally:
                    next_event.cancel()
                    await asyncio.gather(next_event, return_exceptions=True)
                if event is None:
                    return
                yield event

    async def _unless_settled(self, next_event: asyncio.Future[_Event | None]) -> _Event | None:
        """Waits for the next event. The stream gets one more interval after a poll finds the task settled."""
        interval = next(self._polls)
        while not (await asyncio.wait([next_event], timeout=interval))[0]:
            if await self._has_settled():
                await asyncio.wait([next_event], timeout=FIRST_POLL_SECONDS)
                return next_event.result() if next_event.done() else None
            interval = next(self._polls)
        self._polls = delays(FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS)
        return next_event.result()

    async def _has_settled(self) -> bool:
        polled = Turn(Task(self._task.id), self._turn.answering, name_pause=prompts.name_pause)
        try:
            polled.apply("", await self._snapshot(polled.task))
        except Refused as error:
            return error.code == TASK_NOT_FOUND
        if polled.task.state == "input-required":
            return polled.is_current and prompts.read(polled.task) is not None
        return polled.task.settled

    async def _refresh(self) -> None:
        """Checks the stream against a snapshot. The stream spans all turns, and a snapshot may hold the state alone."""
        task = self._task
        streamed = replace(task)
        try:
            self._turn.apply("", await self._snapshot(task))
        except Refused as error:
            if task.settled and (error.unsupported or error.code == TASK_NOT_FOUND):
                return  # the stream told the end, and nothing was kept
            raise
        if streamed.state in _ENDS and task.state not in _ENDS:
            task.artifacts.clear()  # that was the end of an earlier turn
        if task.state == "input-required" and not prompts.read(task):
            if streamed.state == task.state:
                task.message = streamed.message or task.message
            elif self._has_stream:
                self._turn.forget_status()  # only the stream says what is asked
        elif task.state == streamed.state and task.settled:
            task.message = task.message or streamed.message
        task.pause_id = prompts.name_pause(task)
        self._pass_answered_pause()

    def _pass_answered_pause(self) -> None:
        """Skips a repeat of the answered pause, since daiops never asks twice under one id."""
        if not self._turn.is_current:
            self._turn.forget_status()
