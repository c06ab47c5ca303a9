"""The message shortcut: sends an existing message as the clicker's request."""

import asyncio
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json, TooDeep, sanitized
from threadesk.bot.core.desk import Desk
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Place, Request, Via
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.files import attachment
from threadesk.bot.slack.inbound.content import content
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

    async def on_send(self, body: Json) -> None:
        channel = body["channel"]["id"]
        clicker = Recipient(body["user"]["id"], channel, response_url=body["response_url"])
        language = self.desk.config.language_for(channel, body["message"].get("text") or "")
        try:
            message = _sanitized(body["message"])
            request = self._request(clicker.user, message)
            language = self.desk.config.language_for(channel, request.text)
            place = Place(CONSOLE, channel, message.get("thread_ts") or message["ts"])
            await self._check_can_post(place)
            if await self.desk.receive(f"shortcut:{body['trigger_id']}", place, request):
                self.notices.tell(clicker, sentence("intake.sent", language))
        except Refusal as refusal:
            self.notices.refuse(clicker, refusal, language)

    def _request(self, user: str, message: Json) -> Request:
        files = tuple(map(attachment, message.get("files") or ()))
        text = content(message, self.bot_user)
        if not text and not files:
            raise Refusal("intake.nothing_to_send")
        return Request(user=user, text=text, files=files, via=Via("shortcut"))

    async def _check_can_post(self, place: Place) -> None:
        """A shortcut comes from any conversation, and work whose answer cannot be posted must not start."""
        try:
            await asyncio.wait_for(self._ask_slack(place), TIMEOUT_SECONDS)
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


def _sanitized(message: Json) -> Json:
    try:
        return sanitized(message)
    except TooDeep as error:
        raise Refusal("limits.too_deep", limit=error.limit) from None
