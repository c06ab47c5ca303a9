"""An answer's text while it is written. The result is posted as ever, and this message is then removed."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.thinking import may_open_thinking
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.database import Database
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.records import Run, Thread
from threadesk.bot.slack import posts
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.features import PER_MINUTE, Features
from threadesk.bot.slack.text import escape
from threadesk.config.catalogue import area, say

log = logging.getLogger(__name__)

START = "chat.startStream"
LONGEST = 11_000  # characters once escaped; a message holds 12,000
APPENDS_PER_MINUTE = 100
SETTLE = 0.5  # seconds for a stream whose response was lost to show up
MAX_SETBACKS = 3


def inert(text: str) -> str:
    """Character by character, so it does not matter where chunks are cut."""
    return escape(text).replace("@", "@\u2060")


def written(task: Task) -> str:
    """As much of the answer as a preview can show. Progress and verdicts get posts of their own."""
    text = reading.produced(task, LONGEST)[: LONGEST + 1]
    return "" if may_open_thinking(text) else text


@dataclass
class Preview:
    run: Run
    task: Task | None = None
    earlier: str = ""  # what the agent wrote before it last paused
    ts: str = ""  # of the open stream
    sent: str = ""
    setbacks: int = 0  # streams given up because what they show is wrong or unknown

    def text(self) -> str:
        text = written(self.task) if self.task and not self.task.settled else ""
        if text == self.earlier or not text.strip():
            return ""
        text = inert(text)
        if len(text) <= LONGEST:
            return text
        cut = text.rfind("&", LONGEST - 4, LONGEST)
        return f"{text[: LONGEST if cut < 0 else cut]}…"


class Streams:
    def __init__(self, database: Database, api: SlackApi, features: Features, me: Json) -> None:
        self._database, self._api, self._features, self._me = database, api, features, me

    async def advance(self, thread: Thread, preview: Preview) -> None:
        """Sends all that is new in one call. A stream that cannot go on is replaced by a new one."""
        if START in self._features.lacking or not (text := preview.text()):
            return
        if preview.ts and text != preview.sent:
            await self._append(thread, preview, text)
        if not preview.ts and preview.setbacks < MAX_SETBACKS:
            await self._start(thread, preview, text)

    async def _append(self, thread: Thread, preview: Preview, text: str) -> None:
        if not text.startswith(preview.sent):
            preview.ts, preview.setbacks = "", preview.setbacks + 1
            return
        more = {"channel": thread.channel, "ts": preview.ts, "markdown_text": text[len(preview.sent) :]}
        try:
            await self._api.offer("chat.appendStream", APPENDS_PER_MINUTE, **more)
        except SlackUnclear:
            preview.ts, preview.setbacks = "", preview.setbacks + 1
        except SlackRefused as error:
            preview.ts = ""
            if error.code != "message_not_in_streaming_state":  # which is how a stream expires
                preview.setbacks = MAX_SETBACKS
        else:
            preview.sent = text

    async def _start(self, thread: Thread, preview: Preview, text: str) -> None:
        if wait := self._api.pacer.wait(START, PER_MINUTE):
            raise SlackBusy(START, wait)
        run, slot = preview.run, posts.preview_slot(preview.run.id)
        await self.remove(thread, slot)
        await posts.mark(self._database, thread.id, slot)
        try:
            started = await self._features.use(
                START,
                channel=thread.channel,
                thread_ts=thread.root,
                recipient_user_id=run.requester,
                recipient_team_id=self._me["team_id"],
                markdown_text=f"_{say('live.writing', run.language)}_\n\n{text}",
            )
        except SlackUnclear:
            preview.setbacks += 1
            raise
        except SlackBusy:
            await posts.forget(self._database, thread.id, slot)
            raise
        if started:
            preview.ts, preview.sent = started["ts"], text
            await posts.mark(self._database, thread.id, slot, preview.ts)
        else:
            preview.setbacks = MAX_SETBACKS
            await posts.forget(self._database, thread.id, slot)

    async def remove(self, thread: Thread, slot: str) -> None:
        """Deletes the message in a live slot: a preview, progress or the notice that a run is slow."""
        standing = await posts.live(self._database, thread.id)
        if slot not in standing:
            return
        try:
            for ts in [standing[slot]] if standing[slot] else await self._strays(thread, set(standing.values())):
                await self._delete(thread.channel, ts, is_stream=slot.startswith(posts.PREVIEW))
        except SlackRefused as error:
            if error.code != "message_not_found":
                log.warning("thread %s: %s could not be removed: %s", thread.id, slot, error.code)
        await posts.forget_message(self._database, thread.id, slot, standing[slot])

    async def _delete(self, channel: str, ts: str, *, is_stream: bool) -> None:
        if is_stream:
            with suppress(SlackRefused, SlackBusy, SlackUnclear):  # it may have ended, and deleting may work regardless
                await self._api.offer("chat.stopStream", channel=channel, ts=ts)
        try:
            await self._api.offer("chat.delete", channel=channel, ts=ts)
        except SlackRefused as error:
            if error.code == "streaming_state_conflict":
                raise SlackBusy("chat.stopStream", self._api.pacer.wait("chat.stopStream")) from None
            raise

    async def _strays(self, thread: Thread, known: set[str]) -> list[str]:
        """Streams whose ts was never learnt. They start without metadata, so their first line tells them."""
        await asyncio.sleep(SETTLE)
        headings = tuple(area("live")["writing"].values())
        return [
            message["ts"]
            async for message in self._api.messages(thread.channel, thread.root, 0)
            if message.get("user") == self._me["user_id"]
            and message["ts"] not in known
            and not (message.get("metadata") or message.get("files"))
            and message.get("text", "").lstrip("_").startswith(headings)
        ]
