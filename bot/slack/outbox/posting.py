"""Puts one row into its thread exactly once, and moves the thread's cursor past it."""

import asyncio
import logging
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.slack.client.api import SlackApi, SlackRefused
from threadesk.bot.slack.store import SlackStore
from threadesk.bot.slack.views.layout import Fallback, Post, Step, Upload, lay_out
from threadesk.bot.slack.views.view import View

log = logging.getLogger(__name__)

EVENT_TYPE = "threadesk_post"
UPDATE = "chat.update"
SETTLE = 0.5  # seconds for a post whose response was lost to show up
CLOCK_SKEW = 300
PROGRESS_PER_MINUTE = 30  # of the 50 updates that Slack allows, so that some are left for cards
_MARKERS_PER_FALLBACK = 1_000_000
_BAD_CONTENT = frozenset({"invalid_blocks", "invalid_blocks_format", "msg_too_long", "msg_blocks_too_long"})
_NO_UPLOADS = frozenset(
    {"missing_scope", "file_uploads_disabled", "file_uploads_except_images_disabled", "file_type_not_allowed"}
    | {"file_upload_size_restricted", "storage_limit_reached", "blocked_file_type"}
)
_CANNOT_EDIT = frozenset({"message_not_found", "cant_update_message", "edit_window_closed"})


def _fallback_for(code: str) -> Fallback:
    """The layout that may get past a refusal."""
    if code in _BAD_CONTENT:
        return Fallback.AS_FILE
    return Fallback.NO_FILES if code in _NO_UPLOADS else Fallback.NONE


def _is_left_by(message: Json, marker: Json, step: Step | None) -> bool:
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
        if self.thread.root is None:
            await self.desk.thread_opened(self.thread, ts)
        if view.slot:
            await self.store.keep_message(self.thread.id, view.slot, ts, transient=view.transient)
        if view.prompt and ts:
            await self.desk.prompt_shown(self.run, view.prompt, float(ts))
        await self._move_cursor()

    async def adopt(self, slot: str) -> None:
        """Settles an unclear try of a transient row without sending again. A message that did arrive gets the slot."""
        ts = await self._look_for(None)
        if ts:
            await self.store.keep_message(self.thread.id, slot, ts, transient=True)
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
        """Delivers the view in the first layout that Slack takes."""
        while True:
            try:
                return await self._deliver(view, Fallback(self.thread.fallback))
            except SlackRefused as error:
                fallback = _fallback_for(error.code)
                if fallback <= self.thread.fallback:
                    raise
                log.warning("run %s: Slack refused a post (%s), so it goes another way", self.run.id, error.code)
                self.thread.fallback = fallback
                await self._save_step(0)

    async def _deliver(self, view: View, fallback: Fallback) -> str | None:
        """Returns the ts of the view's last message, unless that is an upload."""
        tag = f"{self.run.id[:4]}-{view.slot[-6:].strip(':') or self.entry.seq}"
        steps = lay_out(view, tag, self.run.language, fallback)
        last = steps[-1]
        ts = await self.store.message_in(self.thread.id, view.slot) if view.slot else None
        if ts and isinstance(last, Post) and await self._edit(ts, last, view):
            return ts
        for step in steps[self.thread.step :]:
            ts = await self._send_once(step)
            if step is not last:
                await self._save_step(self.thread.step + 1)
        return ts

    async def _edit(self, ts: str, post: Post, view: View) -> bool:
        """False when the message can no longer be edited."""
        ration = PROGRESS_PER_MINUTE if view.transient else None
        try:
            await self.api.offer(UPDATE, ration, channel=self.thread.channel, ts=ts, text=post.text, blocks=post.blocks)
        except SlackRefused as error:
            if error.code not in _CANNOT_EDIT:
                raise
            return False
        return True

    def _marker(self) -> Json:
        """What the next post carries in its metadata, so that it can be found again."""
        number = self.thread.fallback * _MARKERS_PER_FALLBACK + self.thread.step
        return {"id": f"{self.thread.id}:{self.entry.seq}:{number}"}

    async def _look_for(self, step: Step | None) -> str | None:
        """The ts of the message that an unclear try left, if it left one."""
        await asyncio.sleep(SETTLE)
        marker = self._marker()
        async for message in self.api.messages(self.thread.channel, self.thread.root, self.entry.at - CLOCK_SKEW):
            if _is_left_by(message, marker, step):
                return str(message["ts"])
        return None

    async def _send_once(self, step: Step) -> str | None:
        """Sends a step. After an unclear try, it first looks whether that one arrived."""
        found = await self._look_for(step) if self.thread.unsure else None
        if found:
            return found
        try:
            return await self._send(step)
        except SlackRefused:
            self.thread.unsure = False  # only here: a look that is refused settles nothing
            raise

    async def _send(self, step: Step) -> str | None:
        thread = self.thread
        if isinstance(step, Upload):
            await self._note_sending()
            await self.api.upload(thread.channel, thread.root, step.name, step.title, step.content)
            return None
        posted = await self.api.post(
            self.run.created,  # the oldest request is finished first, so that its person can act
            self._note_sending,  # after any wait, so that a replica that has lost the thread stops there
            channel=thread.channel,
            thread_ts=thread.root,
            text=step.text,
            blocks=step.blocks,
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
