"""Watches a task that waits for a person to sign in, since the agent then carries on without being told."""

import asyncio
from contextlib import aclosing
from functools import partial

from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused
from threadesk.adapters.a2a.quirks import registry
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.retry import delays
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import UNNAMED_PAUSE, Task
from threadesk.adapters.a2a.wire.bindings import Call

_FIRST_POLL_SECONDS = 0.25
_LONGEST_POLL_SECONDS = 5


async def wait_for_change(quirks: Quirks, task_id: str, pause: str) -> None:
    """Returns once the task has left the pause, or the agent no longer knows it. No failure ends the wait."""
    for delay in delays(_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS):
        try:
            if await _has_changed(quirks, task_id, pause):
                return
        except PeerError as error:
            if isinstance(error, Refused) and error.code == TASK_NOT_FOUND:
                return
        await asyncio.sleep(delay)


async def _has_changed(quirks: Quirks, task_id: str, pause: str) -> bool:
    # It starts as paused, so that an event with no status is no change.
    turn = Turn(Task(task_id, state="auth-required"), name_pause=partial(registry.name_pause, quirks))

    def has_left() -> bool:
        return turn.task.state != "auth-required" or turn.task.pause not in (pause, UNNAMED_PAUSE)

    try:
        turn.apply("", await quirks.snapshot(turn.task))
        return has_left()
    except Refused as error:
        if not (error.unsupported and quirks.subscribes):
            raise
    async with aclosing(quirks.link.call(Call("SubscribeToTask", {"id": task_id}))) as events:
        async for event_id, result in events:
            turn.apply(event_id, result)
            if has_left():
                return True
    return False
