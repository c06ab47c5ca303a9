"""Calls that an app may not be entitled to. The first refusal is remembered."""

import logging

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import BAD_PLACE, BAD_TOKEN, SlackApi, SlackRefused

log = logging.getLogger(__name__)

PER_MINUTE = 20  # the limit on starting streams; of the 50 for statuses, it leaves the rest for clearing them
# Refusals that concern one call, and say nothing of what the app is entitled to.
_ONE_CALL_REFUSALS = BAD_PLACE | {
    "channel_type_not_supported",
    "invalid_thread_ts",
    "message_not_found",
    "msg_too_long",
    "team_not_found",
    "user_not_found",
    "user_not_in_channel",
}


class Features:
    """Calls optional methods, and stops calling those that the app lacks."""

    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self.lacking: set[str] = set()  # methods

    async def use(self, method: str, **args: object) -> Json | None:
        """Calls the method without waiting. Returns None when Slack refuses, and may raise SlackBusy."""
        if method in self.lacking:
            return None
        try:
            return await self._api.offer(method, PER_MINUTE, **args)
        except SlackRefused as error:
            if error.code not in _ONE_CALL_REFUSALS | BAD_TOKEN:
                log.info("Slack refused %s (%s), so Threadesk does without it until it restarts", method, error.code)
                self.lacking.add(method)
            return None
