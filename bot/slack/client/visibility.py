"""What a person could open in Slack themselves. Whatever Slack will not tell counts as no."""

from async_lru import alru_cache

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.directory import Directory
from threadesk.bot.model.errors import LookupFailed
from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear

CHANNEL_SECONDS = 30  # for how long someone who has left a channel still counts as its reader
_PAGE = 999


class Visibility:
    def __init__(self, api: SlackApi, people: Directory, most_pages: int | None = None) -> None:
        """With `most_pages`, a member who is not on a channel's first pages does not count as its reader."""
        self._api = api
        self._people = people
        self._most_pages = most_pages
        self.channel = alru_cache(1_000, ttl=CHANNEL_SECONDS)(self._read_channel)
        self._members = alru_cache(100, ttl=CHANNEL_SECONDS)(self._read_members)

    async def is_public(self, channel: str) -> bool:
        try:
            return (await self.channel(channel)).get("is_private") is False
        except (SlackRefused, SlackUnclear):
            return False

    async def can_read(self, user: str, channel: str, here: str | None = None) -> bool:
        """`here` is the conversation in which the person is asking, if they are."""
        if channel == here:
            return True
        try:
            if (await self.channel(channel)).get("is_private") is False:
                person = await self._people.person(user)
                if not (person.guest or person.external):  # who see only the channels that they were added to
                    return True
            return user in await self._members(channel)
        except (SlackRefused, SlackUnclear, LookupFailed, KeyError):
            return False

    async def can_open_canvas(self, user: str, canvas: str, here: str) -> bool:
        """A canvas, unlike a file, can stand in a message whose readers were given no access to it."""
        try:
            file = (await self._api.call("files.info", file=canvas))["file"]
        except (SlackRefused, SlackUnclear, KeyError):
            return False
        shared_in = [channel for kind in ("channels", "groups", "ims") for channel in file.get(kind) or ()]
        if file.get("user") == user or here in shared_in:
            return True
        for channel in shared_in:
            if await self.can_read(user, channel, here):
                return True
        return False

    async def _read_channel(self, channel: str) -> Json:
        about: Json = (await self._api.call("conversations.info", channel=channel))["channel"]
        return about

    async def _read_members(self, channel: str) -> frozenset[str]:
        members = self._api.listed("conversations.members", "members", self._most_pages, channel=channel, limit=_PAGE)
        return frozenset([str(member) async for member in members])
