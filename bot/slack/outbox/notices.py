"""What only one person sees. Only the notice of a refused message is stored, until it has been tried."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import aclosing, asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import OwedNotice
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.views.blocks import section, written
from threadesk.bot.slack.views.home import Home, Kept
from threadesk.config.catalogue import Language

log = logging.getLogger(__name__)

ACK_SECONDS = 1.5  # of the three that Slack allows; an acknowledgement waits no longer for a notice
CLOSE_SECONDS = 0.5

_awaited: ContextVar[list[asyncio.Task[None]] | None] = ContextVar("awaited notices", default=None)


@dataclass(frozen=True)
class Recipient:
    """A person, and where they are looking. With neither channel nor response address, they get a DM."""

    user: str
    channel: str | None = None
    root: str | None = None
    response_url: str | None = None


class Notices:
    def __init__(self, api: SlackApi, home: Home) -> None:
        self.api = api
        self._home = home
        self._under_way: set[asyncio.Task[None]] = set()
        self._drawing: dict[str, asyncio.Task[None]] = {}  # by the person whose Home it is
        # Who gave each slash command, by thread, until its root is posted. The response address is a credential,
        # so it stays out of the database.
        self.command_senders: dict[str, Recipient] = {}

    @asynccontextmanager
    async def before_ack(self) -> AsyncIterator[None]:
        """Waits briefly for what is told inside. A crash then loses the acknowledgement too, and Slack says so."""
        deadline = time.monotonic() + ACK_SECONDS
        told: list[asyncio.Task[None]] = []
        token = _awaited.set(told)
        try:
            yield
        finally:
            _awaited.reset(token)
        if told:
            await asyncio.wait(told, timeout=max(deadline - time.monotonic(), 0))

    def tell(self, recipient: Recipient, text: str, more: list[Json] | None = None) -> None:
        """Shows a line of mrkdwn, with more blocks below it."""
        task = self.in_background(self._tell(recipient, text, [section(text), *(more or ())]))
        awaited = _awaited.get()
        if awaited is not None:
            awaited.append(task)

    def refuse(self, recipient: Recipient, refusal: Refusal, language: Language) -> None:
        self.tell(recipient, written(Sentence.of(refusal), language))

    def tell_owed(self, desk: Desk, notice: OwedNotice) -> None:
        """Shows a stored notice, and then forgets it."""
        self.in_background(self._tell_owed(desk, notice))

    def open_dialog(self, trigger_id: str, view: Json) -> None:
        self.in_background(self.api.call("views.open", trigger_id=trigger_id, view=view))

    def show_home(self, user: str, kept: Kept | None = None) -> None:
        """Draws a person's Home. An earlier drawing is given up, so that it cannot replace this one."""
        if user in self._drawing:
            self._drawing[user].cancel()
        # Not through `in_background`: a task that is cancelled before it begins would leave its work unawaited.
        self._drawing[user] = asyncio.create_task(self._draw_home(user, kept or Kept()))

    async def close(self) -> None:
        """Stops watching for the outcomes that a Home would show. A notice under way gets a moment to go out."""
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=CLOSE_SECONDS)
        tasks = [*self._drawing.values(), *self._under_way]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def in_background(self, work: Coroutine[None, None, object]) -> asyncio.Task[None]:
        """Runs work that may fail at Slack without harm."""
        task = asyncio.create_task(_logging_failure(work))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task

    async def _publish_home(self, user: str, kept: Kept) -> None:
        async with aclosing(self._home.views(user, kept)) as views:
            async for view in views:
                await self.api.call("views.publish", user_id=user, view=view)

    async def _draw_home(self, user: str, kept: Kept) -> None:
        try:
            await _logging_failure(self._publish_home(user, kept))
        finally:
            if self._drawing.get(user) is asyncio.current_task():
                del self._drawing[user]

    async def _tell_owed(self, desk: Desk, notice: OwedNotice) -> None:
        recipient = Recipient(notice.person, notice.channel, notice.root)
        await _logging_failure(self._tell(recipient, notice.text, [section(notice.text)]))
        with suppress(*desk.outages):
            await desk.forget_notice(notice)

    async def _tell(self, recipient: Recipient, text: str, blocks: list[Json]) -> None:
        content = {"text": text, "blocks": blocks}
        if recipient.response_url:
            response = {"response_type": "ephemeral", "replace_original": False, **content}
            await self.api.send(recipient.response_url, json=response)
        elif recipient.channel:
            place = {"channel": recipient.channel, "thread_ts": recipient.root}
            await self.api.call("chat.postEphemeral", user=recipient.user, **place, **content)
        else:
            await self.api.call("chat.postMessage", channel=recipient.user, **content)


async def _logging_failure(work: Coroutine[None, None, object]) -> None:
    try:
        await work
    except (SlackRefused, SlackUnclear) as error:
        log.warning("a private message or dialog was not shown: %s", error)
