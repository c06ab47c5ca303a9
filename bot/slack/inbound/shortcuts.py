"""The message shortcut: sends an existing message as the clicker's request."""

import asyncio
from dataclasses import dataclass, replace

from threadesk.adapters.runtime.jsontext import Json, TooDeep, sanitized
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Place, Via
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.visibility import Visibility
from threadesk.bot.slack.inbound.content import Said, as_request, read
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.store import CONSOLE
from threadesk.bot.slack.views.blocks import sentence

SEND = "desk:send"
TIMEOUT_SECONDS = 1.5  # of the 3 seconds that Slack gives for the acknowledgement


@dataclass
class Shortcuts:
    desk: Desk
    api: SlackApi
    notices: Notices
    bot_user: str
    visibility: Visibility

    async def on_send(self, body: Json) -> None:
        channel = body["channel"]["id"]
        clicker = Recipient(body["user"]["id"], channel, response_url=body["response_url"])
        language = self.desk.config.language_for(channel, body["message"].get("text") or "")
        try:
            message = _sanitized(body["message"])
            said = read(message, self.bot_user)
            language = self.desk.config.language_for(channel, said.text)
            place = Place(CONSOLE, channel, message.get("thread_ts") or message["ts"])
            visible = await self._check(place, clicker.user, said)
            closed = _count_parts(said) - _count_parts(visible)
            if closed:
                self.notices.refuse(clicker, Refusal("reading.closed", count=closed), language)
            request = as_request(visible, clicker.user, Via("shortcut"))
            if request.is_empty:
                raise Refusal("intake.nothing_to_send")
            if await self.desk.receive(f"shortcut:{body['trigger_id']}", place, request):
                self.notices.tell(clicker, sentence("intake.sent", language))
        except Refusal as refusal:
            self.notices.refuse(clicker, refusal, language)

    async def _visible(self, said: Said, user: str, here: str) -> Said:
        """The message without the forwards and canvases that the clicker cannot open."""
        forwards = [
            await self._visible(forward, user, here)
            for forward in said.forwards
            if await self.visibility.can_read(user, forward.channel or here, here)
        ]
        files = [
            file
            for file in said.files
            if file.form != "canvas" or await self.visibility.can_open_canvas(user, file.id, here)
        ]
        return replace(said, files=tuple(files), forwards=tuple(forwards))

    async def _check(self, place: Place, user: str, said: Said) -> Said:
        """Returns what may be sent. A shortcut comes from anywhere, and no work starts where we cannot answer."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._ask_slack(place)
                return await self._visible(said, user, place.channel)
        except SlackRefused as error:
            raise Refusal("intake.cannot_post", reason=error.code, bot=self.bot_user) from None
        except (SlackUnclear, TimeoutError):
            raise Refusal("intake.unchecked") from None

    async def _ask_slack(self, place: Place) -> None:
        try:
            answer = await self.api.call("conversations.info", channel=place.channel)
        except SlackRefused as error:
            if error.code != "missing_scope":
                raise
            # Only a member may read a thread.
            await self.api.call("conversations.replies", channel=place.channel, ts=place.root, limit=1)
            return
        channel = answer["channel"]
        if channel.get("is_archived"):
            raise SlackRefused("is_archived")
        if not (channel.get("is_member") or channel.get("is_im")):
            raise SlackRefused("not_in_channel")


def _count_parts(said: Said) -> int:
    """How many of a message's parts could be closed to a reader."""
    canvases = sum(file.form == "canvas" for file in said.files)
    return canvases + sum(1 + _count_parts(forward) for forward in said.forwards)


def _sanitized(message: Json) -> Json:
    try:
        return sanitized(message)
    except TooDeep as error:
        raise Refusal("limits.too_deep", limit=error.limit) from None
