"""A2A's methods, over the store. The SDK's own handler keeps runs in memory, and repeats them on a repeated message."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import replace
from typing import NoReturn

from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers.request_handler import RequestHandler, validate_request_params
from a2a.types import a2a_pb2 as pb
from a2a.utils import errors
from a2a.utils.task import apply_history_length, validate_history_length
from google.protobuf.json_format import MessageToDict

from threadesk.adapters.a2a import decode
from threadesk.adapters.a2a.dialects.structured import URI, marked
from threadesk.adapters.a2a.types import WITHDRAWN, Json, Message, State
from threadesk.adapters.jobs import Jobs
from threadesk.agents.host import bounds, pauses, wire
from threadesk.agents.host.ledger import allowance_problem
from threadesk.agents.host.listing import list_tasks
from threadesk.agents.host.store import Record, Store


def _bounds(params: pb.SendMessageRequest) -> Json:
    given = (params.metadata, params.message.metadata)
    return bounds.stated(*({name: each[name] for name in bounds.NAMES if name in each} for each in given))


def _deadline(params: pb.SendMessageRequest) -> float | None:
    seconds = _bounds(params).get(bounds.SECONDS)
    return asyncio.get_running_loop().time() + seconds if seconds else None


class Handler(RequestHandler):
    def __init__(self, store: Store, jobs: Jobs) -> None:
        self._store, self._jobs = store, jobs

    @validate_request_params
    async def on_message_send(self, params: pb.SendMessageRequest, context: ServerCallContext) -> pb.Task | pb.Message:
        deadline, task = _deadline(params), await self._take(params, context)
        if task.state == "working" and not params.configuration.return_immediately:
            async for changed in self._changes(task, deadline):
                task = changed
        snapshot = await self._store.snapshot(task)
        if task.state == "completed" and task.status and not params.message.task_id:  # an outcome `as_message`
            return snapshot.status.message
        return apply_history_length(snapshot, params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: pb.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        deadline, task = _deadline(params), await self._take(params, context)
        yield apply_history_length(await self._store.snapshot(task), params.configuration)
        if task.state == "working":
            async for event in self._events(task, deadline):
                yield event

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: pb.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        task = await self._own(params.id, context)
        if task.ended:
            raise errors.UnsupportedOperationError(f"The task has ended: it is {task.state}.")
        yield await self._store.snapshot(task)
        if task.state == "input-required" and context.state.get("method") == "tasks/resubscribe":
            return  # a 0.3 stream never outlasts a pause
        async for event in self._events(task):
            yield event

    @validate_request_params
    async def on_get_task(self, params: pb.GetTaskRequest, context: ServerCallContext) -> pb.Task:
        validate_history_length(params)
        return apply_history_length(await self._store.snapshot(await self._own(params.id, context)), params)

    @validate_request_params
    async def on_cancel_task(self, params: pb.CancelTaskRequest, context: ServerCallContext) -> pb.Task:
        await self._store.cancel(await self._own(params.id, context))
        task = await self._store.get(params.id)
        if task.state != "canceled":
            raise errors.TaskNotCancelableError(f"The task has ended: it is {task.state}.")
        await self._jobs.start(task.id)
        return await self._store.snapshot(task)

    @validate_request_params
    async def on_list_tasks(self, params: pb.ListTasksRequest, context: ServerCallContext) -> pb.ListTasksResponse:
        return await list_tasks(self._store, context.user.user_name, params)

    async def on_get_extended_agent_card(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError("This agent has no extended card.")

    async def _no_push(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = on_get_task_push_notification_config = _no_push
    on_list_task_push_notification_configs = on_delete_task_push_notification_config = _no_push

    async def _own(self, task_id: str, context: ServerCallContext) -> Record:
        task = await self._store.find(task_id)
        if task is None or task.caller != context.user.user_name:
            raise errors.TaskNotFoundError
        return task

    async def _take(self, params: pb.SendMessageRequest, context: ServerCallContext) -> Record:
        """Stores the message, unless it came before, and returns its task."""
        validate_history_length(params.configuration)
        try:
            caller, message = context.user.user_name, decode.message(MessageToDict(params.message))
        except ValueError as error:
            raise errors.InvalidParamsError(str(error)) from None
        if problem := allowance_problem(message.mark):
            raise errors.InvalidParamsError(problem)
        if turns := _bounds(params).get(bounds.TURNS):  # stored with the message, so that it outlives a restart
            message = replace(message, metadata=message.metadata | {bounds.TURNS: turns})
        while not (task := await self._store.received(caller, message.id)):
            if not message.task_id:
                state: State = "canceled" if message.mark.get("kind") == WITHDRAWN else "working"
                task = await self._store.open(caller, message, state)
                break
            # An answer that loses a race is not stored, and is judged again against what won.
            await self._answer(await self._own(message.task_id, context), message)
        if task.state == "working":
            await self._jobs.start(task.id)
        return task

    async def _answer(self, task: Record, message: Message) -> None:
        if message.context_id not in (None, task.context_id):
            raise errors.InvalidParamsError("The contextId is not that of the task.")
        asked = await self._store.message(task, task.said)
        if task.state != "input-required" or not (wanted := marked(asked, "input_schema")):
            raise errors.UnsupportedOperationError(f"The task is not waiting for an answer: it is {task.state}.")
        request_id = wanted.metadata[URI]["id"]
        if pauses.named_request(message) not in (None, request_id):
            raise errors.InvalidParamsError("The answer names a request that is not the open one.")
        problems = pauses.problems(wanted, message)
        again = pauses.with_complaint(asked, task.derive("complaint", message.id), problems) if problems else None
        await self._store.answer(task, message, request_id, again)

    async def _changes(self, task: Record, deadline: float | None) -> AsyncGenerator[Record]:
        """The task after each change, until it next pauses or ends, or the caller will wait no longer."""
        first = task
        with self._store.db.watch(task.id) as changed:
            while task.state == "working" or (task == first and not task.ended):
                changed.clear()
                seen, task = task, await self._store.get(task.id)
                if task != seen:
                    yield task
                    continue
                try:
                    async with asyncio.timeout_at(deadline):
                        await changed.wait()
                except TimeoutError:
                    return

    async def _events(self, seen: Record, deadline: float | None = None) -> AsyncGenerator[Event]:
        """All that happens after `seen`, however slowly it is read."""
        ids: Json = {"task_id": seen.id, "context_id": seen.context_id}
        async for task in self._changes(seen, deadline):
            bodies = await self._store.bodies(task, seen.said + 1, task.said)
            said = {number: pb.Message.FromString(body) for number, body in bodies.items()}
            closing = None if task.state == "working" else said.pop(task.status or 0, None)
            for message in said.values():
                if message.role == pb.ROLE_AGENT:
                    yield pb.TaskStatusUpdateEvent(**ids, status=wire.status("working", task.updated, message))
            if task.artifact:
                yield pb.TaskArtifactUpdateEvent(**ids, artifact=pb.Artifact.FromString(task.artifact), last_chunk=True)
            if task.state != "working":
                yield pb.TaskStatusUpdateEvent(**ids, status=wire.status(task.state, task.updated, closing))
            seen = task
        if seen.state == "working":  # the deadline has passed
            yield pb.TaskStatusUpdateEvent(**ids, status=wire.status("working", seen.updated, None))
