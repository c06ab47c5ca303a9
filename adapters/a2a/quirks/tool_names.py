"""Finds which tools an agent calls, as its framework reports them. Nothing but their names leaves this module."""

from collections.abc import Iterator
from itertools import takewhile

from threadesk.adapters.a2a.frameworks import PART_TYPE_KEYS
from threadesk.adapters.a2a.types import THREADESK, Message, Part, Task

_PAUSING_PREFIX = "adk_request_"  # of the calls by which ADK asks a person, which become prompts
_LONGEST = 100  # characters of a name or an id


class NewToolCalls:
    """Picks the tool calls out of one working task as it grows, each once."""

    def __init__(self) -> None:
        self._chunks_read: dict[str, int] = {}  # by artifact
        self._picked: set[str] = set()

    def of(self, task: Task, added: list[Message]) -> list[Message]:
        """A message with the mark "tool" for each new call. `added` are the messages that the task has gained."""
        if task.settled:
            return []
        this_turn = list(takewhile(lambda message: message.role == "agent", reversed(added)))
        places = [
            (f"{message.id}:{position}", part)
            for message in reversed(this_turn)
            for position, part in enumerate(message.parts)
        ]
        marked = []
        for place, part in [*places, *self._new_chunks(task)]:
            call = _call_in(part, place)
            if call and call.id not in self._picked:
                self._picked.add(call.id)
                marked.append(call)
        return marked

    def _new_chunks(self, task: Task) -> Iterator[tuple[str, Part]]:
        """Only the newest artifacts are looked at, so that an update costs the same however many came before."""
        grown = takewhile(
            lambda artifact: len(artifact.chunks) != self._chunks_read.get(artifact.id),
            reversed(task.artifacts.values()),
        )
        for artifact in reversed(list(grown)):
            for position in range(self._chunks_read.get(artifact.id, 0), len(artifact.chunks)):
                yield f"{artifact.id}:{position}", artifact.chunks[position]
            self._chunks_read[artifact.id] = len(artifact.chunks)


def _call_in(part: Part, place: str) -> Message | None:
    """`place` tells a call that has no id from the others."""
    if not isinstance(part.data, dict) or all(part.metadata.get(key) != "function_call" for key in PART_TYPE_KEYS):
        return None
    name = part.data.get("name")
    if not isinstance(name, str) or not name.strip() or name.startswith(_PAUSING_PREFIX):
        return None
    call_id = part.data.get("id")
    key = call_id[:_LONGEST] if isinstance(call_id, str) and call_id else place
    return Message(f"tool:{key}", (), "agent", metadata={THREADESK: {"kind": "tool", "name": name[:_LONGEST]}})
