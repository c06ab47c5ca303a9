"""An answer's text while it is written. The result is posted as ever, and this message is then removed.

Previews use neither `chat.postMessage` nor `chat.update`, whose rates are left to results and cards. A stream that
expires, or whose text the agent rewrites, is replaced by a new one. `<`, `>`, `&` and `@` are made inert one by one, so
that no split of a mention across chunks can ping anyone. A run that was given a secret has no preview.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.console import AnswerSoFar
from threadesk.bot.core.directory import Directory
from threadesk.bot.model.errors import LookupFailed
from threadesk.bot.model.records import Run, Thread
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.features import PER_MINUTE, Features
from threadesk.bot.slack.store import SlackStore
from threadesk.bot.slack.text import escape
from threadesk.bot.slack.views import slots
from threadesk.config.catalogue import area, say

log = logging.getLogger(__name__)

START = "chat.startStream"
STOP = "chat.stopStream"
LONGEST = 11_000  # characters once escaped; a message holds 12,000
APPENDS_PER_MINUTE = 100
SETTLE = 0.5  # seconds for a stream whose response was lost to show up
MAX_SETBACKS = 3


def inert(text: str) -> str:
    """Markdown that can mention nobody. It works character by character, so chunks may be cut anywhere."""
    return escape(text).replace("@", "@\u2060")


@dataclass
class Preview:
    """One run's stream."""

    run: Run
    answer: AnswerSoFar | None = None
    earlier: str = ""  # what the agent wrote before it last paused
    ts: str | None = None  # of the open stream
    sent: str = ""
    setbacks: int = 0  # streams given up because what they show is wrong or unknown

    def text(self) -> str:
        """What the stream should show now."""
        if self.answer is None or self.answer.is_over:
            return ""
        written = self.answer.text(LONGEST)
        if written == self.earlier or not written.strip():
            return ""
        text = inert(written)
        if len(text) <= LONGEST:
            return text
        entity = text.rfind("&", LONGEST - 4, LONGEST)  # which must not be cut in two
        end = LONGEST if entity < 0 else entity
        return f"{text[:end]}…"

    def give_up_stream(self) -> None:
        self.ts = None
        self.setbacks += 1


@dataclass
class Streams:
    store: SlackStore
    api: SlackApi
    features: Features
    me: Json  # as auth.test describes the bot
    directory: Directory

    async def advance(self, thread: Thread, preview: Preview) -> None:
        """Sends all that is new in one call. A stream that cannot go on is replaced by a new one."""
        text = "" if START in self.features.lacking else preview.text()
        if not text:
            return
        if preview.ts and text != preview.sent:
            await self._append(thread, preview, text)
        if not preview.ts and preview.setbacks < MAX_SETBACKS:
            await self._start(thread, preview, text)

    async def remove(self, thread: Thread, slot: str) -> None:
        """Deletes a transient message: a preview, progress or the notice that a run is slow."""
        standing = await self.store.transient_messages(thread.id)
        if slot not in standing:
            return
        known_ts = standing[slot]
        try:
            found = [known_ts] if known_ts else await self._strays(thread, set(standing.values()))
            for ts in found:
                await self._delete(thread.channel, ts, is_stream=slots.is_preview(slot))
        except SlackRefused as error:
            if error.code != "message_not_found":
                log.warning("thread %s: %s could not be removed: %s", thread.id, slot, error.code)
        await self.store.forget_message(thread.id, slot, known_ts)

    async def _append(self, thread: Thread, preview: Preview, text: str) -> None:
        if not text.startswith(preview.sent):
            preview.give_up_stream()
            return
        more = {"channel": thread.channel, "ts": preview.ts, "markdown_text": text.removeprefix(preview.sent)}
        try:
            await self.api.offer("chat.appendStream", APPENDS_PER_MINUTE, **more)
        except SlackUnclear:
            preview.give_up_stream()
        except SlackRefused as error:
            preview.ts = None
            if error.code != "message_not_in_streaming_state":  # which is how a stream expires
                preview.setbacks = MAX_SETBACKS
        else:
            preview.sent = text

    async def _start(self, thread: Thread, preview: Preview, text: str) -> None:
        wait = self.api.pacer.wait(START, PER_MINUTE)
        if wait:
            raise SlackBusy(START, wait)
        run = preview.run
        slot = slots.preview(run)
        team = await self._team_of(run.requester)
        await self.remove(thread, slot)
        await self.store.keep_message(thread.id, slot, None, transient=True)
        try:
            started = await self.features.use(
                START,
                channel=thread.channel,
                thread_ts=thread.root,
                recipient_user_id=run.requester,
                recipient_team_id=team,
                markdown_text=f"_{say('live.writing', run.language)}_\n\n{text}",
            )
        except SlackUnclear:
            preview.setbacks += 1
            raise
        except SlackBusy:
            await self.store.forget_message(thread.id, slot, None)
            raise
        if started:
            preview.ts = started["ts"]
            preview.sent = text
            await self.store.keep_message(thread.id, slot, preview.ts, transient=True)
        else:
            preview.setbacks = MAX_SETBACKS
            await self.store.forget_message(thread.id, slot, None)

    async def _team_of(self, user: str) -> str:
        """In a shared channel, the reader's workspace may not be the bot's."""
        own_team: str = self.me["team_id"]
        try:
            return (await self.directory.person(user)).team or own_team
        except LookupFailed:
            return own_team

    async def _delete(self, channel: str, ts: str, *, is_stream: bool) -> None:
        if is_stream:
            with suppress(SlackRefused, SlackBusy, SlackUnclear):  # it may have ended, and deleting may work regardless
                await self.api.offer(STOP, channel=channel, ts=ts)
        try:
            await self.api.offer("chat.delete", channel=channel, ts=ts)
        except SlackRefused as error:
            if error.code == "streaming_state_conflict":
                raise SlackBusy(STOP, self.api.pacer.wait(STOP)) from None
            raise

    async def _strays(self, thread: Thread, known: set[str | None]) -> list[str]:
        """Streams whose ts was never learnt. They start without metadata, so their first line tells them."""
        await asyncio.sleep(SETTLE)
        headings = tuple(area("live")["writing"].values())
        return [
            message["ts"]
            async for message in self.api.messages(thread.channel, thread.root, 0)
            if message.get("user") == self.me["user_id"]
            and message["ts"] not in known
            and not (message.get("metadata") or message.get("files"))
            and message.get("text", "").lstrip("_").startswith(headings)
        ]
