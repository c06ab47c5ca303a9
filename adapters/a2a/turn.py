"""One turn of a task, pieced together from snapshots and events that may overlap or belong to an earlier turn."""

from collections.abc import Callable
from dataclasses import replace

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.types import UNNAMED_PAUSE, Artifact, Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.http import LOST_EVENT
from threadesk.adapters.runtime.jsontext import Json

PAUSES = ("input-required", "auth-required")

_SOMEWHERE = "anywhere in the answer"  # in `Task.gaps`, for a hole in no known artifact
_MOST_TASKS = 256
_MOST_BYTES = 32 << 20


def _copy_of(artifacts: dict[str, Artifact]) -> dict[str, Artifact]:
    """A copy that later chunks do not change."""
    return {key: replace(artifact, chunks=list(artifact.chunks)) for key, artifact in artifacts.items()}


class RecentTasks:
    """How the latest tasks last settled, for agents that go on under the same id."""

    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}
        self._sizes: dict[str, int] = {}
        self._total = 0

    def keep(self, task: Task) -> None:
        """Remembers a task, and forgets the oldest ones when there is no room."""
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
    """Applies an agent's results to a task, and leaves out what belongs to earlier turns.

    `opening` is the id of the message that starts a new request, and `answering` the pause just answered.
    """

    def __init__(
        self,
        task: Task,
        answering: str = "",
        opening: str = "",
        recent_tasks: RecentTasks | None = None,
        *,
        name_pause: Callable[[Task], str],
    ) -> None:
        self.task = task
        self.answering = answering
        self.stored_cursor = task.cursor
        self.has_lost_event = False
        self._has_worked = False  # since the answer
        self._opening = opening
        self._recent_tasks = recent_tasks
        self._name_pause = name_pause
        self._seen: set[int] = set()
        self._earlier_artifacts: dict[str, Artifact] = {}  # what the task held before this request
        self._stale_end = ""  # the `pause` of the end that an earlier request came to
        if recent_tasks and task.cursor:
            paused = recent_tasks.recall(task.id)
            if paused and paused.cursor == task.cursor:
                task.artifacts = _copy_of(paused.artifacts)

    @property
    def is_current(self) -> bool:
        """Whether the task's state is this turn's, and not the answered pause or an earlier request's end."""
        task = self.task
        if task.state in PAUSES and task.is_at(self.answering):
            return self._has_worked and not task.stamp  # with no time, only the work between tells a repeat
        return not (task.settled and task.pause == self._stale_end)

    def accept_same_end(self) -> None:
        """From now on, takes an end like the earlier request's for a new one, unless its time shows it to be old."""
        if not self.task.stamp:
            self._stale_end = ""

    def probe(self, task_id: str, answering: str) -> "Turn":
        """A turn that reads a snapshot of the task and leaves this one untouched."""
        probe = Turn(Task(task_id, self.task.context_id), answering, name_pause=self._name_pause)
        probe._stale_end = self._stale_end
        return probe

    def mend(self, stored: Task) -> None:
        """Makes up for a lost event from the stored task. If that does not hold the whole answer, notes a gap."""
        task = self.task
        self.has_lost_event = False
        is_in_messages = bool(task.draft.passages) and not task.draft.superseded
        holds_all = stored.settled and stored.artifacts and task.artifacts.keys() <= stored.artifacts.keys()
        if is_in_messages or not holds_all:
            task.gaps.add(_SOMEWHERE)
            return
        task.artifacts = stored.artifacts
        task.gaps.clear()
        self._drop_earlier_artifacts()

    def forget_status(self) -> None:
        """Takes back the latest status, so that the task is working and has said nothing."""
        task = self.task
        if task.message:
            task.history.pop(task.message.id, None)
        task.state = "working"
        task.message = None
        task.pause_id = ""

    def note_gap(self) -> None:
        """Notes that a stream broke off, so that any artifact may lack a chunk."""
        self.task.gaps.update(self.task.artifacts)

    def has_seen(self, event_id: str, result: Json) -> bool:
        return hash((event_id, repr(result))) in self._seen

    def apply(self, event_id: str, result: Json) -> None:
        """Updates the task with one result. `event_id` is empty unless a stream numbered it."""
        task = self.task
        if result is LOST_EVENT:
            self.has_lost_event = True
            return
        is_first = not task.id
        try:
            decode.apply(task, result)
            self.name_pause()
            if self._opening and self._recent_tasks and decode.unwrap(result)[0] == "task":
                self._leave_out_earlier(self._recent_tasks.recall(task.id), is_first=is_first)
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise Refused("its answer is not valid A2A") from error
        if event_id:
            task.cursor = event_id
            self._seen.add(hash((event_id, repr(result))))
        if not task.settled:
            self._stale_end = ""
            if self.answering and "status" in decode.unwrap(result)[1]:
                self._has_worked = True

    def add_history(self, snapshot: Json) -> None:
        """Adds a snapshot's messages alone. Its artifacts may overlap with chunks that a stream has yet to bring."""
        whole = Turn(Task(), name_pause=self._name_pause)
        whole.apply("", snapshot)
        ids = list(whole.task.history)
        start = ids.index(self._opening) if self._opening in ids else 0
        for message_id in ids[start:]:
            self.task.history.setdefault(message_id, whole.task.history[message_id])

    def name_pause(self) -> None:
        self.task.pause_id = self._name_pause(self.task)

    def close(self) -> None:
        """Remembers how the task settled, so that its next turn can be told from this one."""
        task = self.task
        if not (self._recent_tasks and task.id):
            return
        artifacts = self._earlier_artifacts | task.artifacts
        settled = Task(task.id, message=task.message, stamp=task.stamp, artifacts=artifacts, cursor=task.cursor)
        self._recent_tasks.keep(settled)

    def _leave_out_earlier(self, before: Task | None, *, is_first: bool) -> None:
        """Removes the answers already given from the snapshot of a task that is reused across a conversation."""
        task = self.task
        if not (before or self._earlier_artifacts or len(task.history) > 1):
            return
        is_reused = self._drop_earlier_messages()
        if before and not self._earlier_artifacts:
            self._earlier_artifacts = before.artifacts
        if is_first and task.settled:
            if before and task.pause == before.pause and task.pause != UNNAMED_PAUSE:
                self._stale_end = task.pause
        elif is_first and is_reused:
            self._earlier_artifacts = _copy_of(task.artifacts)
        self._drop_earlier_artifacts()

    def _drop_earlier_messages(self) -> bool:
        """Starts the history at this request, if an earlier request precedes it. Returns whether one did."""
        history = self.task.history
        ids = list(history)
        start = ids.index(self._opening) if self._opening in ids else 0
        if not any(history[message_id].role == "user" for message_id in ids[:start]):
            return False
        self.task.history = {message_id: history[message_id] for message_id in ids[start:]}
        return True

    def _drop_earlier_artifacts(self) -> None:
        task = self.task
        earlier = self._earlier_artifacts
        fresh = {
            key: artifact
            for key, artifact in task.artifacts.items()
            if key not in earlier or artifact.parts != earlier[key].parts
        }
        if fresh or self._stale_end or not task.settled:
            task.artifacts = fresh
            return
        # With nothing new at the end, the agent has given the same answer again.
        if task.message and len(task.artifacts) > 1:
            task.artifacts = {}
        elif task.artifacts:
            newest_id, newest = task.artifacts.popitem()
            task.artifacts = {newest_id: newest}
