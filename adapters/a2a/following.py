"""Follows a task that is under way until it settles, over streams or polls and across broken connections."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from threadesk.adapters.a2a import decode
from threadesk.adapters.a2a.bindings import Call
from threadesk.adapters.a2a.card import Card
from threadesk.adapters.a2a.dialects import daiops
from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, Refused, Unclear, Unreachable
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Json, Task
from threadesk.adapters.a2a.waiting import Patience, delays

_KINDS = ("task", "message", "status-update", "artifact-update")


def _is_before(event_id: str, cursor: str, *, or_at: bool) -> bool:
    return event_id.isdecimal() and cursor.isdecimal() and int(event_id) < int(cursor) + or_at


class Follower:
    def __init__(
        self, quirks: Quirks, card: Card, turn: Turn, patience_seconds: float, stored_cursor: str = ""
    ) -> None:
        self._link, self._daiops, self._turn, self._task = quirks.link, card.daiops, turn, turn.task
        self._quirks = quirks
        self._patience_seconds, self._patience = patience_seconds, Patience(patience_seconds)
        self._subscribes, self._gets = card.streaming and quirks.subscribes, True
        self._stored_cursor, self._doubted = stored_cursor, False

    async def follow(self, *, stream_first: bool) -> AsyncGenerator[Task]:
        """A stream that can be resumed comes first: a snapshot may say "completed" and lack what was streamed."""
        turn, task, waits = self._turn, self._task, delays(0.5 if self._daiops else 0.02)
        stale_until = time.monotonic() + self._patience_seconds
        listens = stream_first
        while True:
            if listens and self._subscribes:
                async with aclosing(self._listen()) as news:
                    async for _ in news:
                        yield task
            await self._refresh()
            if time.monotonic() > stale_until and not self._daiops:  # daiops never asks twice under one id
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
            if not (self._daiops or turn.is_news) and self._gets:
                listens = False  # a subscription to a paused task may stay silent for good
                await asyncio.sleep(next(waits))

    async def _listen(self) -> AsyncGenerator[None]:
        """Yields after each event but the one that settles the task."""
        turn, task, cursor = self._turn, self._task, self._task.cursor
        try:
            async with aclosing(self._link.call(Call("SubscribeToTask", {"id": task.id}, cursor=cursor))) as events:
                replaying = bool(cursor)
                async for event_id, result in events:
                    self._patience = Patience(self._patience_seconds)
                    if self._daiops and not (isinstance(result, dict) and decode.unwrap(result)[0] in _KINDS):
                        task.cursor = event_id or task.cursor
                        continue  # the session's stream may carry more than A2A events
                    if replaying and event_id:
                        task.gaps.clear()  # it numbers its events, so it takes up where it left off
                        if self._is_replay(event_id, result, cursor):
                            continue
                        replaying = False
                    turn.take(event_id, result)
                    if not task.settled:
                        yield
                    elif turn.is_news:
                        return
        except Refused as error:
            if not self._gets:
                raise
            self._subscribes = self._daiops and daiops.says_wait(str(error))  # else it has ended, or offers none
        except (Unreachable, Unclear) as error:
            if not self._gets:
                await self._patience.bear(Unreachable(str(error)))
        turn.cut()

    def _is_replay(self, event_id: str, result: Json, cursor: str) -> bool:
        # Two daiops events may share a number, so one at the cursor is new unless the cursor is a stored pause's.
        behind = self._daiops and _is_before(event_id, cursor, or_at=cursor == self._stored_cursor)
        return behind or self._turn.has_seen(event_id, result)

    async def _refresh(self) -> None:
        """A snapshot holds whatever a stream skipped."""
        task = self._task
        if not self._gets:
            return
        try:
            snapshot = await self._quirks.snapshot(task)
        except Refused as error:
            if task.settled and self._turn.is_news and (error.unsupported or error.code == TASK_NOT_FOUND):
                return  # the stream told the end, and the agent keeps nothing
            if not (error.unsupported and self._subscribes):
                raise
            self._gets = False
            return
        before = replace(task)
        signalled = self._daiops and not self._doubted and daiops.may_go_on(task)
        self._turn.take("", snapshot)
        if task.state == before.state and task.settled:
            task.message = task.message or before.message
        if signalled:
            self._doubt(kept=bool(snapshot.get("artifacts")))
        elif self._daiops:
            self._reconcile(before)
        self._turn.name_pause()

    def _doubt(self, *, kept: bool) -> None:
        """The end may have been daiops's "still processing". Unless the snapshot has the answer, the stream does."""
        task, self._doubted = self._task, True
        if not task.settled:
            for artifact in task.artifacts.values():
                artifact.chunks = [each for each in artifact.chunks if not daiops.says_wait(each.text or "")]
        if task.message and daiops.says_wait(task.message.text):
            task.history.pop(task.message.id, None)
            task.message = None
        if not kept and self._subscribes:
            task.state = "working"

    def _reconcile(self, streamed: Task) -> None:
        """A daiops session's stream spans all its turns, and its snapshot may hold the state alone."""
        task = self._task
        if streamed.state in ("completed", "failed", "canceled") and task.state in ("working", "input-required"):
            task.artifacts.clear()  # that was the end of an earlier turn
        if task.state == "input-required" and not daiops.read(task):
            if streamed.state == task.state:
                task.message = streamed.message or task.message
            elif self._subscribes:
                task.state, task.message = "working", None  # only the stream says where the answer goes
