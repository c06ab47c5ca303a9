"""The message shortcut: sends an existing message as the clicker's request."""

import asyncio

from threadesk.adapters.runtime.jsontext import Json, TooDeep, sanitized
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Place, Request
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.files import attachment
from threadesk.bot.slack.inbound.content import content
from threadesk.bot.slack.inbound.messages import CONSOLE
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.views.blocks import sentence

SEND = "desk:send"
PATIENCE = 1.5  # of the 3 seconds that Slack gives for the acknowledgement


class Shortcuts:
    def __init__(self, desk: Orchestrator, api: SlackApi, private: Notices, bot_user: str) -> None:
        self._desk, self._api, self._private, self._bot_user = desk, api, private, bot_user

    async def on_send(self, body: Json) -> None:
        user, channel = body["user"]["id"], body["channel"]["id"]
        reader = Recipient(user, channel, response_url=body["response_url"])
        try:
            message = sanitized(body["message"])
        except TooDeep as error:
            language = self._desk.config.language_for(channel, body["message"].get("text") or "")
            return self._private.refuse(reader, Refusal("limits.too_deep", limit=error.limit), language)
        place = Place(CONSOLE, channel, message.get("thread_ts") or message["ts"])
        files = tuple(map(attachment, message.get("files") or ()))
        request = Request(user=user, text=content(message, self._bot_user), files=files, via="shortcut")
        language = self._desk.config.language_for(channel, request.text)

        def tell(entry: str, **values: object) -> None:
            self._private.tell(reader, sentence(f"intake.{entry}", language, **values))

        if not request.text and not files:
            return tell("nothing_to_send")
        try:
            await asyncio.wait_for(self._check(place), PATIENCE)
        except SlackRefused as error:
            return tell("cannot_post", reason=error.code, bot=self._bot_user)
        except (SlackUnclear, TimeoutError):
            return tell("unchecked")
        try:
            if await self._desk.hear(f"shortcut:{body['trigger_id']}", place, request):
                tell("sent")
        except Refusal as refusal:
            self._private.refuse(reader, refusal, language)

    async def _check(self, place: Place) -> None:
        """A shortcut comes from any conversation, and work whose answer cannot be posted must not start."""
        try:
            about = (await self._api.call("conversations.info", channel=place.channel))["channel"]
        except SlackRefused as error:
            if error.code != "missing_scope":
                raise
            # Only a member may read a thread.
            await self._api.call("conversations.replies", channel=place.channel, ts=place.root, limit=1)
            return
        if about.get("is_archived"):
            raise SlackRefused("is_archived")
        if not (about.get("is_member") or about.get("is_im")):
            raise SlackRefused("not_in_channel")
