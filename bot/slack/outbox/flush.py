"""The job that flushes a thread: shows each row of its timeline once, in order."""

import logging
import time
from dataclasses import replace

from threadesk.adapters.runtime import logs
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Entry, Run, Thread
from threadesk.bot.slack import posts
from threadesk.bot.slack.client.api import BAD_PLACE, SlackApi, SlackBusy, SlackRefused
from threadesk.bot.slack.client.pacing import BURST
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.outbox.parking import Parking
from threadesk.bot.slack.outbox.posting import UPDATE, DeferredEdit, Posting, save_cursor
from threadesk.bot.slack.preview.live import SLOW, Live
from threadesk.bot.slack.text import literal, pages
from threadesk.bot.slack.views import render
from threadesk.bot.slack.views.blocks import sentence
from threadesk.bot.slack.views.view import View

log = logging.getLogger(__name__)


class Outbox:
    def __init__(
        self, desk: Orchestrator, api: SlackApi, private: Notices, bot_user: str, live: Live, parking: Parking
    ) -> None:
        self._desk, self._api, self._private, self._bot_user, self._live = desk, api, private, bot_user, live
        self._parking = parking

    async def flush(self, thread_id: str) -> None:
        thread = await self._desk.read.thread(thread_id)
        newborn = False
        if thread.flushed < thread.head and not await self._parking.holds(thread):
            entries = await self._desk.read.entries(thread.id, after=thread.flushed)
            newborn = bool(entries) and entries[0].seq == 1 and time.time() - entries[0].at < SLOW
            try:
                await self._flush(thread, entries)
            except SlackRefused as error:
                if error.code not in BAD_PLACE:
                    raise
                await self._parking.park(thread, error.code)
        if not newborn:  # which nobody can have shown anything live in
            await self._live.tidy(thread_id)
            if not thread.parked:
                await self._catch_up(thread)

    async def _flush(self, thread: Thread, entries: list[Entry]) -> None:
        last = max(thread.head, entries[-1].seq if entries else 0)
        if thread.unsure and entries and entries[0].kind in render.TRANSIENT:
            await self._adopt(thread, entries[0])
        for entry in entries:
            if entry.kind == "ended" and entry.data["state"] == "canceled":
                await self._disarm_trouble(thread, entry.run_id)
        entries = [each for each in entries if each.kind not in render.SILENT]
        if any(each.kind == "slow" for each in entries):  # which is owed, so progress must not take its place
            entries = [each for each in entries if each.kind != "progress"]
        drawn: set[str] = set()
        for entry in entries:
            if entry.kind == "request" and thread.root:
                continue
            if entry.kind == "progress" and self._live.is_writing(entry.run_id):
                continue  # it is out of date, or it was the answer's first word
            run, newest = await self._desk.read.run(entry.run_id), entry is entries[-1]
            logs.about(run=run.id)
            posting = Posting(self._desk, self._api, thread, run, entry, through=last if newest else entry.seq)
            if entry.kind == "request":
                await self._open(thread, run, posting)
            elif thread.root and (view := await render.render(self._desk.read, run, entry)):
                if view.optional and newest and not await self._has_room(thread, entry):
                    await self._come_back(thread, entry)
                    return
                if view.slot not in drawn and (newest or not view.optional):
                    if view.slot and not thread.unsure:  # a post that is only found may show an older state
                        drawn.add(view.slot)
                    if not await self._show(posting, view):
                        await self._come_back(thread, entry)
                        return
        if thread.flushed < last:
            await save_cursor(self._desk.database, thread, last)

    async def _adopt(self, thread: Thread, entry: Entry) -> None:
        """Finds progress whose post was never confirmed. Its row may now be skipped, and the message must still go."""
        run = await self._desk.read.run(entry.run_id)
        posting = Posting(self._desk, self._api, thread, run, entry, through=entry.seq)
        await posting.adopt(posts.working_slot(entry.kind, run.id, run.prompt_id))

    async def _disarm_trouble(self, thread: Thread, run_id: str) -> None:
        """Has the notice of a run that was stopped while stalled drawn again, without its buttons."""
        database = self._desk.database
        latest = await database.one(
            "SELECT seq, kind FROM timeline WHERE thread_id = ? AND run_id = ? AND kind IN ('trouble', 'retried')"
            " ORDER BY seq DESC LIMIT 1",
            *(thread.id, run_id),
        )
        if latest and latest["kind"] == "trouble":
            slot = posts.trouble_slot(latest["seq"])
            if await posts.find(database, thread.id, slot):
                await posts.mark(database, thread.id, posts.STALE + slot, str(latest["seq"]))

    async def _show(self, posting: Posting, view: View) -> bool:
        """Updates have a rate of their own, and no post waits for it. False when the row must be tried again."""
        try:
            await posting.show(view)
        except SlackBusy:
            if view.optional or posting.entry.kind == "trouble":  # which, shown late, could undo its "retried"
                return False
            await posting.put_off(view)
        return True

    async def _come_back(self, thread: Thread, entry: Entry) -> None:
        if thread.flushed < entry.seq - 1:
            await save_cursor(self._desk.database, thread, entry.seq - 1)
        self._desk.flush_soon(thread.console, thread.id)

    async def _catch_up(self, thread: Thread) -> None:
        for slot, seq in (await posts.stale(self._desk.database, thread.id)).items():
            try:
                if wait := self._api.pacer.wait(UPDATE):
                    raise SlackBusy(UPDATE, wait)
                await self._redraw(thread, slot, seq)
            except SlackBusy:
                self._desk.flush_soon(thread.console, thread.id)
                return

    async def _redraw(self, thread: Thread, slot: str, seq: int) -> None:
        if entry := await self._desk.read.entry(thread.id, seq):
            run = await self._desk.read.run(entry.run_id)
            if view := await render.render(self._desk.read, run, entry):
                try:
                    await DeferredEdit(self._desk, self._api, replace(thread, step=0, unsure=1), run, entry, seq).show(
                        view
                    )
                    return
                except SlackRefused as error:
                    if error.code not in BAD_PLACE:
                        raise
                    log.warning("run %s: a message keeps its old state: %s", run.id, error.code)
        await posts.forget(self._desk.database, thread.id, posts.STALE + slot)

    async def _has_room(self, thread: Thread, entry: Entry) -> bool:
        """In a crowded channel, progress would only stand between the results."""
        if not self._api.pacer.has_room(thread.channel):
            return False
        return entry.kind != "progress" or not await self._desk.read.more_working_than(BURST, thread.channel)

    async def _open(self, thread: Thread, run: Run, posting: Posting) -> None:
        if run.state != "held":
            return
        try:
            await posting.show(render.root(run))
        except SlackRefused as error:
            if error.code not in BAD_PLACE:
                raise
            line = sentence("slack.cannot_post", run.language, reason=error.code, bot=self._bot_user)
            reader = self._private.commands.get(thread.id, Recipient(run.requester))
            self._private.tell(reader, line, pages(literal(run.request.text))[0])
            await self._desk.opened(thread, None)
        self._private.commands.pop(thread.id, None)
