"""The one person at the terminal and the web page: whoever is logged in on this machine."""

import getpass
import logging

from tzlocal import get_localzone_name

from threadesk.bot.core.directory import Directory, Person

log = logging.getLogger(__name__)

LOCAL = "local"  # the name of the console and of its one channel, and the prefix of its user's id


def local_user() -> str:
    try:
        name = "_".join(getpass.getuser().split())
    except (OSError, KeyError):  # a container's user may have no name
        name = "operator"
    return f"{LOCAL}:{name}"


def _machine_timezone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError) as error:
        log.warning("This machine's time zone has no name, so agents are told UTC: %s", error)
        return "UTC"


class LocalDirectory(Directory):
    def __init__(self) -> None:
        self._timezone = _machine_timezone()

    def recognises(self, member_id: str) -> bool:
        return member_id.startswith(f"{LOCAL}:")

    async def person(self, user: str) -> Person:
        return Person(name=user.removeprefix(f"{LOCAL}:"), timezone=self._timezone)

    async def members(self, group: str) -> frozenset[str]:
        return frozenset()
