"""The playground's fixed users and ids, and the records that it keeps."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from threadesk.adapters.runtime.jsontext import Json

TEAM = "TPLAYGROUND"
APP = "APLAYGROUND"
BOT_ID = "BBOT"
BOT_USER = "UBOT"
REQUESTER = "UREQUESTER"
GUEST = "UGUEST"
PARTNER = "UPARTNER"  # from another organisation, through Slack Connect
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
    " users:read.email"
)


def team_of(user: str) -> str:
    return "TPARTNER" if user == PARTNER else TEAM


def group_handle(group: str) -> str:
    """A user group's name: SAPPROVERS is @approvers."""
    return group[1:].lower()


class SlackError(Exception):
    """A refused call. The Web API answers it with `{"ok": false, "error": code}`."""

    def __init__(self, code: str, detail: str = "", errors: list[Json] | None = None) -> None:
        super().__init__(f"{code}: {detail}" if detail else code)
        self.code = code
        self.detail = detail
        self.errors = errors


@dataclass
class Channel:
    """A channel or a DM, with its messages by ts."""

    id: str
    name: str
    member: bool = True  # whether the bot is in it
    private: bool = False
    user: str | None = None  # the person, in a DM with the bot
    people: set[str] | None = None  # who is in a channel; everyone, if None
    is_group_dm: bool = False
    messages: dict[str, Json] = field(default_factory=dict)
    statuses: dict[str, str] = field(default_factory=dict)  # of agent sessions, by thread
    streams: dict[str, Literal["open", "stopped"]] = field(default_factory=dict)  # by message
    suggested: list[Json] = field(default_factory=list)

    def has(self, user: str) -> bool:
        """Whether a person is in it."""
        if self.user:
            return user == self.user
        return self.people is None or user in self.people

    @property
    def kind(self) -> str:
        """The `channel_type` of its events."""
        if self.user:
            return "im"
        if self.is_group_dm:
            return "mpim"
        return "group" if self.private else "channel"


@dataclass
class File:
    """An uploaded file. `content` is None until its bytes arrive."""

    info: Json
    content: bytes | None = None
    completed: bool = False
    served_as: str | None = None  # the download's content type, where it is not the file's own


@dataclass
class ResponseUrl:
    """What a `response_url` answers, and for how long it works."""

    channel: Channel
    user: str
    source: Json | None  # the clicked message; a command has none
    expires: float
    uses_left: int = 5


def without(value: Json, *keys: str) -> Json:
    """A shallow copy that lacks these keys."""
    return {key: item for key, item in value.items() if key not in keys}


def walk(value: Any) -> Iterator[Json]:
    """Every object inside a JSON value, in reading order."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from walk(item)
