"""Puts names beside the ids of people, channels and groups, for an agent to read."""

import asyncio
import re
from contextlib import suppress

from async_lru import alru_cache

from threadesk.bot.slack.client.api import SlackApi, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.visibility import Visibility
from threadesk.bot.slack.text.incoming import CODE

NAME_SECONDS = 3600
TIMEOUT_SECONDS = 5  # for all of a text's look-ups; the ids that are left stay as they are
MOST_NAMES = 100  # in one text
_ID = re.compile(r"(?:@[UWS]|#[CG])[A-Z0-9]{2,20}(?![A-Za-z0-9_])")
_UNSAFE = re.compile(r'["\\`\s\x00-\x1f]+')  # anyone chooses their own name, and it may land in a line of JSON


class Naming:
    def __init__(self, api: SlackApi, visibility: Visibility) -> None:
        self._api = api
        self._visibility = visibility
        self._person = alru_cache(10_000, ttl=NAME_SECONDS)(self._read_person)
        self._groups = alru_cache(1, ttl=NAME_SECONDS)(self._read_groups)

    async def in_words(self, text: str, user: str, here: str) -> str:
        """What `user` wrote in the channel `here`, with names. Code stays as it is."""
        if not _ID.search(text):
            return text
        pieces = CODE.split(text)  # prose and code, in turn
        names = await self._names(" ".join(pieces[::2]), user, here)
        pieces[::2] = [_named(piece, names) for piece in pieces[::2]]
        return "".join(pieces)

    async def in_quotation(self, text: str, user: str, here: str) -> str:
        return _named(text, await self._names(text, user, here)) if _ID.search(text) else text

    async def _names(self, text: str, user: str, here: str) -> dict[str, str]:
        names = {}

        async def look_up(mention: str) -> None:
            with suppress(SlackRefused, SlackUnclear, KeyError):
                name = _UNSAFE.sub(" ", await self._name(mention, user, here)).strip()
                if name:
                    names[mention] = f"{mention[0]}{name} ({mention[1:]})"

        mentions = list(dict.fromkeys(_ID.findall(text)))[:MOST_NAMES]
        with suppress(TimeoutError):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await asyncio.gather(*map(look_up, mentions))
        return names

    async def _name(self, mention: str, user: str, here: str) -> str:
        named = mention[1:]
        if mention.startswith("@S"):
            return (await self._groups())[named]
        if mention.startswith("@"):
            return await self._person(named)
        if not await self._visibility.can_read(user, named, here):
            return ""  # a private channel's name is private too
        return str((await self._visibility.channel(named))["name"])

    async def _read_person(self, user: str) -> str:
        found = (await self._api.call("users.info", user=user))["user"]
        profile = found.get("profile") or {}
        names = (profile.get("display_name"), profile.get("real_name"), found.get("real_name"), found.get("name"))
        return str(next(filter(None, names), ""))

    async def _read_groups(self) -> dict[str, str]:
        return {group["id"]: group["handle"] async for group in self._api.listed("usergroups.list", "usergroups")}


def _named(text: str, names: dict[str, str]) -> str:
    return _ID.sub(lambda mention: names.get(mention[0], mention[0]), text)
