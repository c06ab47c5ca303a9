"""Slack's agent surface: what a person sees while an agent works.

One job per thread makes Slack match the runs. It goes beside the outbox, which never waits for it. What is left at a
shutdown is in the store, for the next start. A thread with nothing to show, or no room to show it, costs no read.
"""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.console import AnswerSoFar, ShowAnswer
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.events import Progress, Slow
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.features import Features
from threadesk.bot.slack.preview.streams import LONGEST, MAX_SETBACKS, START, Preview, Streams
from threadesk.bot.slack.preview.suggestions import suggestions
from threadesk.bot.slack.preview.waiting import WaitingThreads
from threadesk.bot.slack.store import SlackStore
from threadesk.bot.slack.views import slots

log = logging.getLogger(__name__)

SLOW = 1.0  # seconds with its agent before anything is shown of a run
GATHER = 0.7  # seconds for which new text waits for more, or for the result that makes it needless
AGAIN = 2.0  # seconds before an unclear call is tried again
RENEW = 1800.0  # seconds after which "processing" is set again, since Slack drops it after an hour
AT_ONCE = 8  # threads being brought up to date; more would crowd people out of the database and Slack's connections
SET_STATUS = "agents.sessions.setStatus"
SUGGEST = "assistant.threads.setSuggestedPrompts"


@dataclass
class _Watched:
    """A run that is with its agent in this process."""

    preview: Preview
    latest: AnswerSoFar | None = None
    is_slow: bool = False
    replaced_progress: bool = False  # when its answer was last shown
    gathering: asyncio.TimerHandle | None = None
    renewal: asyncio.TimerHandle | None = None


class Live:
    def __init__(self, desk: Desk, store: SlackStore, api: SlackApi, me: Json) -> None:
        self._desk = desk
        self._store = store
        self._api = api
        self._features = Features(api)
        self._streams = Streams(store, api, self._features, me, desk.directory)
        self.jobs = Jobs("live", self._reconcile, store.threads_showing_work)
        self._at_once = asyncio.Semaphore(AT_ONCE)
        self._waiting = WaitingThreads(api.pacer, self._wake)
        self._streaming: set[str] = set()  # runs with an open stream, which share the workspace's rate of appends
        self._slow: dict[str, dict[str, Preview]] = {}  # by thread and slot
        self._writing: set[str] = set()  # runs whose latest status is a piece of the answer
        self._announced: set[str] = set()  # threads whose status was set since a run became slow
        self._retries: dict[str, asyncio.TimerHandle] = {}  # by thread
        self._under_way: set[asyncio.Task[None]] = set()

    @contextmanager
    def watch(self, run: Run) -> Iterator[ShowAnswer]:
        """Shows a run's work for as long as it is with its agent. A quick run costs one timer."""
        watched = _Watched(Preview(run))
        timer = asyncio.get_running_loop().call_later(SLOW, self._became_slow, watched)
        try:
            yield lambda answer: self._on_update(watched, answer)
        finally:
            timer.cancel()
            self._stop_watching(watched)

    def is_writing(self, run_id: str) -> bool:
        """Whether the run's answer is streaming in status messages, so that the preview takes the place of progress."""
        return run_id in self._writing

    async def tidy(self, thread_id: str) -> None:
        """Starts taking down what is no longer true, whichever process put it up."""
        if await self._store.shows_work(thread_id):
            await self.jobs.start(thread_id)

    def on_messages_tab(self, channel: str) -> None:
        if SUGGEST not in self._features.lacking:
            self._spawn(self._suggest(channel))

    def _became_slow(self, watched: _Watched) -> None:
        run = watched.preview.run
        watched.is_slow = True
        self._slow.setdefault(run.thread_id, {})[slots.preview(run)] = watched.preview
        self._renew_status(watched)
        if watched.latest and watched.latest.has_begun:
            self._show_answer(watched)

    def _renew_status(self, watched: _Watched) -> None:
        thread_id = watched.preview.run.thread_id
        watched.renewal = asyncio.get_running_loop().call_later(RENEW, self._renew_status, watched)
        self._announced.discard(thread_id)
        if self._may_set_status(thread_id):
            self._wake(thread_id)

    def _on_update(self, watched: _Watched, answer: AnswerSoFar) -> None:
        run = watched.preview.run
        if watched.latest is None and run.prompt_id:
            watched.preview.earlier = answer.text(LONGEST)
        watched.latest = answer
        if answer.replaces_progress:
            self._writing.add(run.id)
        else:
            self._writing.discard(run.id)
        if watched.is_slow and watched.gathering is None and answer.has_begun:
            delay = GATHER * max(1, len(self._streaming))
            watched.gathering = asyncio.get_running_loop().call_later(delay, self._show_gathered, watched)

    def _show_gathered(self, watched: _Watched) -> None:
        watched.gathering = None
        self._show_answer(watched)

    def _show_answer(self, watched: _Watched) -> None:
        preview = watched.preview
        preview.answer = watched.latest
        replaced_progress = watched.replaced_progress
        watched.replaced_progress = self.is_writing(preview.run.id)
        if self._may_advance(preview) or watched.replaced_progress != replaced_progress:
            self._wake(preview.run.thread_id)

    def _may_set_status(self, thread_id: str) -> bool:
        return SET_STATUS not in self._features.lacking and self._waiting.admit(thread_id, SET_STATUS)

    def _may_advance(self, preview: Preview) -> bool:
        if preview.ts:
            return True
        if preview.answer is None or START in self._features.lacking or preview.setbacks >= MAX_SETBACKS:
            return False
        return self._waiting.admit(preview.run.thread_id, START)

    def _stop_watching(self, watched: _Watched) -> None:
        run = watched.preview.run
        self._writing.discard(run.id)
        self._streaming.discard(run.id)
        if watched.gathering:
            watched.gathering.cancel()
        if watched.renewal:
            watched.renewal.cancel()
        previews = self._slow.get(run.thread_id, {})
        if previews.pop(slots.preview(run), None):
            if not previews:
                del self._slow[run.thread_id]
            self._wake(run.thread_id)

    def _wake(self, thread_id: str) -> None:
        self._spawn(self.jobs.start(thread_id))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def _suggest(self, channel: str) -> None:
        prompts = await suggestions(self._desk, channel)
        if prompts and not self._api.session.closed:
            with suppress(SlackBusy, SlackUnclear):
                await self._features.use(SUGGEST, channel_id=channel, prompts=prompts)

    async def _reconcile(self, thread_id: str) -> None:
        """Makes a thread's status and transient messages match its runs."""
        async with self._at_once:
            self._waiting.remove(thread_id)
            if thread_id in self._retries:
                self._retries.pop(thread_id).cancel()
            if thread_id not in self._slow and not await self._store.shows_work(thread_id):
                self._announced.discard(thread_id)
                return
            # The status again at the end, because ending a stream may change it.
            for step in (self._reconcile_status, self._reconcile_messages, self._reconcile_status):
                try:
                    await step(await self._desk.queries.thread(thread_id))
                except SlackBusy as busy:
                    self._waiting.add(thread_id, busy.method, max(busy.seconds, GATHER))
                except SlackUnclear as error:
                    log.warning("thread %s: %s", thread_id, error)
                    self._retry_later(thread_id)

    def _retry_later(self, thread_id: str) -> None:
        if thread_id not in self._retries:
            self._retries[thread_id] = asyncio.get_running_loop().call_later(AGAIN, self._wake, thread_id)

    async def _reconcile_status(self, thread: Thread) -> None:
        if not await self._desk.queries.working_runs_in(thread.id):
            self._announced.discard(thread.id)
            await self._end_processing(thread)
        elif thread.id in self._slow and thread.id not in self._announced and self._may_set_status(thread.id):
            await self._set_status(thread)

    async def _end_processing(self, thread: Thread) -> None:
        """A session is "suspended" while a run waits for a person. A thread that never had a status is given none."""
        shown = await self._store.status(thread.id)
        if shown is None:
            return
        waits = any(run.state in ("waiting", "stalled") for run in await self._desk.queries.runs_in(thread.id))
        place = {"channel_id": thread.channel, "thread_ts": thread.root}
        if waits and shown == "suspended":
            return
        if waits:
            with suppress(SlackRefused):  # then "active" is still better than "processing"
                await self._api.offer(SET_STATUS, status="suspended", **place)
                await self._store.keep_status(thread.id, "suspended")
                return
        with suppress(SlackRefused):
            await self._api.offer(SET_STATUS, status="active", **place)
        await self._store.forget_status(thread.id)

    async def _set_status(self, thread: Thread) -> None:
        had_status = await self._store.status(thread.id) is not None
        await self._store.keep_status(thread.id, "processing")
        place = {"channel_id": thread.channel, "thread_ts": thread.root}
        try:
            is_set = await self._features.use(SET_STATUS, status="processing", **place)
        except SlackBusy:
            if not had_status:
                await self._store.forget_status(thread.id)
            raise
        self._announced.add(thread.id)
        if not (is_set or had_status):
            await self._store.forget_status(thread.id)

    async def _reconcile_messages(self, thread: Thread) -> None:
        standing = await self._store.transient_messages(thread.id)
        wanted = await self._slots_in_use(thread, has_outage=any(map(slots.is_outage, standing)))
        for slot in standing.keys() - wanted:
            if slots.is_preview(slot):
                await self._doubt_status(thread)
            await self._streams.remove(thread, slot)
        for slot, preview in list(self._slow.get(thread.id, {}).items()):
            if slot not in wanted or not self._may_advance(preview):
                continue
            ts_before = preview.ts
            try:
                await self._streams.advance(thread, preview)
            finally:
                self._note_stream(preview)
            if preview.ts != ts_before and slot in standing:
                self._announced.discard(thread.id)

    def _note_stream(self, preview: Preview) -> None:
        run = preview.run
        is_watched = self._slow.get(run.thread_id, {}).get(slots.preview(run)) is preview
        if preview.ts and is_watched:
            self._streaming.add(run.id)
        else:
            self._streaming.discard(run.id)

    async def _doubt_status(self, thread: Thread) -> None:
        """Has the status set again, because ending a stream resets it."""
        self._announced.discard(thread.id)
        if await self._store.status(thread.id) == "suspended":
            await self._store.keep_status(thread.id, "processing")

    async def _slots_in_use(self, thread: Thread, *, has_outage: bool) -> set[str]:
        """The transient slots of the runs that are with their agents, here or in another process."""
        in_use = set()
        for run in await self._desk.queries.working_runs_in(thread.id):
            in_use.add(slots.preview(run))
            in_use.add(slots.while_working(Slow.kind, run))
            if not self.is_writing(run.id) or await self._store.steps_before(run, thread.head + 1):
                in_use.add(slots.while_working(Progress.kind, run))
            outage = await self._store.standing_outage(thread.id, run.id) if has_outage else None
            if outage:
                in_use.add(slots.outage(outage))
        return in_use
