"""Slack's message events, turned into what a person said and to whom."""

import logging
import re
from contextlib import suppress

from threadesk.adapters.runtime.jsontext import Json, TooDeep, sanitized
from threadesk.bot.core.desk import Desk
from threadesk.bot.core.intake import commands, listening
from threadesk.bot.core.intake.addressing import addresses_someone
from threadesk.bot.model.errors import OverLimit, Refusal
from threadesk.bot.model.records import OwedNotice
from threadesk.bot.model.requests import TYPED, Audience, Place, Request, Via
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.inbound.content import request_from
from threadesk.bot.slack.inbound.controls import Controls
from threadesk.bot.slack.inbound.speakers import SLACKBOT, Speakers
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE, CopyStore
from threadesk.bot.slack.text import mentions
from threadesk.bot.slack.views.blocks import written
from threadesk.config.catalogue import say

log = logging.getLogger(__name__)

_MENTION = re.compile(r"<([@!][^<>|]+)(?:\|[^<>]*)?>")
_TYPED_BY_A_PERSON = (None, "file_share", "thread_broadcast")  # subtypes
_POSTED_BY_A_BOT = (None, "file_share", "bot_message")
_REACHES_THE_BOT = ("bot", "aside")  # audiences


def _is_reply(event: Json) -> bool:
    return event.get("thread_ts") not in (None, event["ts"])


def _place(event: Json) -> Place:
    return Place(CONSOLE, event["channel"], event.get("thread_ts") or event["ts"])


def _key(event: Json) -> str:
    """A message's natural key. A mention arrives twice, as app_mention and as message, under one ts."""
    return f"{event['channel']}:{event['ts']}"


class Messages:
    def __init__(self, desk: Desk, notices: Notices, copies: CopyStore, me: Json) -> None:
        self._desk = desk
        self._notices = notices
        self._copies = copies
        self._bot_user = me["user_id"]
        self._bot_id = me.get("bot_id")
        self._controls = Controls(desk, notices, me["url"])
        self._speakers = Speakers(notices.api, self._bot_user)

    async def on_message(self, event: Json) -> None:
        if event.get("user") == self._bot_user or event.get("edited"):  # an edit comes as message_changed too
            return
        try:
            event = sanitized(event)
        except TooDeep as error:
            await self._refuse_too_deep({key: each for key, each in event.items() if isinstance(each, str)}, error)
            return
        if event.get("subtype") == "message_deleted":
            await self._on_deleted(event)
        elif event.get("subtype") == "message_changed":
            await self._on_changed(event)
        elif await self._is_from_person(event):
            await self._from_person(event)
        elif event.get("bot_id"):
            await self._from_bot(event)

    async def on_stopped(self, event: Json) -> None:
        """Takes a press of Slack's own Stop button."""
        thread = await self._desk.queries.thread_at(Place(CONSOLE, event["channel"], event["thread_ts"]))
        run = await self._desk.queries.latest_run(thread.id, event["user"]) if thread else None
        if run:
            with suppress(Refusal):
                await self._desk.stop(run.id, event["user"])

    async def _on_deleted(self, event: Json) -> None:
        message = (event.get("previous_message") or {}) | {"channel": event["channel"], "ts": event["deleted_ts"]}
        if not _is_reply(message):
            await self._desk.withdraw(_key(message), _place(message), with_thread=True)
        elif message.get("user") != self._bot_user:
            await self._desk.withdraw(_key(message), _place(message), with_thread=False)

    async def _on_changed(self, event: Json) -> None:
        """Takes an edit that adds a mention, and the deletion of a message whose replies stay."""
        if "ts" not in (event.get("message") or {}):
            return
        where = {"type": "message", "channel": event["channel"], "channel_type": event.get("channel_type")}
        message = event["message"] | where
        if message.get("subtype") == "tombstone":
            await self._desk.withdraw(_key(message), _place(message), with_thread=False)
            return
        before = event.get("previous_message")
        adds_mention = before and mentions(message, self._bot_user) and not mentions(before, self._bot_user)
        if not adds_mention or event.get("channel_type") == "im" or not await self._is_from_person(message):
            return
        await self._from_person(message)
        if message.get("reply_count"):  # replies that came before the bot listened
            await self._desk.note_company(_place(message), "unknown")

    async def _is_from_person(self, event: Json) -> bool:
        user = event.get("user")
        if not user or user in (SLACKBOT, self._bot_user) or event.get("subtype") not in _TYPED_BY_A_PERSON:
            return False
        if not event.get("bot_id"):
            return True
        # An app may post in a person's name. Slack is asked only about messages that could matter.
        matters = self._audience(event) in _REACHES_THE_BOT
        if not matters and _is_reply(event):
            matters = await self._desk.queries.thread_at(_place(event)) is not None
        return matters and await self._speakers.is_person(user)

    async def _from_person(self, event: Json) -> None:
        user = event["user"]
        audience = self._audience(event)
        reaches_the_bot = audience in _REACHES_THE_BOT
        via = TYPED
        if not reaches_the_bot and not _is_reply(event):
            if not self._desk.config.channel(event["channel"]).intake:
                return
            via = Via("intake")
            audience = "bot"
        needs_context = reaches_the_bot and _is_reply(event) and event.get("channel_type") != "im"
        request = request_from(event, self._bot_user, user, via)
        changes = {
            "text": request.text.strip(),
            "quote_before": event["ts"] if needs_context else "",
            "typed_at": float(event["ts"]),
        }
        request = request.model_copy(update=changes)
        if audience == "bot" and await self._answers_a_copy(event):
            await self._refuse(event, request, Refusal("slack.copy_takes_buttons"))
        else:
            await self._receive(event, request, audience)

    async def _answers_a_copy(self, event: Json) -> bool:
        """Whether it stands under an undecided copy of a card, where a typed "yes" must not become a new request."""
        if event.get("parent_user_id") != self._bot_user or not _is_reply(event):
            return False
        return await self._copies.is_card(event["channel"], event["thread_ts"])

    async def _from_bot(self, event: Json) -> None:
        """Only new top-level posts count. We answer in threads, so a bot that answers us there starts nothing."""
        intake = self._desk.config.channel(event["channel"]).intake
        bot = event["bot_id"]
        if not (intake and intake.owner) or bot == self._bot_id or _is_reply(event):
            return
        names = {bot, event.get("user"), event.get("app_id"), (event.get("bot_profile") or {}).get("app_id")}
        if event.get("subtype") not in _POSTED_BY_A_BOT or names.isdisjoint(intake.bots):
            return
        request = request_from(event, self._bot_user, intake.owner, Via("bot", bot))
        if not request.is_empty:
            await self._receive(event, request, "bot")

    async def _receive(self, event: Json, request: Request, audience: Audience) -> None:
        try:
            if not await self._take_command(event, request, audience):
                await self._pass_to_desk(event, request, audience)
        except Refusal as refusal:
            await self._refuse(event, request, refusal)

    async def _pass_to_desk(self, event: Json, request: Request, audience: Audience) -> None:
        place = _place(event)
        try:
            await self._desk.receive(_key(event), place, request, audience)
        except listening.CompanyUnknown:
            company = await self._speakers.company_of(request.user, place)
            if company == "unknown":
                raise listening.Hint("listening.company_unknown", place.thread_id) from None
            await self._desk.note_company(place, company)
            await self._desk.receive(_key(event), place, request, audience)

    async def _take_command(self, event: Json, request: Request, audience: Audience) -> bool:
        """Carries out a command, unless it is about the thread's own run, which the desk sees to."""
        if audience not in ("bot", "thread") or commands.typed_in(request) is None:
            return False
        conversation = await self._desk.conversation(_place(event), request.user)
        name = commands.meant(request, conversation)
        if name is None or (audience == "thread" and conversation.run is None):
            return False
        if name in ("cancel", "reopen") and _is_reply(event):
            return False
        channel = event["channel"]
        sender = Recipient(request.user, channel, event.get("thread_ts"))
        language = self._desk.config.language_for(channel, request.text)
        is_new = await self._controls.carry_out(name, _key(event), sender, channel, language)
        if is_new and conversation.prompt and conversation.prompt.content.kind == "question":
            self._notices.tell(sender, say("listening.question_still_open", language))
        return True

    async def _refuse_too_deep(self, event: Json, error: TooDeep) -> None:
        """Tells a person that their message could not be read. `event` has lost all that was nested."""
        log.warning("the message %s was not read: %s", _key(event), error)
        user = event.get("user")
        if user and not event.get("bot_id") and await self._may_be_for_the_bot(event, user):
            request = Request(user=user, text=event.get("text", ""))
            await self._refuse(event, request, OverLimit("limits.too_deep", limit=error.limit))

    async def _may_be_for_the_bot(self, event: Json, user: str) -> bool:
        if self._audience(event) in _REACHES_THE_BOT:
            return True
        if not _is_reply(event):
            return self._desk.config.channel(event["channel"]).intake is not None
        thread = await self._desk.queries.thread_at(_place(event))
        return thread is not None and await self._desk.queries.latest_run(thread.id, user) is not None

    async def _refuse(self, event: Json, request: Request, refusal: Refusal) -> None:
        text = written(Sentence.of(refusal), self._desk.config.language_for(event["channel"], request.text))
        notice = OwedNotice(_key(event), request.user, event["channel"], event.get("thread_ts"), text)
        if await self._desk.note_refusal(refusal, notice):
            self._notices.tell_owed(self._desk, notice)

    def _audience(self, event: Json) -> Audience:
        for_someone_else = self._begins_with_someone_else(event.get("text") or "")
        if event["type"] == "app_mention" or event.get("channel_type") == "im" or mentions(event, self._bot_user):
            return "aside" if for_someone_else else "bot"
        return "others" if for_someone_else else "thread"

    def _begins_with_someone_else(self, text: str) -> bool:
        """Reads a mention as the name that the person typed. A name alone calls that person too."""
        config = self._desk.config
        beginning = text.lstrip(" \n*_~")[:200]
        if addresses_someone(beginning, config):
            return True
        mention = _MENTION.search(beginning)
        if mention is None or mention[1] == f"@{self._bot_user}":
            return False
        return addresses_someone(f"{beginning[: mention.start()]}@someone …", config)
