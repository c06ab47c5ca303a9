"""The job that flushes a thread: posts each row of its timeline once, in order."""

import asyncio
import logging

from threadesk.adapters import logs
from threadesk.adapters.a2a.types import Json
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Entry, Run, Thread
from threadesk.bot.slack import posts, render
from threadesk.bot.slack.api import BAD_PLACE, SlackApi, SlackRefused
from threadesk.bot.slack.blocks import sentence
from threadesk.bot.slack.layout import Post, Upload, Way, lay_out
from threadesk.bot.slack.live import Live
from threadesk.bot.slack.parking import Parking
from threadesk.bot.slack.private import Private, Reader
from threadesk.bot.slack.text import literal, pages
from threadesk.bot.slack.view import View

log = logging.getLogger(__name__)

EVENT_TYPE = "threadesk_post"
SETTLE = 0.5  # seconds for a post whose response was lost to show up
CLOCK_SKEW = 300
_BAD_CONTENT = frozenset({"invalid_blocks", "invalid_blocks_format", "msg_too_long", "msg_blocks_too_long"})
_NO_UPLOADS = frozenset(
    {"missing_scope", "file_uploads_disabled", "file_uploads_except_images_disabled", "file_type_not_allowed"}
    | {"file_upload_size_restricted", "storage_limit_reached", "blocked_file_type"}
)
_STEPS = 1_000_000  # a thread's step counts from its Way times this


class Outbox:
    def __init__(
        self, desk: Orchestrator, api: SlackApi, private: Private, bot_user: str, live: Live, parking: Parking
    ) -> None:
        self._desk, self._api, self._private, self._bot_user, self._live = desk, api, private, bot_user, live
        self._parking = parking

    async def flush(self, thread_id: str) -> None:
        thread = await self._desk.read.thread(thread_id)
        if not await self._parking.holds(thread):
            await self._flush(thread)
        await self._live.tidy(thread_id)

    async def _flush(self, thread: Thread) -> None:
        entries = await self._desk.read.entries(thread.id, after=thread.flushed)
        drawn: set[str] = set()
        try:
            for entry in entries:
                if entry.kind == "request" and thread.root and not thread.unsure:
                    continue
                run = await self._desk.read.run(entry.run_id)
                logs.about(run=run.id)
                if entry.kind == "request":
                    await self._open(thread, run, entry)
                elif thread.root and (view := await render.render(self._desk.read, run, entry)):
                    if view.optional and entry is entries[-1] and not self._api.pacer.has_room(thread.channel):
                        await self._save(thread, flushed=entry.seq - 1)
                        self._desk.flush_soon(thread.console, thread.id)
                        return
                    if view.slot not in drawn and (entry is entries[-1] or not view.optional):
                        if view.slot and not thread.unsure:  # a post that is only found may show an older state
                            drawn.add(view.slot)
                        await self._show(thread, run, entry, view)
        except SlackRefused as error:
            if error.code not in BAD_PLACE:
                raise
            await self._parking.park(thread, error.code)
            return
        if thread.flushed < (last := max(thread.head, entries[-1].seq if entries else 0)):
            await self._save(thread, flushed=last, step=0, unsure=0, parked=None)

    async def _open(self, thread: Thread, run: Run, entry: Entry) -> None:
        if thread.root or run.state != "held":
            return
        try:
            await self._show(thread, run, entry, render.root(run))
        except SlackRefused as error:
            if error.code not in BAD_PLACE:
                raise
            line = sentence("slack.cannot_post", run.language, reason=error.code, bot=self._bot_user)
            reader = self._private.commands.get(thread.id, Reader(run.requester))
            self._private.tell(reader, line, pages(literal(run.request.text))[0])
            await self._desk.opened(thread, None)
        self._private.commands.pop(thread.id, None)

    async def _show(self, thread: Thread, run: Run, entry: Entry, view: View) -> None:
        while True:
            way = Way(thread.step // _STEPS)
            try:
                return await self._deliver(thread, run, entry, view, way)
            except SlackRefused as error:
                fallback = Way.AS_FILE if error.code in _BAD_CONTENT else Way.NO_FILES
                if fallback <= way or error.code not in _BAD_CONTENT | _NO_UPLOADS:
                    raise
                log.warning("run %s: Slack refused a post (%s), so it goes another way", run.id, error.code)
                await self._save(thread, flushed=entry.seq - 1, step=fallback * _STEPS, unsure=0)

    async def _deliver(self, thread: Thread, run: Run, entry: Entry, view: View, way: Way) -> None:
        steps = lay_out(view, f"{run.id[:4]}-{view.slot[-6:].strip(':') or entry.seq}", run.language, way)
        ts = view.slot and await posts.find(self._desk.database, thread.id, view.slot)
        if ts and isinstance(last := steps[-1], Post) and await self._replace(thread, ts, last):
            await self._save(thread, flushed=entry.seq, step=0, unsure=0, parked=None)
            return
        for number, step in enumerate(steps, way * _STEPS):
            if number < thread.step:
                continue
            ts = await self._send_once(thread, entry, number, step)
            if step is not steps[-1]:
                await self._save(thread, step=number + 1, unsure=0)
        if thread.root is None:
            await self._desk.opened(thread, ts)
        await self._save(thread, view.slot, ts, flushed=entry.seq, step=0, unsure=0, parked=None)

    async def _replace(self, thread: Thread, ts: str, post: Post) -> bool:
        try:
            await self._api.call("chat.update", channel=thread.channel, ts=ts, text=post.text, blocks=post.blocks)
        except SlackRefused as error:
            if error.code not in ("message_not_found", "cant_update_message", "edit_window_closed"):
                raise
            return False
        return True

    async def _send_once(self, thread: Thread, entry: Entry, number: int, step: Post | Upload) -> str:
        """Returns the message's ts. After an unclear try, it looks before it sends again."""
        marker = {"id": f"{thread.id}:{entry.seq}:{number}"}
        if thread.unsure:
            await asyncio.sleep(SETTLE)
            async for message in self._api.messages(thread.channel, thread.root, entry.at - CLOCK_SKEW):
                if _carries(message, marker, step):
                    return str(message["ts"])
        await self._save(thread, flushed=entry.seq - 1, unsure=1)
        try:
            return await self._send(thread, step, marker)
        except SlackRefused:
            thread.unsure = 0  # only here: a look that is refused settles nothing
            raise

    async def _send(self, thread: Thread, step: Post | Upload, marker: Json) -> str:
        if isinstance(step, Upload):
            await self._api.upload(thread.channel, thread.root, step.name, step.title, step.content)
            return ""
        posted = await self._api.call(
            "chat.postMessage",
            channel=thread.channel,
            thread_ts=thread.root,
            text=step.text,
            blocks=step.blocks,
            metadata={"event_type": EVENT_TYPE, "event_payload": marker},
            unfurl_links=False,
            unfurl_media=False,
        )
        return str(posted["ts"])

    async def _save(self, thread: Thread, slot: str = "", ts: str = "", /, **cursor: object) -> None:
        async with self._desk.change() as change:
            await change.update(thread, **cursor)
            if slot:
                await posts.keep(change.sql, thread.id, slot, ts)


def _carries(message: Json, marker: Json, step: Post | Upload) -> bool:
    if isinstance(step, Upload):
        return any(file.get("title") == step.title for file in message.get("files", ()))
    return bool(message.get("metadata", {}).get("event_payload") == marker)
