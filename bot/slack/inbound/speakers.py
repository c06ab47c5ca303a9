"""Asks Slack who has written a message, and who else talks in a thread."""

import asyncio
import logging

from async_lru import alru_cache

from threadesk.bot.core.desk import LOOKUP_SECONDS
from threadesk.bot.model.records import Company
from threadesk.bot.model.requests import Place
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear

log = logging.getLogger(__name__)

SLACKBOT = "USLACKBOT"
_NO_ANSWER = (SlackRefused, SlackUnclear, TimeoutError, KeyError)


class Speakers:
    """Each look-up holds up an acknowledgement, so it is brief. One that fails starts nothing."""

    def __init__(self, api: SlackApi, bot_user: str) -> None:
        self._api = api
        self._bot_user = bot_user
        self._is_person = alru_cache(10_000)(self._read_is_person)

    async def is_person(self, user: str) -> bool:
        """Whether the user of a message that an app has posted is a person, and not that app's own bot."""
        try:
            return await asyncio.wait_for(self._is_person(user), LOOKUP_SECONDS)
        except _NO_ANSWER as error:
            log.warning("a message from %s is taken for an app's, since users.info failed: %r", user, error)
            return False

    async def company_of(self, user: str, place: Place) -> Company:
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                async for message in self._api.messages(place.channel, place.root, 0):
                    writer = message.get("user")
                    if writer in (None, user, self._bot_user, SLACKBOT):
                        continue
                    if not message.get("bot_id") or await self.is_person(writer):
                        return "others"
        except _NO_ANSWER as error:
            log.warning("who talks in the thread %s is not known: %r", place.thread_id, error)
            return "unknown"
        return "none"

    async def _read_is_person(self, user: str) -> bool:
        found = await self._api.call("users.info", user=user)
        return found["user"].get("is_bot") is False
