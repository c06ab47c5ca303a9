"""What the bot stores. Each class is one table's row."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from threadesk.bot.model.answers import default_entries
from threadesk.bot.model.content import Answer, PromptContent
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Request
from threadesk.config.catalogue import Language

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
type PromptState = Literal[
    "open",
    "decided",  # the answer is on its way to the agent
    "taken",  # the agent has the answer
    "referred",  # the answer went to the approvers, on a prompt of its own
    "unknown",  # whether the agent took the answer cannot be found out
    "expired",
    "void",  # it ended, and no answer took effect
]
type Delivery = Literal[
    "owed",
    "unsure",  # a try may have arrived
    "retried",  # as unsure, and a person has asked for another try if the first cannot be found
    "done",
]
type Company = Literal[  # who talks in a thread, besides one requester and the bot
    "none",
    "others",
    "unknown",  # the bot came in late, and has not looked at what was there
]

# The prompts that Threadesk itself puts stand under these names in place of a dialect's.
GATE = "gate"  # before it sends a request
SIGN_OFF = "sign_off"  # before it sends an answer that may be a "yes, go ahead"
CALLER = "caller"  # on behalf of a program that asks through the HTTP API


@dataclass(slots=True)
class Thread:
    """One conversation in a console, with the cursor of that console's outbox."""

    id: str
    console: str
    channel: str
    root: str | None
    head: int = 0  # the last row of its timeline
    flushed: int = 0  # the last row that its console has shown
    step: int = 0  # how many posts of the next row are done
    fallback: int = 0  # how many layouts of the next row the console has refused
    unsure: bool = False  # whether the next post may already stand
    parked: str | None = None  # why nothing can be posted
    retry_at: float | None = None  # when a parked thread is tried again
    company: Company = "none"


@dataclass(slots=True)
class Run:
    """One request, and the one A2A task that serves it. A caller's request has a prompt and no task."""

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
    delivery: Delivery = "owed"  # of the request, or of the latest prompt's answer
    cancel_owed: bool = False
    due: float | None = None  # when the clock must look at it
    ended: float | None = None
    masks: str = ""  # fingerprints of the secrets given in its conversation
    awaits_sign_in: bool = False  # its task is watched while it waits, since the agent may go on by itself
    pruned: bool = False  # retention has removed all but its audit trail
    input_key: str | None = None  # of the message that asked for it, or the key that its caller gave
    withdrawn: bool = False  # that message was deleted, so its console posts nothing more
    parent_id: str | None = None  # of a caller's request: the run in whose thread, and for whose requester, it asks

    @property
    def is_from_caller(self) -> bool:
        return self.request.via.kind == "caller"

    @property
    def is_for_a_person(self) -> bool:
        """False when its requester is a caller."""
        return self.parent_id is not None or not self.is_from_caller


@dataclass(slots=True)
class RunSummary(Run):
    """A run in a list that a person reads."""

    parked: str | None = None  # why some of its rows cannot be posted


@dataclass(slots=True)
class Prompt:
    """Something put to a person, and what became of it."""

    id: str
    run_id: str
    pause: str  # tells the task's pause from its next one
    content: PromptContent
    hash: str  # of the content
    opened: float
    deadline: float
    cursor: str = ""  # where the agent's event stream stood
    state: PromptState = "open"
    reminded: bool = False
    escalated: bool = False
    signers: tuple[str, ...] = ()  # who has approved so far
    answer: Answer | None = None
    reply: Request | None = None  # the message that gave the answer, when it brought files
    decided_by: str | None = None
    decided_at: float | None = None
    shown_at: float | None = None  # by its console's clock
    typed_early: Request | None = None  # what the requester wrote before they could see the question
    private_text: str = ""  # for the requester alone, and kept only while the prompt is open

    @property
    def is_approval(self) -> bool:
        return self.content.kind == "approval"

    @property
    def is_approved(self) -> bool:
        return self.answer is not None and bool(self.answer.approved)

    @property
    def terms(self) -> str:
        """Identifies all that an approver is asked to sign: the content, and what an earlier approver added to it."""
        if not self.signers or self.answer is None:
            return self.hash
        if self.answer == Answer(approved=True, values=default_entries(self.content)):
            return self.hash
        return f"{self.hash}+{digest_of(self.answer)[:32]}"

    @property
    def early_words_hash(self) -> str:
        """Identifies the words that the card offers to use, which a late message can add to."""
        return digest_of(self.typed_early) if self.typed_early else ""


@dataclass(frozen=True, slots=True)
class QueuedReply:
    """A message that waits for its run to pause or end."""

    key: str
    at: float
    request: Request


@dataclass(frozen=True, slots=True)
class OwedNotice:
    """Why a message was refused, kept until its writer has been told."""

    key: str  # of the message
    person: str
    channel: str
    root: str | None
    text: str  # as its console shows it


@dataclass(slots=True)
class Schedule:
    """A recurring request."""

    id: str
    owner: str
    console: str
    channel: str
    request: str
    language: Language
    words: str  # the timing, as its owner wrote it
    rule: str
    zone: str
    created: float
    due: float
    refusal: Refusal | None = None  # why its latest firing began nothing


@dataclass(frozen=True, slots=True)
class Conversation:
    """Where one person stands in one thread."""

    thread: Thread | None = None
    run: Run | None = None  # their latest
    prompt: Prompt | None = None  # that the run waits for


def digest_of(value: PromptContent | Answer | Request) -> str:
    """The SHA-256 of a value as it is stored."""
    return hashlib.sha256(value.model_dump_json().encode()).hexdigest()
