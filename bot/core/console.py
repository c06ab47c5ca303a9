"""What a console registers with the desk."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from threadesk.adapters.jobs.local import Job, Pending
from threadesk.bot.core.directory import Directory
from threadesk.bot.model.content import File
from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.records import Prompt, Run, Thread
from threadesk.bot.model.requests import Attachment

type FetchFile = Callable[[Attachment, int], Awaitable[File]]  # raises TooLarge past that many bytes, or FileLeftOut


class AnswerSoFar(Protocol):
    """An answer that is still being written. It keeps up with the agent by itself."""

    @property
    def has_begun(self) -> bool: ...

    @property
    def replaces_progress(self) -> bool:
        """Whether the agent's status messages are pieces of the answer at present."""

    @property
    def is_over(self) -> bool:
        """Whether the task has paused or ended."""

    def text(self, most: int) -> str:
        """Its beginning as Markdown: one character more than `most`, if there is that much."""


type ShowAnswer = Callable[[AnswerSoFar], None]


@dataclass(frozen=True)
class Unheard:
    """The part of a thread that an agent has not been given. Times are by the console's clock."""

    user: str  # who asks; the agent gets nothing that they could not open
    after: float
    before: float
    skipped: tuple[tuple[str, float, float], ...] = ()  # a writer, and from when until when
    wants_own_posts: bool = True  # false when all that the bot posted came from this agent

    def includes(self, writer: str, moment: float) -> bool:
        if not self.after < moment < self.before:
            return False
        return not any(writer == who and start <= moment <= end for who, start, end in self.skipped)


@dataclass(frozen=True)
class Quotation:
    text: str = ""
    files: tuple[Attachment, ...] = ()  # those whose content is not in the text
    left_out: tuple[Refusal, ...] = ()  # to tell the person


class Naming(Protocol):
    """Puts names beside the ids in a text, as far as `user`, who asks in the channel `here`, may know them."""

    async def in_words(self, text: str, user: str, here: str) -> str: ...

    async def in_quotation(self, text: str, user: str, here: str) -> str: ...


@dataclass(frozen=True)
class OutboxJob:
    """How a console that keeps its threads elsewhere is brought up to date."""

    flush: Job  # shows a thread's new rows
    unflushed: Pending  # the threads that need it


@dataclass(frozen=True)
class Console:
    """One place where people meet the bot. Without an outbox, it reads the timeline itself."""

    name: str
    directory: Directory
    outbox: OutboxJob | None = None
    fetch_file: FetchFile | None = None
    # Entered while a run is with its agent. It yields a function that is called after each update of the task.
    watch: Callable[[Run], AbstractContextManager[ShowAnswer]] | None = None
    quote: Callable[[Thread, Unheard], Awaitable[Quotation]] | None = None
    naming: Naming | None = None
    show_privately: Callable[[Thread, Run, Prompt], None] | None = None  # a prompt's private text, to the requester
