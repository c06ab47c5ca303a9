"""The interface that every dialect implements."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from threadesk.adapters.a2a.forms.entries import EntryError
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts


@dataclass(frozen=True)
class Callback:
    """An answer posted to an address of the agent's, outside A2A. It names its prompt, so it may be repeated."""

    url: str
    body: Json = field(repr=False)
    confidential: bool = False


@dataclass(frozen=True)
class Cancellation:
    """A rejection that is given by cancelling the task, because any message might be read as a yes."""


type Reply = Message | Callback | Cancellation


class Dialect(ABC):
    """One way in which agents ask a person."""

    name: str  # stored with each prompt, so it never changes
    extensions: frozenset[str] = frozenset()  # to activate, when the agent's card lists them

    @abstractmethod
    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        """Reads a paused task. Returns None when the pause is not in this dialect."""

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        """Says why the agent could not take the answer: by field name, or "" for the whole."""
        return {}

    @abstractmethod
    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Reply:
        """Puts a valid answer in the agent's terms. `envelope` names the message, the task and the context."""
