"""Threads that Slack takes no posts in. Their rows wait, and cost no call until there is reason to try again.

A thread is parked when the cause is the place or the token, when a plainer layout is refused too, when Slack fails one
call five times while it answers others (`no_clear_answer`), or after three errors of our own (`threadesk_error`). The
schedule of tries outlasts a restart. Threads parked over the token go on as soon as Slack takes it again.
"""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from threadesk.adapters.jobs.local import Superseded
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Thread
from threadesk.bot.model.requests import Place
from threadesk.bot.slack.client.api import BAD_TOKEN, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE, SlackStore
from threadesk.bot.slack.views.blocks import sentence, shorten, thread_link

log = logging.getLogger(__name__)

FIRST_RETRY = 60.0
LAST_RETRY = 3600.0
LOOK = 30.0  # seconds between looks for threads that are due
MOST_FAULTS = 3  # in a row, of Threadesk's own, before a thread is parked
OWN_FAULT = "threadesk_error"


def must_wait(thread: Thread) -> bool:
    """Whether a thread is parked, and not yet due for another try."""
    return thread.parked is not None and time.time() < (thread.retry_at or 0)


class Parking:
    def __init__(self, desk: Desk, store: SlackStore, notices: Notices, workspace_url: str) -> None:
        self._desk = desk
        self._store = store
        self._notices = notices
        self._workspace_url = workspace_url
        self._faults: Counter[str] = Counter()  # by thread

    @asynccontextmanager
    async def on_failure(self, thread: Thread) -> AsyncIterator[None]:
        """Parks the thread when posting in it fails for good. An outage is raised, for the job to wait out."""
        try:
            yield
        except SlackRefused as error:
            await self.park(thread, error.code)
        except (SlackUnclear, SlackBusy, Superseded):
            raise
        except self._desk.outages:
            raise
        except Exception:
            self._faults[thread.id] += 1
            if self._faults[thread.id] < MOST_FAULTS:
                raise
            log.exception("thread %s cannot be posted", thread.id)
            await self.park(thread, OWN_FAULT)
        self._faults.pop(thread.id, None)

    async def park(self, thread: Thread, cause: str) -> None:
        """Puts a thread aside. The next try is as far off as its oldest row is old, so the waits double."""
        was_parked = thread.parked is not None
        waiting = await self._desk.queries.entries(thread.id, after=thread.flushed)
        now = time.time()
        age = now - waiting[0].at if waiting else 0
        wait = min(max(age, FIRST_RETRY), LAST_RETRY)
        await self._store.park(thread, cause, now + wait)
        if not was_parked:
            log.warning("thread %s is parked: %s", thread.id, cause)
            await self._tell_requesters(thread, waiting, cause)

    def on_message(self, event: Json) -> None:
        """Tries a thread again in which a person could write. The acknowledgement does not wait for this."""
        if event["type"] == "message" and event.get("thread_ts") and not event.get("bot_id"):
            self._notices.in_background(self._wake(Place(CONSOLE, event["channel"], event["thread_ts"])))

    async def on_token_healed(self) -> None:
        """Tries at once each thread that was parked because Slack refused the token."""
        with suppress(*self._desk.outages):
            for thread_id in await self._store.parked_threads_due(math.inf):
                thread = await self._desk.queries.thread(thread_id)
                if thread.parked in BAD_TOKEN:
                    await self._retry_now(thread)

    async def keep_trying(self) -> None:
        started = time.time()  # before any input, whose notice this process tells by itself
        await self.on_token_healed()  # a new token comes with a restart
        while True:
            with suppress(*self._desk.outages):
                # What a process that died has left: the one before this, or another replica.
                for notice in await self._desk.claim_owed_notices(max(started, time.time() - FIRST_RETRY)):
                    self._notices.tell_owed(self._desk, notice)
                for thread_id in await self._store.parked_threads_due(time.time()):
                    self._desk.flush_soon(CONSOLE, thread_id)
            await asyncio.sleep(LOOK)

    async def _tell_requesters(self, thread: Thread, waiting: list[Entry], cause: str) -> None:
        run_ids = dict.fromkeys(entry.run_id for entry in waiting)
        runs = [await self._desk.queries.run(run_id) for run_id in run_ids]
        latest_by_requester = {run.requester: run for run in runs if run.is_for_a_person}
        for user, run in latest_by_requester.items():
            line = sentence("slack.parked", run.language, request=shorten(run.request.text, 80), reason=cause)
            self._notices.tell(Recipient(user), f"{line} · {thread_link(self._workspace_url, thread, run.language)}")

    async def _wake(self, place: Place) -> None:
        with suppress(*self._desk.outages):
            thread = await self._desk.queries.thread_at(place)
            if thread and thread.parked:
                await self._retry_now(thread)

    async def _retry_now(self, thread: Thread) -> None:
        await self._store.retry_now(thread)
        self._desk.flush_soon(CONSOLE, thread.id)
