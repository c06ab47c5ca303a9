"""Removes the first copy of a post that was sent twice, when Slack lists that copy only later."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear

log = logging.getLogger(__name__)

WAITS = (5.0, 55.0, 540.0)  # seconds before each later look
LOOKS_PER_MINUTE = 10  # of the 50 that Slack allows, so that most are left for the looks that posts wait on
_RATION = "looks for duplicates"
_under_way: set[asyncio.Task[None]] = set()


@dataclass(frozen=True)
class Search:
    """How to find the messages that the tries of one post or upload have left."""

    api: SlackApi
    channel: str
    root: str | None
    oldest: float
    matches: Callable[[Json], bool]

    async def copies(self) -> list[Json]:
        """The oldest first."""
        listed = self.api.messages(self.channel, self.root, self.oldest)
        found = {message["ts"]: message async for message in listed if self.matches(message)}
        return [found[ts] for ts in sorted(found)]


def remove_later(search: Search, kept: str | None) -> None:
    """Looks again in the background, and deletes each copy but `kept`. An upload has no ts, so its first copy stays."""
    task = asyncio.create_task(_keep_removing(search, kept))
    _under_way.add(task)
    task.add_done_callback(_under_way.discard)


async def _keep_removing(search: Search, kept: str | None) -> None:
    api = search.api
    for wait in WAITS:
        while wait:
            await asyncio.sleep(wait)
            wait = api.pacer.take(_RATION, LOOKS_PER_MINUTE)
        if api.session.closed:
            return
        try:
            await _remove(search, kept)
        except (SlackRefused, SlackUnclear) as error:
            log.warning("a post in %s may stand twice: %s", search.channel, error)


async def _remove(search: Search, kept: str | None) -> None:
    copies = await search.copies()
    if not copies:
        return
    kept = kept or copies[0]["ts"]
    for message in copies:
        if message["ts"] != kept and not message.get("reply_count"):  # people's replies must keep their root
            await search.api.call("chat.delete", channel=search.channel, ts=message["ts"])
            log.info("a post stood twice in %s, and one copy was deleted", search.channel)
