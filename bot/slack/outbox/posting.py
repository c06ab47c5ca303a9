"""Puts one row into its thread exactly once, and moves the thread's cursor past it."""

import asyncio
import logging
from dataclasses import dataclass

from threadesk.adapters.database import Database
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Entry, Run, Thread
from threadesk.bot.slack import posts
from threadesk.bot.slack.client.api import SlackApi, SlackRefused
from threadesk.bot.slack.views.layout import Fallback, Post, Upload, lay_out
from threadesk.bot.slack.views.view import View

log = logging.getLogger(__name__)

EVENT_TYPE = "threadesk_post"
SETTLE = 0.5  # seconds for a post whose response was lost to show up
CLOCK_SKEW = 300
_BAD_CONTENT = frozenset({"invalid_blocks", "invalid_blocks_format", "msg_too_long", "msg_blocks_too_long"})
_NO_UPLOADS = frozenset(
    {"missing_scope", "file_uploads_disabled", "file_uploads_except_images_disabled", "file_type_not_allowed"}
    | {"file_upload_size_restricted", "storage_limit_reached", "blocked_file_type"}
)
UPDATE = "chat.update"
PROGRESS_PER_MINUTE = 30  # of the 50 updates that Slack allows, so that some are left for cards
_STEPS = 1_000_000  # a thread's step counts from its Way times this


async def save_cursor(database: Database, thread: Thread, flushed: int, step: int = 0, unsure: int = 0) -> None:
    """A thread that has moved on is no longer parked."""
    thread.parked = thread.parked if unsure else None
    thread.flushed, thread.step, thread.unsure = flushed, step, unsure
    await database.write(
        "UPDATE threads SET flushed = ?, step = ?, unsure = ?, parked = ? WHERE id = ?",
        *(flushed, step, unsure, thread.parked, thread.id),
    )


def _carries(message: Json, marker: Json, step: Post | Upload | None) -> bool:
    if isinstance(step, Upload):
        return any(file.get("title") == step.title for file in message.get("files", ()))
    return bool(message.get("metadata", {}).get("event_payload") == marker)


@dataclass(slots=True)
class Posting:
    desk: Orchestrator
    api: SlackApi
    thread: Thread
    run: Run
    entry: Entry
    through: int  # where the cursor stands afterwards: rows that show nothing may follow this one

    async def show(self, view: View) -> None:
        """Raises SlackBusy when the view's message could not be changed for now."""
        while True:
            way = Fallback(self.thread.step // _STEPS)
            try:
                ts = await self._deliver(view, way)
                break
            except SlackRefused as error:
                fallback = Fallback.AS_FILE if error.code in _BAD_CONTENT else Fallback.NO_FILES
                if fallback <= way or error.code not in _BAD_CONTENT | _NO_UPLOADS:
                    raise
                log.warning("run %s: Slack refused a post (%s), so it goes another way", self.run.id, error.code)
                await self._save(fallback * _STEPS)
        if self.thread.root is None:
            await self.desk.opened(self.thread, ts)
        if view.slot:
            await posts.mark(self.desk.database, self.thread.id, view.slot, ts)
        if ts and self.entry.kind in ("prompt", "decision", "closed"):
            await self.desk.prompt_shown(self.entry.data["prompt"], float(ts))
        await self._pass(view)

    async def adopt(self, slot: str) -> None:
        """Settles an unclear try without sending again. A message that did arrive is noted in the slot."""
        marker = self._marker(self.thread.step)
        if ts := await self._look(marker, None):
            await posts.mark(self.desk.database, self.thread.id, slot, ts)
        await self._save(0)

    async def put_off(self, view: View) -> None:
        """Lets the rows behind this one go first. `Belated` takes it up."""
        await posts.mark(self.desk.database, self.thread.id, posts.STALE + view.slot, str(self.entry.seq))
        await self._pass(view)

    async def _pass(self, _: View) -> None:
        await save_cursor(self.desk.database, self.thread, self.through)

    async def _save(self, step: int, unsure: int = 0) -> None:
        await save_cursor(self.desk.database, self.thread, self.entry.seq - 1, step, unsure)

    async def _deliver(self, view: View, way: Fallback) -> str:
        """Returns the ts of the view's last message."""
        tag = f"{self.run.id[:4]}-{view.slot[-6:].strip(':') or self.entry.seq}"
        steps = lay_out(view, tag, self.run.language, way)
        ts = view.slot and await posts.find(self.desk.database, self.thread.id, view.slot)
        if ts and isinstance(last := steps[-1], Post) and await self._replace(ts, last, view):
            return ts
        for number, step in enumerate(steps, way * _STEPS):
            if number >= self.thread.step:
                ts = await self._send_once(number, step)
                if step is not steps[-1]:
                    await self._save(number + 1)
        return ts

    async def _replace(self, ts: str, post: Post, view: View) -> bool:
        ration = PROGRESS_PER_MINUTE if view.optional else None
        try:
            await self.api.offer(UPDATE, ration, channel=self.thread.channel, ts=ts, text=post.text, blocks=post.blocks)
        except SlackRefused as error:
            if error.code not in ("message_not_found", "cant_update_message", "edit_window_closed"):
                raise
            return False
        return True

    def _marker(self, number: int) -> Json:
        return {"id": f"{self.thread.id}:{self.entry.seq}:{number}"}

    async def _look(self, marker: Json, step: Post | Upload | None) -> str:
        """The ts of the message that an unclear try left, if it left one."""
        await asyncio.sleep(SETTLE)
        async for message in self.api.messages(self.thread.channel, self.thread.root, self.entry.at - CLOCK_SKEW):
            if _carries(message, marker, step):
                return str(message["ts"])
        return ""

    async def _send_once(self, number: int, step: Post | Upload) -> str:
        """After an unclear try, it looks before it sends again."""
        thread = self.thread
        marker = self._marker(number)
        if thread.unsure and (ts := await self._look(marker, step)):
            return ts
        try:
            return await self._send(step, marker)
        except SlackRefused:
            thread.unsure = 0  # only here: a look that is refused settles nothing
            raise

    async def _send(self, step: Post | Upload, marker: Json) -> str:
        channel, root = self.thread.channel, self.thread.root
        if isinstance(step, Upload):
            await self._save(self.thread.step, unsure=1)
            await self.api.upload(channel, root, step.name, step.title, step.content)
            return ""
        posted = await self.api.post(
            self.run.created,  # the oldest request is finished first, so that its person can act
            lambda: self._save(
                self.thread.step, unsure=1
            ),  # after any wait, so that a replica that has lost the thread stops here
            channel=channel,
            thread_ts=root,
            text=step.text,
            blocks=step.blocks,
            metadata={"event_type": EVENT_TYPE, "event_payload": marker},
            unfurl_links=False,
            unfurl_media=False,
        )
        return str(posted["ts"])


class DeferredEdit(Posting):
    """A row that was put off. Its `thread` is a copy that stays unsure, so it looks before any new post."""

    async def _save(self, step: int, unsure: int = 0) -> None:
        self.thread.step, self.thread.unsure = step, 1
        async with self.desk.database.transaction():
            pass  # a replica that has lost the thread stops here

    async def _pass(self, view: View) -> None:
        await posts.forget(self.desk.database, self.thread.id, posts.STALE + view.slot)
