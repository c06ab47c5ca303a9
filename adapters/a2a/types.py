"""A2A's objects, the same for every version of the wire."""

import hashlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Literal

from threadesk.adapters.a2a import frameworks
from threadesk.adapters.a2a.draft import Draft
from threadesk.adapters.runtime.jsontext import Json

type State = Literal["working", "input-required", "auth-required", "completed", "canceled", "failed", "rejected"]

# Threadesk's own extension. On a card it promises that a repeated messageId starts nothing new.
# In a message's metadata it holds {"kind": "verdict", "by", "round", "passed"} or {"kind": "note", "by"}.
THREADESK = "urn:threadesk:a2a:v1"
WITHDRAWN = "withdrawn"  # another kind: the message's task, if it has none yet, is made already cancelled
QUOTED = {THREADESK: {"kind": "quoted"}}  # a part's metadata: other people's words or files, as context
FOR_PROGRAMS = {THREADESK: {"kind": "for_programs"}}  # a data part's metadata, when the text beside it says the same
INTERRUPT = {THREADESK: {"kind": "interrupt"}}  # a data part's metadata: a hosted graph's interrupt, as {id, value}

UNNAMED_PAUSE = "@"  # the `Task.pause` of a status that has neither a message nor a time


@dataclass(frozen=True, slots=True)
class File:
    """A file, given by its content or by its address."""

    name: str
    media_type: str
    content: bytes | None = None
    url: str | None = None

    @property
    def sha256(self) -> str:
        """The digest of the content, by which an approval is bound to it."""
        return hashlib.sha256(self.content or b"").hexdigest()


@dataclass(frozen=True, slots=True)
class Part:
    """One piece of a message or an artifact. It holds exactly one of text, data and file."""

    text: str | None = None
    data: Any = None
    file: File | None = None
    metadata: Json = field(default_factory=dict)

    @property
    def is_tool_traffic(self) -> bool:
        return frameworks.is_tool_traffic(self.metadata, self.data)

    @property
    def is_internal(self) -> bool:
        """Whether it is marked as something that people are not shown."""
        if not self.metadata and self.data is None:
            return False
        return self.metadata == FOR_PROGRAMS or frameworks.is_thought(self.metadata) or self.is_tool_traffic


def joined(chunks: Iterable[Part]) -> tuple[Part, ...]:
    """Makes one part of text that streamed in pieces. A thought is never joined to text for people."""
    parts: list[Part] = []
    for (is_text, _), group in groupby(chunks, lambda chunk: (chunk.text is not None, chunk.is_internal)):
        run = list(group)
        if is_text and len(run) > 1:
            parts.append(replace(run[0], text="".join(each.text or "" for each in run)))
        else:
            parts += run
    return tuple(parts)


def text_of(parts: tuple[Part, ...]) -> str:
    return "\n\n".join(part.text for part in parts if part.text)


@dataclass(frozen=True, slots=True)
class Message:
    """What a user or an agent sends at one time."""

    id: str
    parts: tuple[Part, ...]
    role: Literal["user", "agent"] = "user"
    task_id: str | None = None
    context_id: str | None = None
    metadata: Json = field(default_factory=dict)
    extensions: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return text_of(self.parts)

    @property
    def mark(self) -> Json:
        """What Threadesk's extension says of this message."""
        mark = self.metadata.get(THREADESK)
        return mark if isinstance(mark, dict) else {}


@dataclass(slots=True)
class Artifact:
    """One of a task's outputs, in the chunks in which it arrived."""

    id: str
    chunks: list[Part]
    name: str = ""

    @property
    def parts(self) -> tuple[Part, ...]:
        """All parts, internal ones included. Text is joined on reading, so that appending stays linear."""
        return joined(self.chunks)


@dataclass(slots=True)
class Streaming:
    """What the decoder remembers of a turn's messages, so that the draft takes each of them once."""

    first_id: str = ""
    last_id: str = ""
    taken: set[str] = field(default_factory=set)
    from_snapshot: set[str] = field(default_factory=set)  # a stream may bring these again
    model_output: bool = False  # the framework has said that its status messages are the model's text
    may_be_over: bool = False  # the latest event was a message, which for some agents is the last word


@dataclass(slots=True)
class Task:
    """All that is known of a task so far. `id` is empty when the agent answered with a bare message."""

    id: str = ""
    context_id: str = ""
    state: State = "working"
    message: Message | None = None  # of the current status
    stamp: str = ""  # of the current status
    history: dict[str, Message] = field(default_factory=dict)  # by id, in order, status messages included
    artifacts: dict[str, Artifact] = field(default_factory=dict)
    draft: Draft = field(default_factory=Draft, compare=False)  # this turn's text that streamed outside artifacts
    pieces: set[str] = field(default_factory=set, compare=False)  # the ids of the messages whose text is in the draft
    attached: list[Part] = field(default_factory=list, compare=False)  # files and data from message events
    streaming: Streaming = field(default_factory=Streaming, compare=False)
    pause_id: str = ""  # of the current pause, for an agent whose status keeps neither its message's id nor its time
    cursor: str = ""  # the id of the last stream event
    gaps: set[str] = field(default_factory=set)  # artifacts that a cut stream may have left with a hole
    room: int = field(default=0, compare=False)  # how much more it can surely take in before it is too large

    @property
    def settled(self) -> bool:
        """Whether the task has ended or waits for the caller."""
        return self.state != "working"

    @property
    def keeps_requests(self) -> bool:
        """Whether the history shows what the caller sent. Some agents keep none."""
        return any(message.role == "user" for message in self.history.values())

    @property
    def pause(self) -> str:
        """A name for the current status, which tells one pause from the next."""
        if self.pause_id:
            return self.pause_id
        message_id = self.message.id if self.message else ""
        if self.message and not self.stamp:  # some agents ask everything under one id
            return f"{message_id}#{zlib.crc32(self.message.text.encode(errors='replace')):x}@"
        return f"{message_id}@{self.stamp}"

    def is_at(self, pause: str) -> bool:
        """Whether the current status is the one so named. Taking an answer, the SDK strips a pause of its message."""
        if self.pause == pause:
            return True
        return not self.message and not self.pause_id and pause.endswith(f"@{self.stamp}")
