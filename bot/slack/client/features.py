"""Calls that an app may not be entitled to. A refusal that says so is remembered."""

import logging

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import SlackApi, SlackRefused

log = logging.getLogger(__name__)

PER_MINUTE = 20  # the limit on starting streams; of the 50 for statuses, it leaves the rest for clearing them
# Refusals that say what the app is entitled to. Any other may concern just the one call.
_NOT_ENTITLED = frozenset({"feature_disabled", "missing_scope", "not_agent_app", "unknown_method"})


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
            if error.code in _NOT_ENTITLED:
                log.info("Slack refused %s (%s), so Threadesk does without it until it restarts", method, error.code)
                self.lacking.add(method)
            return None
