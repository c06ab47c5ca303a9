"""Slack's message events, turned into what a person said and to whom."""

from contextlib import suppress

from threadesk.adapters.a2a.types import Json
from threadesk.bot.core.intake import Audience
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Place, Request
from threadesk.bot.core.refusal import Refusal
from threadesk.bot.slack.files import attachment
from threadesk.bot.slack.private import Private, Reader
from threadesk.bot.slack.text import mentions, typed
from threadesk.config.catalogue import language_of

CONSOLE = "slack"
_TYPED_BY_A_PERSON = (None, "file_share", "thread_broadcast")


class Messages:
    def __init__(self, desk: Orchestrator, private: Private, bot_user: str) -> None:
        self._desk, self._private, self._bot_user = desk, private, bot_user

    async def on_message(self, event: Json) -> None:
        user = event.get("user")
        if not user or user in (self._bot_user, "USLACKBOT") or event.get("bot_id") or event.get("edited"):
            return
        audience = self._audience(event)
        if event.get("subtype") not in _TYPED_BY_A_PERSON or (audience != "bot" and "thread_ts" not in event):
            return
        place = Place(CONSOLE, event["channel"], event.get("thread_ts") or event["ts"])
        files = tuple(map(attachment, event.get("files", ())))
        request = Request(user=user, text=typed(event, self._bot_user).strip(), files=files)
        try:
            # A mention arrives twice, as app_mention and as message, under one ts.
            await self._desk.hear(f"{event['channel']}:{event['ts']}", place, request, audience)
        except Refusal as refusal:
            if event["type"] == "app_mention" or not mentions(event, self._bot_user) or event["channel"][0] == "D":
                self._private.refuse(
                    Reader(user, place.channel, event.get("thread_ts")), refusal, language_of(request.text)
                )

    def _audience(self, event: Json) -> Audience:
        if event["type"] == "app_mention" or event.get("channel_type") == "im" or mentions(event, self._bot_user):
            return "bot"
        return "others" if event.get("text", "").startswith(("<@", "<!")) else "thread"

    async def on_stopped(self, event: Json) -> None:
        """Slack's own Stop button."""
        thread = await self._desk.read.thread_at(Place(CONSOLE, event["channel"], event["thread_ts"]))
        run = thread and await self._desk.read.latest_run(thread.id, event["user"])
        if run:
            with suppress(Refusal):
                await self._desk.stop(run.id, event["user"])
