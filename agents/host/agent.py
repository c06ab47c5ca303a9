"""What an agent's module gives the host, and how its graph ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Required, TypedDict

from threadesk.adapters.a2a.types import Part, Task
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.adapters.runtime.jsontext import Json

if TYPE_CHECKING:
    from langgraph.graph import StateGraph
    from langgraph.pregel import Pregel


class OutcomeFile(TypedDict, total=False):
    """A file that a task ends with. It has `content` or `url`."""

    name: Required[str]
    media_type: str  # by default, guessed from the name
    content: bytes | str
    url: str


class OutcomeNote(TypedDict):
    """A message that is stored with the task's end, just before it."""

    text: str
    mark: Json  # what `Assignment.say` takes beside the text, such as `kind`


class Outcome(TypedDict, total=False):
    """How a task ends, and with what."""

    state: Literal["completed", "rejected", "failed"]
    text: str
    data: Json
    files: list[OutcomeFile]
    note: OutcomeNote
    as_message: bool  # a remark with no artifact: a blocking call gets a bare Message


class State(TypedDict, total=False):
    """The state that an agent's graph extends. Keep the values plain JSON: they are checkpointed."""

    outcome: Outcome


class Failure(Exception):
    """Ends the task as failed. A person reads the text."""


class OverBudget(Exception):
    """Ends the task, and each task above it, as rejected. Not a Failure, so that no graph takes it for one."""


OVER_BUDGET = "over_budget"  # true in the data of a task that ended so


@dataclass(frozen=True)
class Agent:
    """A graph that was written for this host, with what its Agent Card says of it."""

    description: str
    skills: Sequence[Skill]
    graph: "StateGraph[Any, Any, Any, Any]"
    checkpoints: bool = True  # without them, recovery runs the graph again from its start
    reads_files: bool = False  # the graph takes `job.files` of any type, so none is reported as unread


@dataclass(frozen=True)
class ChatAgent:
    """A LangGraph graph on `messages` that knows nothing of this host."""

    description: str
    skills: Sequence[Skill]
    graph: "Pregel[Any, Any, Any, Any]"
    checkpoints: ClassVar[bool] = True
    reads_files: ClassVar[bool] = True


def first_data(parts: Sequence[Part]) -> Json:
    return next((part.data for part in parts if isinstance(part.data, dict)), {})


def data_of(task: Task) -> Json:
    """The data that a task ended with, from its artifacts or else its status."""
    parts = [part for artifact in task.artifacts.values() for part in artifact.parts]
    if task.message:
        parts.extend(task.message.parts)
    return first_data(parts)
