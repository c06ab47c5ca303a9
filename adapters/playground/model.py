"""Who lives in the playground, and the records it keeps."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from threadesk.adapters.runtime.jsontext import Json

TEAM, APP, BOT_ID, BOT_USER = "TPLAYGROUND", "APLAYGROUND", "BBOT", "UBOT"
REQUESTER = "UREQUESTER"
GUEST, PARTNER = "UGUEST", "UPARTNER"
PEOPLE = {
    REQUESTER: "Requester",
    "UTEAMMATE": "Teammate",
    "ULEAD": "Lead",
    "USECOND": "Second",
    GUEST: "Guest",
    PARTNER: "Partner",
}
NAMES = {**PEOPLE, BOT_USER: "Threadesk"}
SCOPES = (
    "app_mentions:read assistant:write channels:history channels:read chat:write commands files:read files:write"
    " groups:history groups:read im:history im:read im:write mpim:history mpim:read usergroups:read users:read"
)


def team_of(user: str) -> str:
    return "TPARTNER" if user == PARTNER else TEAM


def handle(group: str) -> str:
    """A user group's name: SAPPROVERS is @approvers."""
    return group[1:].lower()


class SlackError(Exception):
    """Becomes `{"ok": false, "error": code}`."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(f"{code}: {detail}" if detail else code)
        self.code, self.detail = code, detail


@dataclass
class Channel:
    id: str
    name: str
    member: bool = True  # whether the bot is in it
    private: bool = False
    user: str | None = None  # the person, in a DM with the bot
    messages: dict[str, Json] = field(default_factory=dict)
    statuses: dict[str, str] = field(default_factory=dict)  # of agent sessions, by thread
    streams: dict[str, Literal["open", "stopped"]] = field(default_factory=dict)  # by message
    suggested: list[Json] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return "im" if self.user else "group" if self.private else "channel"


@dataclass
class File:
    info: Json
    content: bytes | None = None
    completed: bool = False


@dataclass
class ResponseUrl:
    channel: Channel
    user: str
    source: Json | None  # the clicked message; a command has none
    expires: float
    uses_left: int = 5


def walk(value: Any) -> Iterator[Json]:
    """Every object inside a JSON value, in reading order."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from walk(item)
