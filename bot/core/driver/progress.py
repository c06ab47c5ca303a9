"""What an agent says while it works: messages for the timeline, and the answer so far for a preview."""

from dataclasses import dataclass, replace

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.quirks.tool_names import NewToolCalls
from threadesk.adapters.a2a.thinking import may_open_thinking
from threadesk.adapters.a2a.types import Message, Task


class NewMessages:
    """Picks the verdicts, the notes and the latest progress out of one task as it grows, each once."""

    def __init__(self) -> None:
        self._walked: set[str] = set()
        self._picked: set[str] = set()
        self._tool_calls = NewToolCalls()

    def of(self, task: Task) -> list[Message]:
        added = reading.added(task, self._walked)
        if task.message and all(message is not task.message for message in added):
            added.insert(0, task.message)  # it may have been in the history before it became the status
        new = [message for message in added if message.id not in self._picked and _is_for_the_thread(message, task)]
        self._picked.update(message.id for message in new)
        cleaned = [replace(message, parts=reading.for_people(message.parts)) for message in new]
        said = [message for message in cleaned if message.text or message.mark]
        return [*said, *self._tool_calls.of(task, added)]


def _is_for_the_thread(message: Message, task: Task) -> bool:
    """The message of a working status is progress, unless it is a piece of the answer."""
    is_progress = message is task.message and not task.settled and message.id not in task.pieces
    return message.role == "agent" and (bool(message.mark) or is_progress)


@dataclass(frozen=True, slots=True)
class TaskAnswer:
    """The `AnswerSoFar` of a task."""

    task: Task

    @property
    def has_begun(self) -> bool:
        return bool(self.task.artifacts or self.task.draft.passages)

    @property
    def replaces_progress(self) -> bool:
        return bool(self.task.draft.writing)

    @property
    def is_over(self) -> bool:
        return self.task.settled

    def text(self, most: int) -> str:
        text = reading.produced(self.task, most)[: most + 1]
        return "" if may_open_thinking(text) else text
