"""Looks among an agent's tasks for a request whose response was lost."""

import math
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from datetime import UTC, datetime

from threadesk.adapters.a2a.types import Message
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json

_HISTORY_LENGTH = 100
_MOST_PAGES = 200
_CLOCK_MARGIN_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Trace:
    """What an agent's records say of a message. With neither field set, they cannot tell."""

    task_id: str = ""  # of the task that has it
    is_absent: bool = False  # they would show the message, and do not


async def search_tasks(link: Link, message: Message, sent_after: float) -> Trace:
    """Reads the list back to before the message was sent.

    The message is absent only if the list reaches back that far: an agent that restarted may have forgotten it all.
    """
    remembers = False
    has_candidate = False
    async with aclosing(_pages(link, message.context_id)) as pages:
        async for tasks in pages:
            oldest = math.inf
            for task in tasks:
                changed = _changed_at(task)
                oldest = min(oldest, changed)
                requests = await _requests_in(link, task)
                if any(each.id == message.id for each in requests):
                    return Trace(str(task["id"]))
                if changed < sent_after:
                    remembers = True
                elif _may_hold(requests, message):
                    has_candidate = True
            if oldest < sent_after - _CLOCK_MARGIN_SECONDS:
                break
    return Trace(is_absent=remembers and not has_candidate)


async def _pages(link: Link, context_id: str | None) -> AsyncGenerator[list[Json]]:
    """The agent's tasks. A2A puts the most recently changed first."""
    params: Json = {"pageSize": 50, "historyLength": _HISTORY_LENGTH}
    if context_id:
        params["contextId"] = context_id
    for _ in range(_MOST_PAGES):
        page = await link.ask(Call("ListTasks", params))
        yield page.get("tasks") or []
        if not page.get("nextPageToken"):
            return
        params["pageToken"] = page["nextPageToken"]
    raise ValueError("the list does not end")


async def _requests_in(link: Link, task: Json) -> list[Message]:
    history = task.get("history") or []
    if len(history) >= _HISTORY_LENGTH:  # the list has cut off its beginning
        history = (await link.ask(Call("GetTask", {"id": task["id"]}))).get("history") or []
    return [each for each in map(decode.message, history) if each.role == "user"]


def _may_hold(requests: list[Message], message: Message) -> bool:
    """Whether a task could be the message's all the same: some agents keep no requests, or give them new ids."""
    text = message.parts[0].text if message.parts else ""
    return not requests or any((text or "") in each.text for each in requests)


def _changed_at(task: Json) -> float:
    stamp = task["status"].get("timestamp")
    if not stamp:
        return math.inf
    moment = datetime.fromisoformat(stamp)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
