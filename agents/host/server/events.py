"""Follows a stored task, and turns its changes into the stream events of A2A 1.0."""

import asyncio
import json
import math
from collections.abc import AsyncGenerator

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import wire
from threadesk.agents.host.store.tasks import TaskRow, TaskStore

KEEP_ALIVE_SECONDS = 15  # after which a working task is yielded even though it has not changed
_TIMER_SLACK = 0.01  # seconds; the loop's timers are coarser than its clock


async def changes(store: TaskStore, task: TaskRow, deadline: float | None) -> AsyncGenerator[TaskRow]:
    """Yields the task after each change, until it next pauses or ends, or the loop's clock reaches the deadline."""
    async for changed, _ in _changes_with_messages(store, task, deadline):
        yield changed


async def _changes_with_messages(
    store: TaskStore, task: TaskRow, deadline: float | None
) -> AsyncGenerator[tuple[TaskRow, dict[int, Json]]]:
    if task.ended:
        return
    now = asyncio.get_running_loop().time
    last_moment = deadline or math.inf
    with store.db.watch(task.id) as changed:
        while True:
            changed.clear()
            current, messages = await store.since(task)
            if current != task:
                task = current
                yield task, messages
                if task.state != "working":
                    return
            try:
                async with asyncio.timeout_at(min(now() + KEEP_ALIVE_SECONDS, last_moment)):
                    await changed.wait()
            except TimeoutError:
                if now() >= last_moment - _TIMER_SLACK:
                    return
                if task.state == "working":
                    yield task, {}


async def event_batches(store: TaskStore, seen: TaskRow, deadline: float | None = None) -> AsyncGenerator[list[Json]]:
    """Yields all that happens after `seen`, however slowly it is read. What happened together comes together."""
    async for task, messages in _changes_with_messages(store, seen, deadline):
        yield _events_between(seen, task, messages)
        seen = task
    if seen.state == "working":  # the deadline has passed
        yield [_status_update(seen, "working", None)]


def _events_between(seen: TaskRow, task: TaskRow, messages: dict[int, Json]) -> list[Json]:
    """The agent's new messages, then its artifact, then the pause or the end."""
    has_stopped = task.state != "working"
    closing_message = None
    if has_stopped and task.status_number:
        closing_message = messages.pop(task.status_number, None)

    from_agent = [message for message in messages.values() if message["role"] == "ROLE_AGENT"]
    events = [_status_update(task, "working", message) for message in from_agent]
    if task.artifact and (task.state == "completed" or task.artifact != seen.artifact):
        events.append(_artifact_update(task, task.artifact, seen.artifact))
    if has_stopped:
        events.append(_status_update(task, task.state, closing_message))
    return events


def _status_update(task: TaskRow, state: str, message: Json | None) -> Json:
    status = wire.status(state, task.updated, message)
    return {"statusUpdate": {"taskId": task.id, "contextId": task.context_id, "status": status}}


def _sole_text(artifact: Json) -> str:
    parts = artifact["parts"]
    return str(parts[0].get("text", "")) if len(parts) == 1 else ""


def _artifact_update(task: TaskRow, stored: bytes, sent: bytes | None) -> Json:
    """Only the new text when the artifact has grown since it was sent, and otherwise all of it."""
    artifact = json.loads(stored)
    update = {"taskId": task.id, "contextId": task.context_id, "artifact": artifact}
    text = _sole_text(artifact)
    known = _sole_text(json.loads(sent)) if sent else ""
    if known and text.startswith(known):
        artifact["parts"] = [{"text": text.removeprefix(known)}]
        update["append"] = True
    if task.state == "completed":
        update["lastChunk"] = True
    return {"artifactUpdate": update}
