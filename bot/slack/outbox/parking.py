"""Threads that Slack takes no posts in. Their rows wait, and cost no call until there is reason to try again."""

import asyncio
import logging
import time
from contextlib import suppress

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Place, Thread
from threadesk.bot.core.store import PARKED
from threadesk.bot.slack import posts
from threadesk.bot.slack.inbound.messages import CONSOLE
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.views.blocks import sentence, shorten, thread_link

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 60.0, 3600.0
LOOK = 30.0  # seconds between looks for threads that are due
_NEXT_TRY = "parked"  # the slot that holds its time
_DUE = (
    f"SELECT id FROM {PARKED} AND coalesce("
    "(SELECT CAST(ts AS DOUBLE PRECISION) FROM posts WHERE thread_id = threads.id AND slot = ?), 0) <= ?"
)


class Parking:
    def __init__(self, desk: Orchestrator, private: Notices, workspace_url: str) -> None:
        self._desk, self._private, self._url = desk, private, workspace_url

    async def holds(self, thread: Thread) -> bool:
        if not thread.parked:
            return False
        return time.time() < float(await posts.find(self._desk.database, thread.id, _NEXT_TRY) or 0)

    async def park(self, thread: Thread, cause: str) -> None:
        """The next try is as far off as the oldest row is old, so the waits double."""
        news, waiting = not thread.parked, await self._desk.read.entries(thread.id, after=thread.flushed)
        async with self._desk.change() as change:
            wait = min(max(change.now - waiting[0].at, FIRST_RETRY), LAST_RETRY)
            await change.update(thread, parked=cause, unsure=thread.unsure)
            await posts.keep(change.sql, thread.id, _NEXT_TRY, str(change.now + wait))
        if news:
            log.warning("thread %s is parked: %s", thread.id, cause)
            runs = [await self._desk.read.run(run_id) for run_id in dict.fromkeys(row.run_id for row in waiting)]
            for user, run in {run.requester: run for run in runs}.items():
                line = sentence("slack.parked", run.language, request=shorten(run.request.text, 80), reason=cause)
                self._private.tell(Recipient(user), f"{line} · {thread_link(self._url, thread, run.language)}")

    def on_message(self, event: Json) -> None:
        """If a person could write in the thread, perhaps the bot can. The acknowledgement does not wait for this."""
        if event["type"] == "message" and event.get("thread_ts") and not event.get("bot_id"):
            self._private.later(self._wake(Place(CONSOLE, event["channel"], event["thread_ts"])))

    async def _wake(self, place: Place) -> None:
        with suppress(*self._desk.database.outages):
            if (thread := await self._desk.read.thread_at(place)) and thread.parked:
                await posts.forget(self._desk.database, thread.id, _NEXT_TRY)
                self._desk.flush_soon(CONSOLE, thread.id)

    async def keep_trying(self) -> None:
        while True:
            with suppress(*self._desk.database.outages):
                for row in await self._desk.database.all(_DUE, CONSOLE, _NEXT_TRY, time.time()):
                    self._desk.flush_soon(CONSOLE, row["id"])
            await asyncio.sleep(LOOK)
