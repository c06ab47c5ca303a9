"""Threads that Slack takes no posts in. Their rows wait, and cost no call until there is reason to try again."""

import asyncio
import logging
import time
from contextlib import suppress

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Thread
from threadesk.bot.model.requests import Place
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE, SlackStore
from threadesk.bot.slack.views.blocks import sentence, shorten, thread_link

log = logging.getLogger(__name__)

FIRST_RETRY = 60.0
LAST_RETRY = 3600.0
LOOK = 30.0  # seconds between looks for threads that are due


def must_wait(thread: Thread) -> bool:
    """Whether a thread is parked, and not yet due for another try."""
    return thread.parked is not None and time.time() < (thread.retry_at or 0)


class Parking:
    def __init__(self, desk: Desk, store: SlackStore, notices: Notices, workspace_url: str) -> None:
        self._desk = desk
        self._store = store
        self._notices = notices
        self._workspace_url = workspace_url

    async def park(self, thread: Thread, cause: str) -> None:
        """Puts a thread aside. The next try is as far off as its oldest row is old, so the waits double."""
        was_parked = thread.parked is not None
        waiting = await self._desk.queries.entries(thread.id, after=thread.flushed)
        now = time.time()
        wait = min(max(now - waiting[0].at, FIRST_RETRY), LAST_RETRY)
        await self._store.park(thread, cause, now + wait)
        if not was_parked:
            log.warning("thread %s is parked: %s", thread.id, cause)
            await self._tell_requesters(thread, waiting, cause)

    def on_message(self, event: Json) -> None:
        """Tries a thread again in which a person could write. The acknowledgement does not wait for this."""
        if event["type"] == "message" and event.get("thread_ts") and not event.get("bot_id"):
            self._notices.in_background(self._wake(Place(CONSOLE, event["channel"], event["thread_ts"])))

    async def keep_trying(self) -> None:
        while True:
            with suppress(*self._desk.outages):
                for thread_id in await self._store.parked_threads_due(time.time()):
                    self._desk.flush_soon(CONSOLE, thread_id)
            await asyncio.sleep(LOOK)

    async def _tell_requesters(self, thread: Thread, waiting: list[Entry], cause: str) -> None:
        run_ids = dict.fromkeys(entry.run_id for entry in waiting)
        runs = [await self._desk.queries.run(run_id) for run_id in run_ids]
        latest_by_requester = {run.requester: run for run in runs}
        for user, run in latest_by_requester.items():
            line = sentence("slack.parked", run.language, request=shorten(run.request.text, 80), reason=cause)
            self._notices.tell(Recipient(user), f"{line} · {thread_link(self._workspace_url, thread, run.language)}")

    async def _wake(self, place: Place) -> None:
        with suppress(*self._desk.outages):
            thread = await self._desk.queries.thread_at(place)
            if thread and thread.parked:
                await self._store.retry_now(thread)
                self._desk.flush_soon(CONSOLE, thread.id)
