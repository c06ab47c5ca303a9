"""Puts one row into its thread exactly once, and moves the thread's cursor past it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.slack.client.api import BAD_PLACE, BAD_TOKEN, SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.labels import names_of
from threadesk.bot.slack.outbox import duplicates
from threadesk.bot.slack.outbox.refusals import send_blocks
from threadesk.bot.slack.store import SlackStore
from threadesk.bot.slack.views.layout import Fallback, Post, Step, Upload, lay_out
from threadesk.bot.slack.views.view import View

log = logging.getLogger(__name__)

EVENT_TYPE = "threadesk_post"
UPDATE = "chat.update"
SETTLE = 0.5  # seconds for a post whose response was lost to show up
TRIES = 5  # of a call that Slack keeps failing while it answers others. The waits double, to a minute in all
NO_ANSWER = "no_clear_answer"  # stands for Slack's code once those tries are spent
CLOCK_SKEW = 300
PROGRESS_PER_MINUTE = 30  # of the 50 updates that Slack allows, so that some are left for cards
_MARKERS_PER_FALLBACK = 1_000_000
_BAD_CONTENT = frozenset(
    {
        "invalid_blocks",
        "invalid_blocks_format",
        "msg_blocks_too_long",
        "msg_too_long",
        "slack_connect_canvas_sharing_blocked",
        "slack_connect_file_link_sharing_blocked",
        "slack_connect_lists_sharing_blocked",
    }
)
_NO_WAY_AROUND = BAD_PLACE | BAD_TOKEN
_CANNOT_EDIT = frozenset({"message_not_found", "cant_update_message", "edit_window_closed"})


def _fallback_after(refused: int, code: str) -> Fallback | None:
    """The next layout that may get past a refusal. A code that is not known counts as lasting."""
    if code in _NO_WAY_AROUND or refused == Fallback.NO_FILES:
        return None
    if code in _BAD_CONTENT and refused == Fallback.NONE:
        return Fallback.AS_FILE
    return Fallback.NO_FILES


def _is_left_by(marker: Json, step: Step | None, message: Json) -> bool:
    if isinstance(step, Upload):
        return any(file.get("title") == step.title for file in message.get("files", ()))
    return bool(message.get("metadata", {}).get("event_payload") == marker)


@dataclass(slots=True)
class Posting:
    desk: Desk
    store: SlackStore
    api: SlackApi
    thread: Thread
    run: Run
    entry: Entry
    through: int  # where the cursor stands afterwards: rows that show nothing may follow this one

    async def show(self, view: View) -> None:
        """Posts the view, or edits the message in its slot. Raises SlackBusy when Slack has no room for an edit."""
        ts = await self._deliver_somehow(view)
        if view.slot:  # first, so that a card which opens its thread is never posted inside it too
            await self.store.keep_message(self.thread.id, view.slot, ts, transient=view.transient)
        if self.thread.root is None:
            await self.desk.thread_opened(self.thread, ts)
        if view.prompt and ts:
            await self.desk.prompt_shown(self.run, view.prompt, float(ts))
        await self._move_cursor()

    async def adopt(self, slot: str) -> None:
        """Settles an unclear try of a transient row without sending again. A message that did arrive gets the slot."""
        found = await self._look_for(self._search(None))
        if found:
            await self.store.keep_message(self.thread.id, slot, found[0], transient=True)
        self.thread.fallback = Fallback.NONE
        await self._save_step(0)

    async def defer(self, view: View) -> None:
        """Lets the rows behind this one go first. A DeferredEdit takes it up."""
        await self.store.defer_edit(self.thread.id, view.slot, self.entry.seq)
        await self._move_cursor()

    async def _move_cursor(self) -> None:
        await self.store.save_cursor(self.thread, self.through)

    async def _save_step(self, step: int, *, unsure: bool = False) -> None:
        thread = self.thread
        await self.store.save_cursor(
            thread, self.entry.seq - 1, step=step, fallback=int(thread.fallback), unsure=unsure
        )

    async def _deliver_somehow(self, view: View) -> str | None:
        """Delivers the view in the first layout that Slack takes. Raises SlackRefused when it takes none."""
        thread = self.thread
        parked = thread.parked
        best = (thread.fallback, thread.step, thread.unsure)  # the last layout of which Slack took anything
        while True:
            layout = thread.fallback
            try:
                return await self._deliver(view, Fallback(layout))
            except SlackRefused as error:
                if thread.step or layout == best[0]:
                    best = (layout, thread.step, thread.unsure)
                fallback = _fallback_after(layout, error.code)
                if fallback is None:
                    await self._go_back_to(*best)
                    thread.parked = parked  # it has not moved on, so its people are not told again
                    raise
                log.warning("run %s: Slack refused a post (%s), so it goes another way", self.run.id, error.code)
                thread.fallback = fallback
                await self._save_step(0)

    async def _go_back_to(self, layout: int, step: int, unsure: bool) -> None:
        """Gives up a poorer layout that did not help, so that the row keeps its form and its files for a later try."""
        if layout != self.thread.fallback:
            self.thread.fallback = layout
            await self._save_step(step, unsure=unsure)

    async def _deliver(self, view: View, fallback: Fallback) -> str | None:
        """Returns the ts of the view's last message, unless that is an upload."""
        tag = f"{self.run.id[:4]}-{view.slot[-6:].strip(':') or self.entry.seq}"
        steps = await lay_out(view, tag, self.run.language, fallback, partial(names_of, self.api))
        last = steps[-1]
        ts = await self.store.message_in(self.thread.id, view.slot) if view.slot else None
        if ts and isinstance(last, Post):
            if isinstance(steps[0], Upload):
                await self._attach_once(steps[0])
            if await self._edit(ts, last, view):
                return ts
        for step in steps[self.thread.step :]:
            if isinstance(step, Upload) and step is not last and view.slot:
                await self._attach_once(step)
            else:
                ts = await self._send_once(step)
            if step is not last:
                await self._save_step(self.thread.step + 1)
        return ts

    async def _attach_once(self, upload: Upload) -> None:
        """Uploads the whole text of a message that can be edited. Its title changes whenever the text does."""
        if await self.store.has_upload(self.thread.id, upload.title):
            return
        await self._send_once(upload)
        await self.store.keep_upload(self.thread.id, upload.title)
        await self._save_step(self.thread.step)

    async def _edit(self, ts: str, post: Post, view: View) -> bool:
        """False when the message cannot be edited, so that a new one must take its place."""
        ration = PROGRESS_PER_MINUTE if view.transient else None
        update = partial(self.api.offer, UPDATE, ration, channel=self.thread.channel, ts=ts, text=post.text)
        try:
            await send_blocks(self.api, post.blocks, lambda blocks: self._insist(partial(update, blocks=blocks)))
        except SlackRefused as error:
            has_other_layout = error.code in _BAD_CONTENT and self.thread.fallback != Fallback.NO_FILES
            if error.code in _NO_WAY_AROUND or has_other_layout:
                raise
            if error.code in _CANNOT_EDIT:
                return False
            log.warning("run %s: Slack refused an edit (%s)", self.run.id, error.code)
            return view.transient  # old progress is better than a new message for each step
        return True

    async def _insist[T](self, call: Callable[[], Awaitable[T]]) -> T:
        """Makes a call that is safe to repeat. It counts as refused once Slack has failed it `TRIES` times."""
        for tries in range(TRIES):
            try:
                return await call()
            except SlackUnclear:
                await self.api.call("auth.test")  # raises in an outage, which the job waits out however long it is
                await asyncio.sleep(SETTLE * 3**tries)
        raise SlackRefused(NO_ANSWER)

    def _marker(self) -> Json:
        """What the next post carries in its metadata, so that it can be found again."""
        number = self.thread.fallback * _MARKERS_PER_FALLBACK + self.thread.step
        return {"id": f"{self.thread.id}:{self.entry.seq}:{number}"}

    def _search(self, step: Step | None) -> duplicates.Search:
        matches = partial(_is_left_by, self._marker(), step)
        return duplicates.Search(self.api, self.thread.channel, self.thread.root, self.entry.at - CLOCK_SKEW, matches)

    async def _look_for(self, search: duplicates.Search, tries: int = 1) -> list[str]:
        """The ts of each message that unclear tries have left. It looks twice, and waits longer after more tries."""
        patience = 4 * SETTLE * 2 ** (tries - 1)
        for wait in (SETTLE, patience - SETTLE):
            await asyncio.sleep(wait)
            try:
                copies = await self._insist(search.copies)
            except SlackRefused as error:
                if error.code in _NO_WAY_AROUND:
                    raise
                # A post that may stand twice is better than one that never comes.
                log.warning("run %s: Slack does not list the thread (%s)", self.run.id, error.code)
                continue
            if copies:
                return [message["ts"] for message in copies]
        return []

    async def _send_once(self, step: Step) -> str | None:
        """Sends a step, unless an unclear try may have done so."""
        if not self.thread.unsure:
            try:
                return await self._send(step)
            except SlackRefused:
                self.thread.unsure = False
                raise
            except SlackUnclear as error:
                log.warning("run %s: a post may not have arrived (%s)", self.run.id, error)
        return await self._find_or_send_again(step)

    async def _find_or_send_again(self, step: Step) -> str | None:
        """Settles an unclear try. In an outage the look raises, so only tries that Slack could have taken count."""
        search = self._search(step)
        for tries in range(1, TRIES + 1):
            found = await self._look_for(search, tries)
            if found:
                if tries > 1 or len(found) > 1:
                    duplicates.remove_later(search, found[0])
                return found[0]
            if tries == TRIES:
                break
            try:
                ts = await self._send(step)
            except SlackUnclear:
                continue
            duplicates.remove_later(search, ts)
            return ts
        raise SlackRefused(NO_ANSWER)

    async def _send(self, step: Step) -> str | None:
        thread = self.thread
        if isinstance(step, Upload):
            await self._note_sending()
            await self.api.upload(thread.channel, thread.root, step.name, step.title, step.content)
            return None
        return await send_blocks(self.api, step.blocks, partial(self._post, step.text))

    async def _post(self, text: str, blocks: list[Json]) -> str:
        thread = self.thread
        posted = await self.api.post(
            self.run.created,  # the oldest request is finished first, so that its person can act
            self._note_sending,  # after any wait, so that a replica that has lost the thread stops there
            channel=thread.channel,
            thread_ts=thread.root,
            text=text,
            blocks=blocks,
            metadata={"event_type": EVENT_TYPE, "event_payload": self._marker()},
            unfurl_links=False,
            unfurl_media=False,
        )
        return str(posted["ts"])

    async def _note_sending(self) -> None:
        await self._save_step(self.thread.step, unsure=True)


class DeferredEdit(Posting):
    """Shows a row that the cursor has passed. Its `thread` is a copy that stays unsure, so it looks before any post."""

    async def _save_step(self, step: int, *, unsure: bool = False) -> None:
        self.thread.step = step
        self.thread.unsure = True
        await self.store.check_lease()

    async def _move_cursor(self) -> None:
        """The cursor is past this row already."""
