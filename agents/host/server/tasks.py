"""What a caller can do with its tasks, in the JSON of A2A 1.0."""

import asyncio
from dataclasses import dataclass, replace

from a2a.utils import errors

from threadesk.adapters.a2a.dialects.structured import URI, find_marked_part
from threadesk.adapters.a2a.types import WITHDRAWN, Message, State
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.identity import identity_problem
from threadesk.adapters.jobs.local import Jobs
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import bounds
from threadesk.agents.host.budget import allowance_problem
from threadesk.agents.host.runtime import interrupts, pauses
from threadesk.agents.host.store.tasks import TaskRow, TaskStore


def _read_message(params: Json) -> Message:
    try:
        message = decode.message(params["message"])
    except ValueError as error:
        raise errors.InvalidParamsError(str(error)) from None
    problem = allowance_problem(message.mark) or identity_problem(message)
    if problem:
        raise errors.InvalidParamsError(problem)
    return message


def _not_waiting(task: TaskRow) -> errors.UnsupportedOperationError:
    return errors.UnsupportedOperationError(f"The task is not waiting for an answer: it is {task.state}.")


@dataclass
class Tasks:
    """Opens, answers and cancels tasks for their callers, and starts the job that acts on each change."""

    store: TaskStore
    jobs: Jobs

    async def get(self, caller: str, task_id: str) -> TaskRow:
        """One of the caller's own tasks. Another caller's is not found."""
        task = await self.store.find(task_id)
        if task is None or task.caller != caller:
            raise errors.TaskNotFoundError
        return task

    async def receive(self, caller: str, params: Json) -> tuple[TaskRow, float | None]:
        """Stores the message, unless it came before. Returns its task, and until when the caller will wait."""
        message = _read_message(params)
        stated = bounds.stated(params.get("metadata"), message.metadata)
        deadline = None
        if bounds.SECONDS in stated:
            deadline = asyncio.get_running_loop().time() + stated[bounds.SECONDS]
        if bounds.TURNS in stated:  # stored with the message, so that it outlives a restart
            message = replace(message, metadata=message.metadata | {bounds.TURNS: stated[bounds.TURNS]})
        if not message.task_id:
            state: State = "canceled" if message.mark.get("kind") == WITHDRAWN else "working"
            return await self.store.open(caller, message, state, self.jobs.start_after), deadline
        task = await self._answer_once(caller, message.task_id, message)
        if task.state == "working":
            await self.jobs.start(task.id)
        return task, deadline

    async def cancel(self, caller: str, task_id: str) -> TaskRow:
        await self.store.cancel(await self.get(caller, task_id))
        task = await self.store.get(task_id)
        if task.state != "canceled":
            raise errors.TaskNotCancelableError(f"The task has ended: it is {task.state}.")
        await self.jobs.start(task.id)  # which cancels its children
        return task

    async def _answer_once(self, caller: str, task_id: str, message: Message) -> TaskRow:
        while True:
            task = await self.store.find_by_message(caller, message.id)
            if task:
                return task
            # An answer that loses a race is not stored, and is judged again against what won.
            await self._answer(await self.get(caller, task_id), message)

    async def _answer(self, task: TaskRow, answer: Message) -> None:
        if answer.context_id not in (None, task.context_id):
            raise errors.InvalidParamsError("The contextId is not that of the task.")
        if task.state != "input-required":
            raise _not_waiting(task)
        request = await self.store.message(task, task.message_count)
        if interrupts.named_in(request):
            await self._answer_interrupts(task, request, answer)
        else:
            await self._answer_structured(task, request, answer)

    async def _answer_interrupts(self, task: TaskRow, request: Message, answer: Message) -> None:
        problem = interrupts.problem(request, answer)
        if problem:
            raise errors.InvalidParamsError(problem)
        await self.store.resume(task, answer, request.id)

    async def _answer_structured(self, task: TaskRow, request: Message, answer: Message) -> None:
        schema_part = find_marked_part(request, "input_schema")
        if not schema_part:
            raise _not_waiting(task)
        request_id = schema_part.metadata[URI]["id"]
        if pauses.named_request(answer) not in (None, request_id):
            raise errors.InvalidParamsError("The answer names a request that is not the open one.")
        problems = pauses.problems(schema_part, answer)
        if problems:
            repeated = pauses.with_errors(request, task.derive("complaint", answer.id), problems)
            await self.store.ask_again(task, answer, repeated)
        else:
            await self.store.resume(task, answer, request_id)
