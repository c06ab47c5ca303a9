"""The one person at the terminal and the web page: whoever is logged in on this machine."""

import getpass

from threadesk.bot.core.directory import Directory, Person

LOCAL = "local"  # the name of the console and of its one channel, and the prefix of its user's id


def local_user() -> str:
    try:
        name = "_".join(getpass.getuser().split())
    except (OSError, KeyError):  # a container's user may have no name
        name = "operator"
    return f"{LOCAL}:{name}"


class LocalDirectory(Directory):
    def recognises(self, member_id: str) -> bool:
        return member_id.startswith(f"{LOCAL}:")

    async def person(self, user: str) -> Person:
        return Person()

    async def members(self, group: str) -> frozenset[str]:
        return frozenset()
