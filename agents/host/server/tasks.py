"""What a caller can do with its tasks, in the JSON of A2A 1.0."""

import asyncio
import json
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from a2a.utils import errors

from threadesk.adapters.a2a.dialects.structured import URI, marked
from threadesk.adapters.a2a.types import WITHDRAWN, Message, State
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import bounds, wire
from threadesk.agents.host.runtime import interrupts, pauses
from threadesk.agents.host.store.spending import allowance_problem
from threadesk.agents.host.store.tasks import TaskRow, TaskStore

QUIET = 15  # seconds after which a stream yields, news or not


def _update(task: TaskRow, state: str, message: Json | None) -> Json:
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


@dataclass
class Tasks:
    store: TaskStore
    jobs: Jobs

    async def own(self, caller: str, task_id: str) -> TaskRow:
        task = await self.store.find(task_id)
        if task is None or task.caller != caller:
            raise errors.TaskNotFoundError
        return task

    async def take(self, caller: str, params: Json) -> tuple[TaskRow, float | None]:
        """Stores the message, unless it came before. Returns its task, and until when the caller will wait."""
        try:
            message = decode.message(params["message"])
        except ValueError as error:
            raise errors.InvalidParamsError(str(error)) from None
        if problem := allowance_problem(message.mark):
            raise errors.InvalidParamsError(problem)
        stated = bounds.stated(params.get("metadata"), message.metadata)
        deadline = asyncio.get_running_loop().time() + stated[bounds.SECONDS] if bounds.SECONDS in stated else None
        if turns := stated.get(bounds.TURNS):  # stored with the message, so that it outlives a restart
            message = replace(message, metadata=message.metadata | {bounds.TURNS: turns})
        while not (task := await self.store.received(caller, message.id)):
            if not message.task_id:
                state: State = "canceled" if message.mark.get("kind") == WITHDRAWN else "working"
                task = await self.store.open(caller, message, state)
                break
            # An answer that loses a race is not stored, and is judged again against what won.
            await self._answer(await self.own(caller, message.task_id), message)
        if task.state == "working":
            await self.jobs.start(task.id)
        return task, deadline

    async def _answer(self, task: TaskRow, message: Message) -> None:
        if message.context_id not in (None, task.context_id):
            raise errors.InvalidParamsError("The contextId is not that of the task.")
        asked = await self.store.message(task, task.said)
        if task.state == "input-required" and interrupts.named_in(asked):
            if problem := interrupts.problem(asked, message):
                raise errors.InvalidParamsError(problem)
            await self.store.answer(task, message, asked.id, None)
            return
        if task.state != "input-required" or not (wanted := marked(asked, "input_schema")):
            raise errors.UnsupportedOperationError(f"The task is not waiting for an answer: it is {task.state}.")
        request_id = wanted.metadata[URI]["id"]
        if pauses.named_request(message) not in (None, request_id):
            raise errors.InvalidParamsError("The answer names a request that is not the open one.")
        problems = pauses.problems(wanted, message)
        again = pauses.with_complaint(asked, task.derive("complaint", message.id), problems) if problems else None
        await self.store.answer(task, message, request_id, again)

    async def cancel(self, caller: str, task_id: str) -> TaskRow:
        await self.store.cancel(await self.own(caller, task_id))
        task = await self.store.get(task_id)
        if task.state != "canceled":
            raise errors.TaskNotCancelableError(f"The task has ended: it is {task.state}.")
        await self.jobs.start(task.id)
        return task

    async def changes(self, task: TaskRow, deadline: float | None) -> AsyncGenerator[TaskRow]:
        """The task after each change, until it next pauses or ends, or the caller will wait no longer."""
        first, now = task, asyncio.get_running_loop().time
        with self.store.db.watch(task.id) as changed:
            while task.state == "working" or (task == first and not task.ended):
                changed.clear()
                seen, task = task, await self.store.get(task.id)
                if task != seen:
                    yield task
                    if task.state != "working":
                        return
                try:
                    async with asyncio.timeout_at(min(now() + QUIET, deadline or float("inf"))):
                        await changed.wait()
                except TimeoutError:
                    if deadline and now() >= deadline - 0.01:  # the loop's timers are coarser than its clock
                        return
                    if task.state == "working":
                        yield task

    async def events(self, seen: TaskRow, deadline: float | None = None) -> AsyncGenerator[list[Json]]:
        """All that happens after `seen`, however slowly it is read. What happened together comes together."""
        async for task in self.changes(seen, deadline):
            said = await self.store.said(task, seen.said + 1, task.said) if task.said > seen.said else {}
            closing = None if task.state == "working" else said.pop(task.status or 0, None)
            events = [_update(task, "working", each) for each in said.values() if each["role"] == "ROLE_AGENT"]
            if task.artifact and (task.state == "completed" or task.artifact != seen.artifact):
                events.append(_artifact_update(task, task.artifact, seen.artifact))
            yield events if task.state == "working" else [*events, _update(task, task.state, closing)]
            seen = task
        if seen.state == "working":  # the deadline has passed
            yield [_update(seen, "working", None)]
