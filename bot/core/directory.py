"""Who people are. Each console knows its own."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from threadesk.bot.model.errors import LookupFailed
from threadesk.config.catalogue import Language

BRIEF_SECONDS = 2  # for a look-up that the work can go on without


@dataclass(frozen=True)
class Person:
    guest: bool = False
    external: bool = False
    timezone: str = "UTC"
    language: Language = "en"
    name: str | None = None
    locale: str | None = None  # a BCP 47 tag, which may be of a language that the bot does not speak
    email: str | None = None
    team: str = ""  # their own workspace


class Directory(ABC):
    """The look-ups raise LookupFailed when they cannot find out."""

    @abstractmethod
    def recognises(self, member_id: str) -> bool:
        """Whether an id has the form of this directory's people or groups."""

    @abstractmethod
    async def person(self, user: str) -> Person: ...

    @abstractmethod
    async def members(self, group: str) -> frozenset[str]: ...

    async def person_if_known(self, user: str) -> Person | None:
        """Never fails, and waits only briefly."""
        try:
            async with asyncio.timeout(BRIEF_SECONDS):
                return await self.person(user)
        except (LookupFailed, TimeoutError):
            return None

    def thread_url(self, channel: str, root: str | None) -> str | None:
        """Where these people can open a thread, if it has an address that may be given out."""
        return None


@dataclass
class Directories(Directory):
    """All consoles' directories as one, since a policy may name people of any of them."""

    parts: list[Directory] = field(default_factory=list)

    def recognises(self, member_id: str) -> bool:
        return any(part.recognises(member_id) for part in self.parts)

    async def person(self, user: str) -> Person:
        return await self._holder(user).person(user)

    async def members(self, group: str) -> frozenset[str]:
        return await self._holder(group).members(group)

    async def person_if_known(self, user: str) -> Person | None:
        try:
            return await self._holder(user).person_if_known(user)
        except LookupFailed:
            return None

    def _holder(self, member_id: str) -> Directory:
        for part in self.parts:
            if part.recognises(member_id):
                return part
        raise LookupFailed("its console is not connected")
