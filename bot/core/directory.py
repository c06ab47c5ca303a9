"""Who people are. A console that knows more than this supplies its own directory."""

from dataclasses import dataclass

from threadesk.bot.core.records import LOCAL
from threadesk.bot.core.refusal import Unchecked
from threadesk.config.catalogue import Language


@dataclass(frozen=True)
class Person:
    guest: bool = False
    external: bool = False
    timezone: str = "UTC"
    language: Language = "en"


class Directory:
    """Both methods raise Unchecked when they cannot find out."""

    async def person(self, user: str) -> Person:
        if not user.startswith(f"{LOCAL}:"):
            raise Unchecked("Slack is not connected")
        return Person()

    async def members(self, group: str) -> frozenset[str]:
        raise Unchecked("Slack is not connected")
