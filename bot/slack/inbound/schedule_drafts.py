"""A schedule from the command that proposes it, through any edits, to its owner's Confirm.

Until Confirm, the draft exists only in the card's buttons. It therefore survives a restart and leaves nothing to erase,
but Slack's 2,000 characters for a button's value limit the request to about 1,800.
"""

import asyncio
import html
import json
import time
from dataclasses import replace

from slack_bolt.async_app import AsyncAck, AsyncApp

from threadesk.adapters.runtime.jsontext import Json, sanitized_text
from threadesk.bot.core.desk import LOOKUP_SECONDS, Desk
from threadesk.bot.core.intake import timing
from threadesk.bot.core.intake.recurrence import BadSchedule
from threadesk.bot.core.intake.timing import Timing
from threadesk.bot.core.intake.zones import zone_named
from threadesk.bot.core.runs.routing import route
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Place, Request
from threadesk.bot.present.sentences import Sentence
from threadesk.bot.slack.client.api import BAD_PLACE, SlackRefused, SlackUnclear
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.views import schedules as views
from threadesk.bot.slack.views.blocks import section, sentence, written
from threadesk.bot.slack.views.dialogs import entered_text
from threadesk.bot.slack.views.schedules import Draft
from threadesk.config.catalogue import Language, say

FRESH_SECONDS = 3600  # well within the time for which an input's key is kept, which stops a second Confirm


class ScheduleDrafts:
    def __init__(self, desk: Desk, notices: Notices) -> None:
        self._desk = desk
        self._notices = notices

    def listen(self, app: AsyncApp) -> None:
        @app.action(views.CONFIRM)
        async def on_confirm(ack: AsyncAck, body: Json, action: Json) -> None:
            draft = Draft.of(action["value"])
            owner = Recipient(body["user"]["id"], draft.channel, response_url=body["response_url"])
            async with self._notices.before_ack():
                try:
                    await self._confirm(draft, owner)
                except Refusal as refusal:
                    self._notices.refuse(owner, refusal, draft.language)
            await ack()

        @app.action(views.EDIT)
        async def on_edit(ack: AsyncAck, body: Json, action: Json) -> None:
            dialog = views.edit_dialog(Draft.of(action["value"]), body["response_url"])
            self._notices.open_dialog(body["trigger_id"], dialog)
            await ack()

        @app.view(views.DIALOG)
        async def on_submit(ack: AsyncAck, body: Json, view: Json) -> None:
            errors = await self._revise(body["user"]["id"], view)
            if errors:
                await ack(response_action="errors", errors=errors)
            else:
                await ack()

    async def propose(self, text: str, key: str, channel: str, sender: Recipient, language: Language) -> None:
        """Shows how `<when> <request>` was read."""
        when, request = timing.parse(text)
        draft = Draft(key, channel, language, when.words, when.rule, when.zone, request, int(time.time()))
        self._notices.tell(sender, say("schedule.proposed", language), await self._card(draft, sender.user))

    async def _revise(self, user: str, view: Json) -> dict[str, str]:
        """Shows the edited draft in place of the last. Returns what is wrong with it instead, by field."""
        kept = json.loads(view["private_metadata"])
        language = kept["language"]
        try:
            when = timing.parse_alone(sanitized_text(entered_text(view, "when")))
        except Refusal as refusal:
            return {"when": _as_field_error(refusal, language)}
        request = sanitized_text(entered_text(view, "request"))
        if not request:
            return {"request": say("slack.not_blank", language)}
        channel = kept["channel"]
        draft = Draft(kept["key"], channel, language, when.words, when.rule, when.zone, request, int(time.time()))
        try:
            blocks = await self._card(draft, user)
        except Refusal as refusal:
            return {"request": _as_field_error(refusal, language)}
        owner = Recipient(user, channel, response_url=kept["response_url"])
        self._notices.in_background(self._replace_card(owner, say("schedule.proposed", language), blocks))
        return {}

    async def _confirm(self, draft: Draft, owner: Recipient) -> None:
        if time.time() > draft.shown_at + FRESH_SECONDS:
            raise BadSchedule("stale")
        request = Request(user=owner.user, text=draft.request)
        await self._check(draft.channel, request)
        place = Place(CONSOLE, draft.channel, None)
        when = Timing(draft.words, draft.rule, draft.zone)
        schedule = await self._desk.schedules.add(draft.key, place, request, when, draft.language, draft.shown_at)
        if schedule is None:
            raise BadSchedule("already_confirmed")
        added = sentence("schedule.added", draft.language, id=schedule.id)
        self._notices.in_background(self._replace_card(owner, added, [views.summary(schedule, draft.language)]))

    async def _card(self, draft: Draft, user: str) -> list[Json]:
        """The card of a draft that could be confirmed now. One with no zone gets the person's."""
        request = Request(user=user, text=draft.request)
        await self._desk.schedules.check_room(request)
        agent, own_zone = await self._check(draft.channel, request)
        draft = replace(draft, zone=draft.zone or own_zone)
        excess = len(draft.value) - views.LONGEST_VALUE
        if excess > 0:
            raise BadSchedule("too_long", count=excess)
        return views.draft_blocks(draft, agent, own_zone)

    async def _check(self, channel: str, request: Request) -> tuple[str, str]:
        """Asks Slack whether the request could start, in time for the ack. Returns its agent and the person's zone."""
        agent, _ = route(self._desk.config, channel, request)
        deadline = asyncio.get_running_loop().time() + LOOKUP_SECONDS
        try:
            async with asyncio.timeout_at(deadline):
                await self._desk.may_start(request.user, agent, channel)
                person = await self._desk.directory.person(request.user)
        except TimeoutError:
            raise BadSchedule("unchecked") from None
        try:
            async with asyncio.timeout_at(deadline):
                await self._check_can_post(channel)
        except SlackRefused as error:
            if error.code in BAD_PLACE:
                raise BadSchedule("cannot_post", reason=error.code) from None
        except (SlackUnclear, TimeoutError):
            pass  # only a clear no refuses it; a firing that cannot post tells its owner
        return agent, zone_named(person.timezone or "") or "UTC"

    async def _check_can_post(self, channel: str) -> None:
        """Raises the refusal that a post would meet, as far as that shows without posting."""
        api = self._notices.api
        try:
            answer = await api.call("conversations.info", channel=channel)
        except SlackRefused as error:
            if error.code != "missing_scope":
                raise
            # The app has no scope to describe DMs, but only a member may read one.
            await api.call("conversations.history", channel=channel, limit=1)
            return
        about = answer.get("channel")
        if not isinstance(about, dict):
            return
        if about.get("is_archived"):
            raise SlackRefused("is_archived")
        if about.get("is_member") is False and not about.get("is_im"):
            raise SlackRefused("not_in_channel")

    async def _replace_card(self, owner: Recipient, text: str, more: list[Json]) -> None:
        response = {"replace_original": True, "text": text, "blocks": [section(text), *more]}
        try:
            await self._notices.api.send(owner.response_url or "", json=response)
        except SlackUnclear:  # the address lasts half an hour
            self._notices.tell(replace(owner, response_url=None), text, more)


def _as_field_error(refusal: Refusal, language: Language) -> str:
    """A dialog's errors are plain text."""
    return html.unescape(written(Sentence.of(refusal), language)).replace("`", '"')
