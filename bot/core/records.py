"""What the bot stores. Each class is one table's row."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, PlainSerializer

from threadesk.adapters.a2a.prompt import Answer as Answer
from threadesk.adapters.a2a.prompt import Entries as Entries
from threadesk.adapters.a2a.prompt import PromptContent
from threadesk.adapters.runtime.jsontext import Json, sanitized_text
from threadesk.config.catalogue import Language

# Also when it is stored, since `model_copy` validates nothing.
type Typed = Annotated[str, AfterValidator(sanitized_text), PlainSerializer(sanitized_text)]
type RunState = Literal[
    "held",  # its thread does not exist yet
    "working",
    "waiting",  # for a person
    "stalled",  # the agent could not be reached; waits for Retry
    "completed",
    "rejected",
    "failed",
    "canceled",
    "expired",
]
type Kind = Literal[
    "request",  # user, text, via, agent
    "progress",  # text
    "slow",  # the response window passed
    "usage",  # calls, tokens, cost, currency
    "note",  # by, text
    "verdict",  # by, round, passed, text, and the code judged when the agent gives it
    "delegated",  # by, to, skill
    "prompt",  # prompt, hash, and asks (its kind) or again (when only its card changes)
    "decision",  # prompt, user, hash, approved, text, final
    "reminder",  # prompt, escalated
    "closed",  # prompt, state
    "file",  # file (its id), name, size
    "result",  # text
    "notice",  # say (a catalogue key), its values, and perhaps the agent's text
    "trouble",  # a notice that offers Retry, or Reopen
    "ended",  # state
    "retried",  # user, trouble (its seq)
]


REMINDED, ESCALATED = 1, 2
PAUSED = ("input-required", "auth-required")  # the states in which a task waits for a person
LOCAL = "local"  # the console and the channel of the terminal and the web page, and the prefix of their user
GATE = "gate"  # the dialect of the approval that Threadesk itself asks for, before it sends a request
SIGN_OFF = "sign_off"  # and of the one before it sends an answer that may be a "yes, go ahead"


class Attachment(BaseModel, frozen=True):
    """A file that stays with its console until it is sent."""

    id: str
    name: str
    media_type: str
    size: int
    url: str


class Request(BaseModel, frozen=True):
    """What a person sent."""

    user: str
    text: Typed
    files: tuple[Attachment, ...] = ()
    via: str = ""  # when not typed to the bot: "intake", "bot:ID", "shortcut" or "schedule:ID"
    quote_before: str = ""  # its own ts, when the thread above it should go along
    quoted: Typed = ""  # that thread, once read
    typed_at: float | None = None  # by its console's clock, where that can be earlier than its arrival


@dataclass(frozen=True, slots=True)
class Place:
    """Where a conversation happens. Without a root, the console has yet to open the thread."""

    console: str
    channel: str
    root: str | None

    @property
    def thread_id(self) -> str:
        return f"{self.channel}:{self.root}"


@dataclass(slots=True)
class Thread:
    id: str
    console: str
    channel: str
    root: str | None
    head: int = 0  # the last row of its timeline
    flushed: int = 0  # the last row that its console has shown
    step: int = 0  # how many posts of the next row are done
    unsure: int = 0  # whether the next post may already stand
    parked: str | None = None  # why nothing can be posted


@dataclass(slots=True)
class Run:
    """One request, and the one A2A task that serves it."""

    id: str
    thread_id: str
    console: str
    channel: str
    requester: str
    agent: str
    language: Language
    request: Request
    created: float
    state: RunState
    context_id: str | None = None
    task_id: str | None = None
    prompt_id: str | None = None  # the latest
    delivery: Literal["owed", "unsure", "done"] = "owed"  # of the request, or of the latest prompt's answer
    cancel_owed: int = 0
    due: float | None = None  # when the clock must look at it
    ended: float | None = None
    masks: str = ""  # fingerprints of the secrets given in its conversation
    awaits_sign_in: int = 0  # whether its task must be watched while it waits, since the agent may go on by itself


@dataclass(slots=True)
class Entry:
    """One row of a timeline."""

    thread_id: str
    seq: int
    run_id: str
    key: str | None
    at: float
    kind: Kind
    data: Json


@dataclass(slots=True)
class Ask:
    """A prompt put to a person, and what became of it."""

    id: str
    run_id: str
    pause: str
    prompt: PromptContent
    hash: str
    opened: float
    deadline: float
    cursor: str = ""  # where the agent's event stream stood
    # A decided prompt is taken once its agent has the answer, and unknown when that cannot be found out.
    # A referred one's answer went to a sign-off.
    state: Literal["open", "decided", "taken", "referred", "unknown", "expired", "void"] = "open"
    stage: int = 0  # REMINDED and ESCALATED, as flags
    signers: tuple[str, ...] = ()  # who has approved so far
    answer: Answer | None = None
    reply: Request | None = None  # the message that gave the answer, when it brought files
    decided_by: str | None = None
    decided_at: float | None = None
    shown_at: float | None = None  # by its console's clock
    typed_early: Request | None = None  # what the requester wrote before they could see the question
    private_text: str = ""  # for the requester alone, and kept only while the prompt is open

    @property
    def terms(self) -> str:
        """Identifies all that an approver is asked to sign: the prompt, and what an earlier approver added to it."""
        if not self.signers or self.answer is None or self.answer == Answer(approved=True):
            return self.hash
        return f"{self.hash}+{hashlib.sha256(self.answer.model_dump_json().encode()).hexdigest()[:32]}"

    @property
    def early_words_hash(self) -> str:
        """Identifies the words that the card offers to use, which a late message can add to."""
        return hashlib.sha256(self.typed_early.model_dump_json().encode()).hexdigest() if self.typed_early else ""
