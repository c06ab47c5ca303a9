"""The job that flushes a thread: shows each row of its timeline once, in order."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from threadesk.adapters.runtime import logs
from threadesk.bot.core.desk import Desk
from threadesk.bot.model import events
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.slack.client.api import BAD_TOKEN, SlackApi, SlackBusy, SlackRefused
from threadesk.bot.slack.client.pacing import BURST
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.outbox.parking import Parking, must_wait
from threadesk.bot.slack.outbox.posting import UPDATE, DeferredEdit, Posting
from threadesk.bot.slack.preview.live import SLOW, Live
from threadesk.bot.slack.store import CONSOLE, SlackStore
from threadesk.bot.slack.text import literal, pages
from threadesk.bot.slack.views import slots
from threadesk.bot.slack.views.blocks import sentence
from threadesk.bot.slack.views.render import PROGRESS, SILENT, TRANSIENT, progress_view, render, root_view
from threadesk.bot.slack.views.view import View

log = logging.getLogger(__name__)


@dataclass
class Outbox:
    desk: Desk
    store: SlackStore
    api: SlackApi
    notices: Notices
    live: Live
    parking: Parking
    bot_user: str
    note_for_copies: Callable[[list[Entry]], Awaitable[None]]

    async def flush(self, thread_id: str) -> None:
        backlog = await self.desk.backlog(thread_id)
        thread = backlog.thread
        entries = backlog.entries
        is_brand_new = False  # so that nobody can have shown any work in it
        if thread.flushed < thread.head:
            await self.note_for_copies(entries)  # also in a parked thread, whose approvers need them most
            if not must_wait(thread):
                is_brand_new = bool(entries) and entries[0].seq == 1 and time.time() - entries[0].at < SLOW
                async with self.parking.on_failure(thread):
                    await self._post(thread, entries, backlog.first_run)
        if is_brand_new:
            return
        await self.live.tidy(thread_id)
        if not thread.parked:
            await self._make_deferred_edits(thread)

    async def _post(self, thread: Thread, entries: list[Entry], just_read: Run | None) -> None:
        last = max(thread.head, entries[-1].seq if entries else 0)
        if thread.unsure and entries and isinstance(entries[0].event, TRANSIENT):
            await self._adopt(thread, entries[0])
        for entry in entries:
            if entry.event == events.Ended("canceled"):
                await self._disarm_trouble(thread, entry.run_id)
        entries = _visible([entry for entry in entries if not await self._is_past_outage(entry)])
        drawn: set[str] = set()  # slots that already show their latest state
        for entry in entries:
            if self._is_needless(thread, entry):
                continue
            run = just_read if just_read and just_read.id == entry.run_id else await self.desk.queries.run(entry.run_id)
            just_read = None  # a post may wait for long, and the run change meanwhile
            logs.add_fields(run=run.id)
            is_newest = entry is entries[-1]
            posting = self._posting(thread, run, entry, through=last if is_newest else entry.seq)
            if isinstance(entry.event, events.Requested):
                await self._open_thread(posting, entries, drawn)
            elif thread.root and not await self._show_entry(posting, drawn, is_newest=is_newest):
                await self._come_back_to(thread, entry)
                return
        if thread.flushed < last:
            await self.store.save_cursor(thread, last)

    def _posting(self, thread: Thread, run: Run, entry: Entry, through: int) -> Posting:
        return Posting(self.desk, self.store, self.api, thread, run, entry, through)

    async def _is_past_outage(self, entry: Entry) -> bool:
        if not isinstance(entry.event, events.Outage):
            return False
        return entry.seq != await self.store.standing_outage(entry.thread_id, entry.run_id)

    def _is_needless(self, thread: Thread, entry: Entry) -> bool:
        if isinstance(entry.event, events.Requested):
            return thread.root is not None  # the person's own message shows it
        # Progress is then out of date, or it was the answer's first word.
        return isinstance(entry.event, events.Progress) and self.live.is_writing(entry.run_id)

    async def _show_entry(self, posting: Posting, drawn: set[str], *, is_newest: bool) -> bool:
        """Shows a row, unless a later one makes that needless. False when it must be tried again."""
        view = await self._view(posting.run, posting.entry, is_newest=is_newest)
        if view is None:
            return True
        if posting.run.withdrawn and not (view.slot and await self.store.message_in(posting.thread.id, view.slot)):
            return True  # its request was deleted: what stands is brought up to date, and nothing is added
        if view.transient and not is_newest and not isinstance(posting.entry.event, events.Outage):
            return True
        if view.transient and is_newest and not await self._has_room(posting.thread, posting.run, posting.entry):
            return False
        if view.slot in drawn:
            return True
        if view.slot and not posting.thread.unsure:  # a post that is only found may show an older state
            drawn.add(view.slot)
        return await self._show_or_defer(posting, view)

    async def _view(self, run: Run, entry: Entry, *, is_newest: bool) -> View | None:
        if not isinstance(entry.event, PROGRESS):
            return await render(self.desk, run, entry)
        if not is_newest or run.state != "working":
            return None
        return progress_view(run, [*await self.store.steps_before(run, entry.seq), entry])

    async def _show_or_defer(self, posting: Posting, view: View) -> bool:
        """Edits have a rate of their own, and no post waits for it. False when the row must be tried again."""
        try:
            await posting.show(view)
        except SlackBusy:
            is_trouble = isinstance(posting.entry.event, events.Trouble)  # which, shown late, could undo its "retried"
            if view.transient or is_trouble:
                return False
            await posting.defer(view)
        return True

    async def _come_back_to(self, thread: Thread, entry: Entry) -> None:
        if thread.flushed < entry.seq - 1:
            await self.store.save_cursor(thread, entry.seq - 1)
        self.desk.flush_soon(CONSOLE, thread.id)

    async def _has_room(self, thread: Thread, run: Run, entry: Entry) -> bool:
        """Whether there is room for a transient row. In a crowded channel, progress is only in the way."""
        if not self.api.pacer.has_room(thread.channel):
            return False
        if isinstance(entry.event, events.Delegated | events.ToolUsed) and time.time() - run.created < SLOW:
            return False  # the run may yet be a quick one, which shows no steps
        if isinstance(entry.event, PROGRESS):
            return not await self.desk.queries.has_more_working_than(BURST, thread.channel)
        return True

    async def _adopt(self, thread: Thread, entry: Entry) -> None:
        """Finds progress whose post was never confirmed. Its row may now be skipped, and the message must still go."""
        run = await self.desk.queries.run(entry.run_id)
        await self._posting(thread, run, entry, entry.seq).adopt(slots.transient(run, entry))

    async def _disarm_trouble(self, thread: Thread, run_id: str) -> None:
        """Has the notice of a run that was stopped while stalled drawn again, without its buttons."""
        trouble = await self.desk.queries.standing_trouble(thread.id, run_id)
        if trouble and await self.store.message_in(thread.id, slots.trouble(trouble.seq)):
            await self.store.defer_edit(thread.id, slots.trouble(trouble.seq), trouble.seq)

    async def _open_thread(self, posting: Posting, entries: list[Entry], drawn: set[str]) -> None:
        """Posts the root of a thread for a request that came without a message."""
        thread = posting.thread
        run = posting.run
        # A caller's request is shown even if it has ended meanwhile, since an unclear try may have left its card.
        is_owed = run.state != "failed" if run.is_from_caller else run.state == "held"
        if not is_owed:
            return
        view = await self._root_view(run, entries)
        was_unsure = thread.unsure
        try:
            await posting.show(view)
        except SlackRefused as error:
            log.warning("run %s: no thread can be opened in %s: %s", run.id, thread.channel, error.code)
            if run.is_for_a_person:
                line = sentence("slack.cannot_post", run.language, reason=error.code, bot=self.bot_user)
                sender = self.notices.command_senders.get(thread.id, Recipient(run.requester))
                self.notices.tell(sender, line, pages(literal(run.request.text))[0])
            await self.desk.thread_opened(thread, None)
        self.notices.command_senders.pop(thread.id, None)
        if view.slot and not was_unsure:  # a post that is only found may show an older state
            drawn.add(view.slot)

    async def _root_view(self, run: Run, entries: list[Entry]) -> View:
        """A caller's card stands in the channel itself, unless files must be shown before it."""
        following = entries[1] if run.is_from_caller and len(entries) > 1 else None
        if following and isinstance(following.event, events.Prompted):
            return await render(self.desk, run, following) or root_view(run)
        return root_view(run)

    async def _make_deferred_edits(self, thread: Thread) -> None:
        for slot, seq in (await self.store.deferred_edits(thread.id)).items():
            try:
                wait = self.api.pacer.wait(UPDATE)
                if wait:
                    raise SlackBusy(UPDATE, wait)
                await self._make_deferred_edit(thread, seq)
            except SlackBusy:
                self.desk.flush_soon(CONSOLE, thread.id)
                return
            await self.store.forget_deferred_edit(thread.id, slot)

    async def _make_deferred_edit(self, thread: Thread, seq: int) -> None:
        entry = await self.desk.queries.entry(thread.id, seq)
        if entry is None:
            return
        run = await self.desk.queries.run(entry.run_id)
        view = await render(self.desk, run, entry)
        if view is None:
            return
        unsure_thread = replace(thread, step=0, fallback=0, unsure=True)
        try:
            await DeferredEdit(self.desk, self.store, self.api, unsure_thread, run, entry, seq).show(view)
        except SlackRefused as error:
            if error.code in BAD_TOKEN:
                raise
            log.warning("run %s: a message keeps its old state: %s", run.id, error.code)


def _visible(entries: list[Entry]) -> list[Entry]:
    """The rows that a thread shows. The notice of a slow run or an outage is owed, so no progress takes its place."""
    hidden: tuple[type, ...] = SILENT
    if any(isinstance(entry.event, events.Slow | events.Outage) for entry in entries):
        hidden = (*SILENT, *PROGRESS)
    return [entry for entry in entries if not isinstance(entry.event, hidden)]
