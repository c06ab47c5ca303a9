"""What a person sends, and where."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self, cast

from pydantic import AfterValidator, BaseModel, PlainSerializer, PlainValidator

from threadesk.adapters.runtime.jsontext import sanitized_text

# An aside reaches the bot, as in a DM, but begins by addressing someone else.
type Audience = Literal["bot", "aside", "thread", "others"]
type ViaKind = Literal["", "intake", "bot", "shortcut", "schedule", "caller"]
# Also when it is stored, since `model_copy` validates nothing.
type StorableText = Annotated[str, AfterValidator(sanitized_text), PlainSerializer(sanitized_text)]


@dataclass(frozen=True, slots=True)
class Via:
    """How a request came to the bot. The kind is empty when it was typed to the bot."""

    kind: ViaKind = ""
    source: str = ""  # the id of the bot or the schedule, or the name of the caller

    def __str__(self) -> str:
        return f"{self.kind}:{self.source}" if self.source else self.kind

    @classmethod
    def parse(cls, value: "str | Self") -> Self:
        if not isinstance(value, str):
            return value
        kind, _, source = value.partition(":")
        return cls(cast(ViaKind, kind), source)


TYPED = Via()
_ONLY_QUOTED = "(See the quoted context.)"  # read by the agent


class Attachment(BaseModel, frozen=True):
    """A person's file. It stays with its console until it is sent."""

    id: str
    name: str
    media_type: str
    size: int
    url: str
    sha256: str = ""  # of the content, once someone has been asked to sign it
    form: Literal["", "canvas", "transcript"] = ""  # what its console turns into text, in place of the file's bytes
    is_quoted: bool = False  # it belongs to another message than the request

    @property
    def label(self) -> str:
        return f"📎 {self.name} ({self.size:,} B)"


class Request(BaseModel, frozen=True):
    """One message from a person."""

    user: str
    text: StorableText
    files: tuple[Attachment, ...] = ()
    via: Annotated[Via, PlainValidator(Via.parse), PlainSerializer(str)] = TYPED
    quote_before: str = ""  # the message's own id in its console, when the thread above it should go along
    quoted: StorableText = ""  # other people's words: what was forwarded, and that thread once it is read
    quoted_until: str = ""  # what `quote_before` was, once the thread is read
    typed_at: float | None = None  # by its console's clock, where that can be earlier than its arrival
    replay: tuple[str, ...] = ()  # after Retry or Reopen: the answered prompts that have yet to come again

    @property
    def text_or_file_names(self) -> str:
        own_files = ", ".join(file.name for file in self.files if not file.is_quoted)
        return self.text or own_files or (_ONLY_QUOTED if self.quoted else "")

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.files or self.quoted)

    @property
    def as_answer(self) -> str:
        """The message as the answer to a question. What it forwards stays marked as a quotation."""
        return "\n\n".join(filter(None, (self.text_or_file_names, self.quoted)))


@dataclass(frozen=True, slots=True)
class Place:
    """Where a conversation happens. Without a root, the console has yet to open the thread."""

    console: str
    channel: str
    root: str | None

    @property
    def thread_id(self) -> str:
        return f"{self.channel}:{self.root}"
