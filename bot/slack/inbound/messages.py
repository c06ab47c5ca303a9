"""Slack's message events, turned into what a person said and to whom."""

import logging
import re
from contextlib import suppress

from threadesk.adapters.runtime.jsontext import Json, TooDeep, sanitized
from threadesk.bot.core import throttle
from threadesk.bot.core.intake import Audience
from threadesk.bot.core.limits import OverLimit
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Attachment, Place, Request
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.core.replies import addresses_someone
from threadesk.bot.slack.client.files import attachment
from threadesk.bot.slack.inbound.content import content
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.text import mentions, typed

log = logging.getLogger(__name__)

CONSOLE = "slack"
REFUSALS_PER_MINUTE = 10  # told to one person at a limit, so that a loop does not use up Slack's calls
_MENTION = re.compile(r"<([@!][^<>|]+)(?:\|[^<>]*)?>")
_TYPED_BY_A_PERSON = (None, "file_share", "thread_broadcast")
_POSTED_BY_A_BOT = (None, "file_share", "bot_message")


def _is_reply(event: Json) -> bool:
    return event.get("thread_ts") not in (None, event["ts"])


def _place(event: Json) -> Place:
    return Place(CONSOLE, event["channel"], event.get("thread_ts") or event["ts"])


def _key(event: Json) -> str:
    """A mention arrives twice, as app_mention and as message, under one ts."""
    return f"{event['channel']}:{event['ts']}"


def _files(event: Json) -> tuple[Attachment, ...]:
    return tuple(map(attachment, event.get("files") or ()))


class Messages:
    def __init__(self, desk: Orchestrator, private: Notices, me: Json) -> None:
        self._desk, self._private, self._bot_user, self._bot_id = desk, private, me["user_id"], me.get("bot_id")

    async def on_message(self, event: Json) -> None:
        if event.get("user") == self._bot_user or event.get("edited"):
            return
        try:
            event = sanitized(event)
        except TooDeep as error:
            await self._too_deep({key: each for key, each in event.items() if isinstance(each, str)}, error)
            return
        if event.get("bot_id"):
            await self._from_bot(event)
        elif event.get("user") not in (None, "", "USLACKBOT") and event.get("subtype") in _TYPED_BY_A_PERSON:
            await self._from_person(event)

    async def _from_person(self, event: Json) -> None:
        user, audience = event["user"], self._audience(event)
        via = quote_before = ""
        reaches_bot = audience in ("bot", "aside")
        if _is_reply(event):
            if reaches_bot and event.get("channel_type") != "im" and event.get("parent_user_id") != user:
                quote_before = event["ts"]
        elif not reaches_bot:
            if not self._desk.config.channel(event["channel"]).intake:
                return
            via, audience = "intake", "bot"
        # A forwarded message has its words in an attachment.
        text = typed(event, self._bot_user).strip() or (content(event, self._bot_user) if via else "")
        request = Request(
            user=user, text=text, files=_files(event), via=via, quote_before=quote_before, typed_at=float(event["ts"])
        )
        await self._hear(event, request, audience)

    async def _from_bot(self, event: Json) -> None:
        """Only new top-level posts count. We answer in threads, so a bot that answers us there starts nothing."""
        intake, bot = self._desk.config.channel(event["channel"]).intake, event["bot_id"]
        if not (intake and intake.owner) or bot == self._bot_id or _is_reply(event):
            return
        names = {bot, event.get("user"), event.get("app_id"), (event.get("bot_profile") or {}).get("app_id")}
        if event.get("subtype") in _POSTED_BY_A_BOT and not names.isdisjoint(intake.bots):
            text, files = content(event, self._bot_user), _files(event)
            if text or files:
                await self._hear(event, Request(user=intake.owner, text=text, files=files, via=f"bot:{bot}"), "bot")

    async def _hear(self, event: Json, request: Request, audience: Audience) -> None:
        try:
            await self._desk.hear(_key(event), _place(event), request, audience)
        except Refusal as refusal:
            await self._refuse(event, request, refusal)

    async def _too_deep(self, event: Json, error: TooDeep) -> None:
        """`event` has lost all that was nested."""
        log.warning("the message %s was not read: %s", _key(event), error)
        if event.get("bot_id") or not (user := event.get("user")):
            return
        thread = await self._desk.read.thread_at(_place(event))
        if (
            self._audience(event) in ("bot", "aside")
            or (thread and await self._desk.read.latest_run(thread.id, user))
            or (self._desk.config.channel(event["channel"]).intake and not _is_reply(event))
        ):
            request = Request(user=user, text=event.get("text", ""))
            await self._refuse(event, request, OverLimit("limits.too_deep", limit=error.limit))

    async def _refuse(self, event: Json, request: Request, refusal: Refusal) -> None:
        """Stores the key, so that another delivery can neither repeat the refusal nor overturn it."""
        async with self._desk.change() as change:
            tell = await change.first_time(_key(event))
            if tell and isinstance(refusal, OverLimit):
                tell = await throttle.take(change, f"refused:{request.user}", REFUSALS_PER_MINUTE)
        if tell:
            reader = Recipient(request.user, event["channel"], event.get("thread_ts"))
            self._private.refuse(reader, refusal, self._desk.config.language_for(event["channel"], request.text))

    def _audience(self, event: Json) -> Audience:
        for_someone_else = self._begins_with_someone_else(event.get("text") or "")
        if event["type"] == "app_mention" or event.get("channel_type") == "im" or mentions(event, self._bot_user):
            return "aside" if for_someone_else else "bot"
        return "others" if for_someone_else else "thread"

    def _begins_with_someone_else(self, text: str) -> bool:
        """Reads each mention as the name that the person typed. A name alone calls that person too."""
        beginning = text.lstrip(" \n*_~")[:200]
        first = _MENTION.search(beginning)
        if first and first[1] != f"@{self._bot_user}":
            named = f"{beginning[: first.start()]}@someone …"
            return addresses_someone(named, self._desk.config) or addresses_someone(beginning, self._desk.config)
        return addresses_someone(beginning, self._desk.config)

    async def on_stopped(self, event: Json) -> None:
        """Slack's own Stop button."""
        thread = await self._desk.read.thread_at(Place(CONSOLE, event["channel"], event["thread_ts"]))
        run = thread and await self._desk.read.latest_run(thread.id, event["user"])
        if run:
            with suppress(Refusal):
                await self._desk.stop(run.id, event["user"])
