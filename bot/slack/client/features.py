"""Calls that an app may not be entitled to. The first refusal is remembered."""

import logging

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import BAD_PLACE, SlackApi, SlackRefused

log = logging.getLogger(__name__)

PER_MINUTE = 20  # the limit on starting streams; of the 50 for statuses, it leaves the rest for clearing them
_ONLY_HERE = BAD_PLACE | {
    *("invalid_thread_ts", "message_not_found", "channel_type_not_supported", "messages_tab_disabled"),
    *("user_not_found", "user_not_in_channel", "team_not_found", "msg_too_long"),
}


class Features:
    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self.lacking: set[str] = set()  # methods

    async def use(self, method: str, **args: object) -> Json | None:
        """None when Slack refuses."""
        if method in self.lacking:
            return None
        try:
            return await self._api.offer(method, PER_MINUTE, **args)
        except SlackRefused as error:
            if error.code not in _ONLY_HERE:
                log.info("Slack refused %s (%s), so Threadesk does without it until it restarts", method, error.code)
                self.lacking.add(method)
            return None
