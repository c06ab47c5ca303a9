"""The job that flushes a thread: shows each row of its timeline once, in order."""

import time

from threadesk.adapters import logs
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Entry, Run, Thread
from threadesk.bot.slack import render
from threadesk.bot.slack.api import BAD_PLACE, SlackApi, SlackRefused
from threadesk.bot.slack.blocks import sentence
from threadesk.bot.slack.live import SLOW, Live
from threadesk.bot.slack.pacing import BURST
from threadesk.bot.slack.parking import Parking
from threadesk.bot.slack.posting import Posting, save_cursor
from threadesk.bot.slack.private import Private, Reader
from threadesk.bot.slack.text import literal, pages


class Outbox:
    def __init__(
        self, desk: Orchestrator, api: SlackApi, private: Private, bot_user: str, live: Live, parking: Parking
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

    async def _flush(self, thread: Thread, entries: list[Entry]) -> None:
        last = max(thread.head, entries[-1].seq if entries else 0)
        entries = [each for each in entries if each.kind not in render.SILENT]
        if any(each.kind == "slow" for each in entries):  # which is owed, so progress must not take its place
            entries = [each for each in entries if each.kind != "progress"]
        drawn: set[str] = set()
        for entry in entries:
            if entry.kind == "request" and thread.root:
                continue
            run, newest = await self._desk.read.run(entry.run_id), entry is entries[-1]
            logs.about(run=run.id)
            posting = Posting(self._desk, self._api, thread, run, entry, through=last if newest else entry.seq)
            if entry.kind == "request":
                await self._open(thread, run, posting)
            elif thread.root and (view := await render.render(self._desk.read, run, entry)):
                if view.optional and newest and not await self._has_room(thread, entry):
                    if thread.flushed < entry.seq - 1:
                        await save_cursor(self._desk.database, thread, entry.seq - 1)
                    self._desk.flush_soon(thread.console, thread.id)
                    return
                if view.slot not in drawn and (newest or not view.optional):
                    if view.slot and not thread.unsure:  # a post that is only found may show an older state
                        drawn.add(view.slot)
                    await posting.show(view)
        if thread.flushed < last:
            await save_cursor(self._desk.database, thread, last)

    async def _has_room(self, thread: Thread, entry: Entry) -> bool:
        """In a crowded channel, progress would only stand between the results."""
        if not self._api.pacer.has_room(thread.channel):
            return False
        return entry.kind != "progress" or await self._desk.read.working_in(thread.channel) <= BURST

    async def _open(self, thread: Thread, run: Run, posting: Posting) -> None:
        if run.state != "held":
            return
        try:
            await posting.show(render.root(run))
        except SlackRefused as error:
            if error.code not in BAD_PLACE:
                raise
            line = sentence("slack.cannot_post", run.language, reason=error.code, bot=self._bot_user)
            reader = self._private.commands.get(thread.id, Reader(run.requester))
            self._private.tell(reader, line, pages(literal(run.request.text))[0])
            await self._desk.opened(thread, None)
        self._private.commands.pop(thread.id, None)
