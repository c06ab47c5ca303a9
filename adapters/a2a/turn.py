"""One turn of a task, pieced together from snapshots and events that may overlap or belong to an earlier turn."""

from collections.abc import Callable
from dataclasses import replace

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.types import Artifact, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.runtime.jsontext import Json

PAUSES = ("input-required", "auth-required")

_MOST_TASKS = 256
_MOST_BYTES = 32 << 20


class Memory:
    """How the latest tasks last settled, for agents that go on under the same id."""

    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}
        self._sizes: dict[str, int] = {}
        self._total = 0

    def keep(self, task: Task) -> None:
        self._tasks.pop(task.id, None)
        self._tasks[task.id] = task
        size = sum(decode.size(chunk) for each in task.artifacts.values() for chunk in each.chunks)
        self._total += size - self._sizes.get(task.id, 0)
        self._sizes[task.id] = size
        while len(self._tasks) > _MOST_TASKS or self._total > _MOST_BYTES:
            oldest = next(iter(self._tasks))
            del self._tasks[oldest]
            self._total -= self._sizes.pop(oldest)

    def recall(self, task_id: str) -> Task | None:
        return self._tasks.get(task_id)


class Turn:
    def __init__(
        self,
        task: Task,
        answering: str = "",
        opening: str = "",
        memory: Memory | None = None,
        *,
        name_pause: Callable[[Task], str],
    ) -> None:
        """`opening` is the id of the message that starts a new request, and `answering` the pause just answered."""
        self.task, self.answering = task, answering
        self._opening, self._memory = opening, memory
        self.stored_cursor = task.cursor
        self._name_pause = name_pause
        self._seen: set[int] = set()
        self._earlier: dict[str, Artifact] = {}  # what the task held before this request
        self._stale = ""  # the `pause` of the end that an earlier request came to
        if memory and task.cursor and (paused := memory.recall(task.id)) and paused.cursor == task.cursor:
            task.artifacts = {key: replace(each, chunks=[*each.chunks]) for key, each in paused.artifacts.items()}

    @property
    def is_news(self) -> bool:
        """False while the agent still reports the pause that was answered, or the end of an earlier request."""
        task = self.task
        if task.state in PAUSES and task.pause == self.answering:
            return False
        return not (task.settled and task.pause == self._stale)

    def accept(self) -> None:
        """From now on a repeated state is meant."""
        self.answering = self._stale = ""

    def forget_status(self) -> None:
        """Takes back the latest status, so that the task is working and has said nothing."""
        task = self.task
        if task.message:
            task.history.pop(task.message.id, None)
        task.state = "working"
        task.message = None
        task.pause_id = ""

    def cut(self) -> None:
        self.task.gaps.update(self.task.artifacts)

    def has_seen(self, event_id: str, result: Json) -> bool:
        return hash((event_id, repr(result))) in self._seen

    def take(self, event_id: str, result: Json) -> None:
        task, first = self.task, not self.task.id
        try:
            decode.apply(task, result)
            self.name_pause()
            if self._opening and self._memory and decode.unwrap(result)[0] == "task":
                self._leave_out_earlier(self._memory.recall(task.id), first=first)
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise Refused("its answer is not valid A2A") from error
        if event_id:
            task.cursor = event_id
            self._seen.add(hash((event_id, repr(result))))
        if not task.settled:
            self._stale = ""

    def take_history(self, snapshot: Json) -> None:
        """Adds a snapshot's messages alone. Its artifacts may overlap with chunks that a stream has yet to bring."""
        whole = Turn(Task(), name_pause=self._name_pause)
        whole.take("", snapshot)
        ids = list(whole.task.history)
        start = ids.index(self._opening) if self._opening in ids else 0
        for message_id in ids[start:]:
            self.task.history.setdefault(message_id, whole.task.history[message_id])

    def name_pause(self) -> None:
        self.task.pause_id = self._name_pause(self.task)

    def close(self) -> None:
        task = self.task
        if self._memory and task.id:
            self._memory.keep(
                Task(
                    task.id,
                    message=task.message,
                    stamp=task.stamp,
                    artifacts=self._earlier | task.artifacts,
                    cursor=task.cursor,
                )
            )

    def _leave_out_earlier(self, before: Task | None, *, first: bool) -> None:
        """A snapshot of a task that is reused across a conversation also holds the answers already given."""
        task, ids = self.task, list(self.task.history)
        if not (before or self._earlier or ids[1:]):
            return
        start = ids.index(self._opening) if self._opening in ids else 0
        reused = any(task.history[each].role == "user" for each in ids[:start])
        if before and not self._earlier:
            self._earlier = before.artifacts
        if first and before and task.settled and task.pause == before.pause != "@":
            self._stale = task.pause
        if first and reused and not task.settled:
            self._earlier = {key: replace(each, chunks=[*each.chunks]) for key, each in task.artifacts.items()}
        if reused:
            task.history = {each: task.history[each] for each in ids[start:]}
        old = self._earlier.keys() & task.artifacts.keys()
        fresh = {k: each for k, each in task.artifacts.items() if k not in old or each.parts != self._earlier[k].parts}
        # With nothing new at the end, the agent has given the same answer again.
        if fresh or self._stale or not task.settled:
            task.artifacts = fresh
        elif task.message and len(old) > 1:
            task.artifacts = {}
        elif old:
            newest_id, newest = task.artifacts.popitem()
            task.artifacts = {newest_id: newest}
