"""A person's attachments, made into parts that fit the request to the agent."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from threadesk.adapters.a2a.types import File, Part
from threadesk.bot.core.records import Attachment

type Fetch = Callable[[Attachment, int], Awaitable[File]]  # given the most bytes to read

ENVELOPE = 4096  # bytes of a request that are neither its text nor its files


class Dropped(Exception):
    """A file cannot be passed on. `why` is a catalogue key."""

    def __init__(self, why: str, name: str, **values: object) -> None:
        super().__init__(why)
        self.why, self.values = why, {"name": name, **values}


@dataclass
class Packed:
    parts: list[Part] = field(default_factory=list)
    dropped: dict[str, Dropped] = field(default_factory=dict)  # by the attachment's id


def megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"


async def pack(attachments: tuple[Attachment, ...], fetch: Fetch, room: int) -> Packed:
    """`room` counts bytes as sent, and base64 makes four of every three."""
    packed = Packed()
    for attachment in attachments:
        try:
            file = await fetch(attachment, max(room - ENVELOPE, 0) * 3 // 4)
        except Dropped as dropped:
            packed.dropped[attachment.id] = dropped
        else:
            packed.parts.append(Part(file=file))
            room -= len(file.content or b"") * 4 // 3 + 512
    return packed
