"""Looks among an agent's tasks for a request whose response was lost."""

import asyncio
import math
from dataclasses import dataclass
from datetime import UTC, datetime

from threadesk.adapters.a2a.types import Message
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json

_PAGE_SIZE = 100
_HISTORY_LENGTH = 100
_MOST_PAGES = 100
_CLOCK_MARGIN_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Trace:
    """What an agent's records say of a message. With neither field set, they cannot tell."""

    task_id: str = ""  # of the task that has it
    is_absent: bool = False  # they would show the message, and do not


@dataclass(frozen=True, slots=True)
class _ListedTask:
    id: str
    changed: float  # infinite if the agent does not say
    requests: list[Message]

    def may_hold(self, message: Message) -> bool:
        """Whether it could be the message's task all the same: some agents keep no requests, or give them new ids."""
        text = message.parts[0].text if message.parts else ""
        return not self.requests or any((text or "") in each.text for each in self.requests)


class TaskSearch:
    """Reads one agent's list of tasks. A crash leaves many runs in doubt at once, so they share each reading."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._one_at_a_time = asyncio.Lock()
        self._next_reading: asyncio.Task[list[_ListedTask]] | None = None
        self._wanted_back_to = math.inf

    async def find(self, message: Message, sent_after: float) -> Trace:
        """The message is absent only if the list reaches back before it: a restarted agent may have forgotten all."""
        tasks = await self._read(sent_after - _CLOCK_MARGIN_SECONDS)
        for task in tasks:
            if any(each.id == message.id for each in task.requests):
                return Trace(task.id)
        remembers = any(task.changed < sent_after for task in tasks)
        has_candidate = any(task.changed >= sent_after and task.may_hold(message) for task in tasks)
        return Trace(is_absent=remembers and not has_candidate)

    async def _read(self, back_to: float) -> list[_ListedTask]:
        self._wanted_back_to = min(self._wanted_back_to, back_to)
        if self._next_reading is None:
            self._next_reading = asyncio.create_task(self._read_in_turn())
        return await asyncio.shield(self._next_reading)

    async def _read_in_turn(self) -> list[_ListedTask]:
        async with self._one_at_a_time:
            back_to = self._wanted_back_to
            self._wanted_back_to = math.inf
            self._next_reading = None  # whoever asks from now on needs a later reading
            tasks = await self._read_pages(back_to)
            if len(tasks) > _PAGE_SIZE:  # a task that changed meanwhile has moved to a page that was already read
                tasks += await self._read_pages(tasks[0].changed)
            return tasks

    async def _read_pages(self, back_to: float) -> list[_ListedTask]:
        """A2A lists the most recently changed task first."""
        params: Json = {"pageSize": _PAGE_SIZE, "historyLength": _HISTORY_LENGTH}
        tasks: list[_ListedTask] = []
        for _ in range(_MOST_PAGES):
            page = await self._link.ask(Call("ListTasks", params))
            tasks += [await self._decode(task) for task in page.get("tasks") or ()]
            if not page.get("nextPageToken") or (tasks and tasks[-1].changed < back_to):
                return tasks
            params["pageToken"] = page["nextPageToken"]
        raise ValueError("the list does not end")

    async def _decode(self, task: Json) -> _ListedTask:
        history = task.get("history") or []
        if len(history) >= _HISTORY_LENGTH:  # the list has cut off its beginning
            history = (await self._link.ask(Call("GetTask", {"id": task["id"]}))).get("history") or []
        requests = [each for each in map(decode.message, history) if each.role == "user"]
        return _ListedTask(str(task["id"]), _changed_at(task), requests)


def _changed_at(task: Json) -> float:
    stamp = task["status"].get("timestamp")
    if not stamp:
        return math.inf
    moment = datetime.fromisoformat(stamp)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
