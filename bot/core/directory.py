"""Who people are. Each console knows its own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from threadesk.bot.model.errors import LookupFailed
from threadesk.config.catalogue import Language


@dataclass(frozen=True)
class Person:
    guest: bool = False
    external: bool = False
    timezone: str = "UTC"
    language: Language = "en"


class Directory(ABC):
    """The look-ups raise LookupFailed when they cannot find out."""

    @abstractmethod
    def recognises(self, member_id: str) -> bool:
        """Whether an id has the form of this directory's people or groups."""

    @abstractmethod
    async def person(self, user: str) -> Person: ...

    @abstractmethod
    async def members(self, group: str) -> frozenset[str]: ...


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

    def _holder(self, member_id: str) -> Directory:
        for part in self.parts:
            if part.recognises(member_id):
                return part
        raise LookupFailed("its console is not connected")
