"""Slack's agent surface: what a person sees while an agent works.

One job per thread makes Slack match the runs. It goes beside the outbox, which never waits for it.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress

from threadesk.adapters.a2a.types import Task
from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Run, Thread
from threadesk.bot.slack import posts
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.features import Features
from threadesk.bot.slack.preview.streams import Preview, Streams, written
from threadesk.bot.slack.preview.suggestions import suggestions

log = logging.getLogger(__name__)

SLOW = 1.0  # seconds with its agent before anything is shown of a run
GATHER = 0.7  # seconds for which new text waits for more, or for the result that makes it needless
AGAIN = 2.0  # seconds before an unclear call is tried again
SET_STATUS, SUGGEST = "agents.sessions.setStatus", "assistant.threads.setSuggestedPrompts"


class Live:
    """Its work ends with the API's session. What is left then is in the database, for the next start."""

    def __init__(self, desk: Orchestrator, api: SlackApi, me: Json) -> None:
        self._desk, self._database, self._api = desk, desk.database, api
        self._features = Features(api)
        self._streams = Streams(desk.database, api, self._features, me)
        self._jobs = Jobs("live", self._tend)
        self._slow: dict[str, dict[str, Preview]] = {}  # by thread and slot
        self._writing: set[str] = set()  # runs whose latest status is a piece of the answer
        self._announced: set[str] = set()  # threads whose status was set since a run became slow
        self._retries: dict[str, asyncio.TimerHandle] = {}  # by thread
        self._under_way: set[asyncio.Task[None]] = set()
        self._spawn(self._recover())

    @contextmanager
    def watch(self, run: Run) -> Iterator[Callable[[Task], None]]:
        """A quick run costs one timer."""
        loop, preview, thread_id = asyncio.get_running_loop(), Preview(run), run.thread_id
        slot, latest, gathering = posts.preview_slot(run.id), None, None

        def became_slow() -> None:
            self._slow.setdefault(thread_id, {})[slot] = preview
            self._announced.discard(thread_id)
            gathered()

        def gathered() -> None:
            nonlocal gathering
            gathering, preview.task = None, latest
            self._wake(thread_id)

        def show(task: Task) -> None:
            nonlocal latest, gathering
            if latest is None and run.prompt_id:
                preview.earlier = written(task)
            latest = task
            if task.draft.writing:
                self._writing.add(run.id)
            else:
                self._writing.discard(run.id)
            has_output = task.artifacts or task.draft.passages
            if has_output and not gathering and slot in self._slow.get(thread_id, ()):
                gathering = loop.call_later(GATHER * max(1, self._streaming()), gathered)

        timer = loop.call_later(SLOW, became_slow)
        try:
            yield show
        finally:
            timer.cancel()
            self._writing.discard(run.id)
            if gathering:
                gathering.cancel()
            if self._slow.get(thread_id, {}).pop(slot, None):
                if not self._slow[thread_id]:
                    del self._slow[thread_id]
                self._wake(thread_id)

    def is_writing(self, run_id: str) -> bool:
        """Whether the run's answer is streaming in status messages, so that the preview takes the place of progress."""
        return run_id in self._writing

    async def tidy(self, thread_id: str) -> None:
        """Starts taking down what is no longer true, whichever process put it up."""
        if await posts.live(self._database, thread_id):
            await self._jobs.start(thread_id)

    async def on_messages_tab(self, event: Json) -> None:
        if SUGGEST not in self._features.lacking:
            self._spawn(self._suggest(event["channel"]))

    async def _suggest(self, channel: str) -> None:
        if (prompts := await suggestions(self._desk, channel)) and not self._api.session.closed:
            with suppress(SlackBusy, SlackUnclear):
                await self._features.use(SUGGEST, channel_id=channel, prompts=prompts)

    async def _recover(self) -> None:
        for thread_id in await posts.live_threads(self._database):
            await self._jobs.start(thread_id)

    def _streaming(self) -> int:
        """How many streams share the workspace's rate of appends."""
        return sum(bool(preview.ts) for previews in self._slow.values() for preview in previews.values())

    def _wake(self, thread_id: str) -> None:
        self._spawn(self._jobs.start(thread_id))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def _tend(self, thread_id: str) -> None:
        waits = []
        # The status again at the end, because ending a stream may change it.
        for step in (self._status, self._previews, self._status):
            if self._api.session.closed:
                return
            try:
                await step(await self._desk.read.thread(thread_id))
            except SlackBusy as busy:
                waits.append(max(busy.seconds, GATHER))
            except SlackUnclear as error:
                log.warning("thread %s: %s", thread_id, error)
                waits.append(AGAIN)
        if retry := self._retries.pop(thread_id, None):
            retry.cancel()
        if waits:
            self._retries[thread_id] = asyncio.get_running_loop().call_later(min(waits), self._wake, thread_id)

    async def _working(self, thread: Thread) -> set[str]:
        """The live slots of the runs that are with their agents, here or in another process."""
        working = "SELECT id, prompt_id FROM runs WHERE thread_id = ? AND state = 'working'"
        slots = set()
        for run in await self._database.all(working, thread.id):
            slots.add(posts.preview_slot(run["id"]))
            slots.add(posts.working_slot("slow", run["id"], run["prompt_id"]))
            if not self.is_writing(run["id"]):
                slots.add(posts.working_slot("progress", run["id"], run["prompt_id"]))
        return slots

    async def _status(self, thread: Thread) -> None:
        place = {"channel_id": thread.channel, "thread_ts": thread.root}
        marked = posts.STATUS in await posts.live(self._database, thread.id)
        if not await self._working(thread):
            self._announced.discard(thread.id)
            if marked:
                with suppress(SlackRefused):
                    await self._api.offer(SET_STATUS, status="active", **place)
                await posts.forget(self._database, thread.id, posts.STATUS)
        elif thread.id in self._slow and thread.id not in self._announced and SET_STATUS not in self._features.lacking:
            await posts.mark(self._database, thread.id, posts.STATUS)
            try:
                done = await self._features.use(SET_STATUS, status="processing", **place)
                self._announced.add(thread.id)
            except SlackBusy:
                if not marked:
                    await posts.forget(self._database, thread.id, posts.STATUS)
                raise
            if not (done or marked):
                await posts.forget(self._database, thread.id, posts.STATUS)

    async def _previews(self, thread: Thread) -> None:
        standing, working = await posts.live(self._database, thread.id), await self._working(thread)
        for slot in standing.keys() - working - {posts.STATUS}:
            if slot.startswith(posts.PREVIEW):
                self._announced.discard(thread.id)
            await self._streams.remove(thread, slot)
        for slot, preview in list(self._slow.get(thread.id, {}).items()):
            if slot in working:
                before = preview.ts
                await self._streams.advance(thread, preview)
                if preview.ts != before and slot in standing:
                    self._announced.discard(thread.id)
