"""Picks out what an agent says while it works."""

from dataclasses import replace

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.types import Message, Task


def _is_progress(said: Message, task: Task) -> bool:
    """The message of a working status is progress, unless it is a piece of the answer."""
    return said is task.message and not task.settled and said.id not in task.pieces


class Unseen:
    """Picks the verdicts, the notes and the latest progress out of one task as it grows, each once."""

    def __init__(self) -> None:
        self._walked: set[str] = set()
        self._given: set[str] = set()

    def of(self, task: Task) -> list[Message]:
        added = reading.added(task, self._walked)
        if task.message and all(said is not task.message for said in added):
            added.insert(0, task.message)  # it may have been in the history before it became the status
        fresh = [
            said
            for said in added
            if said.id not in self._given and said.role == "agent" and (said.mark or _is_progress(said, task))
        ]
        self._given.update(said.id for said in fresh)
        cleaned = [replace(said, parts=reading.for_people(said.parts)) for said in fresh]
        return [said for said in cleaned if said.text or said.mark]
