"""Answers the SDK's routes from the stored tasks.

The SDK's own handler keeps runs in memory, and repeats them on a repeated message.

A subscription gives a snapshot, and then each change until the task next pauses or ends. On a paused task, a 1.0 stream
waits for the answer and a 0.3 stream closes. A 0.3 message with no id is accepted, but a repeat of it runs again. A
streamed answer is a series of updates to the `result` artifact, with `append` while one message grows.
"""

from collections.abc import AsyncGenerator
from typing import NoReturn

from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers.request_handler import RequestHandler, validate_request_params
from a2a.types import a2a_pb2 as pb
from a2a.utils import errors
from a2a.utils.task import apply_history_length, validate_history_length
from google.protobuf.json_format import MessageToDict, ParseDict

from threadesk.agents.host.server.events import changes, event_batches
from threadesk.agents.host.server.listing import list_tasks
from threadesk.agents.host.server.tasks import Tasks
from threadesk.agents.host.store.tasks import TaskRow


class Handler(RequestHandler):
    """One method for each of A2A's. They convert to and from protobuf, and leave the rest to `Tasks`."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks

    @validate_request_params
    async def on_message_send(self, params: pb.SendMessageRequest, context: ServerCallContext) -> pb.Task | pb.Message:
        task, deadline = await self._receive(params, context)
        if task.state == "working" and not params.configuration.return_immediately:
            async for changed in changes(self._tasks.store, task, deadline):
                task = changed
        snapshot = await self._snapshot(task)
        ended_as_message = task.state == "completed" and task.status_number is not None
        if ended_as_message and not params.message.task_id:
            return snapshot.status.message
        return apply_history_length(snapshot, params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: pb.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        task, deadline = await self._receive(params, context)
        yield apply_history_length(await self._snapshot(task), params.configuration)
        if task.state == "working":
            async for event in self._events(task, deadline):
                yield event

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: pb.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        task = await self._tasks.get(context.user.user_name, params.id)
        if task.ended:
            raise errors.UnsupportedOperationError(f"The task has ended: it is {task.state}.")
        yield await self._snapshot(task)
        if task.state == "input-required" and context.state.get("method") == "tasks/resubscribe":
            return  # a 0.3 stream never outlasts a pause
        async for event in self._events(task):
            yield event

    @validate_request_params
    async def on_get_task(self, params: pb.GetTaskRequest, context: ServerCallContext) -> pb.Task:
        validate_history_length(params)
        task = await self._tasks.get(context.user.user_name, params.id)
        return apply_history_length(await self._snapshot(task), params)

    @validate_request_params
    async def on_cancel_task(self, params: pb.CancelTaskRequest, context: ServerCallContext) -> pb.Task:
        task = await self._tasks.cancel(context.user.user_name, params.id)
        return await self._snapshot(task)

    @validate_request_params
    async def on_list_tasks(self, params: pb.ListTasksRequest, context: ServerCallContext) -> pb.ListTasksResponse:
        return await list_tasks(self._tasks.store, context.user.user_name, params)

    async def on_get_extended_agent_card(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError("This agent has no extended card.")

    async def _no_push(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = _no_push
    on_get_task_push_notification_config = _no_push
    on_list_task_push_notification_configs = _no_push
    on_delete_task_push_notification_config = _no_push

    async def _receive(self, params: pb.SendMessageRequest, context: ServerCallContext) -> tuple[TaskRow, float | None]:
        validate_history_length(params.configuration)
        return await self._tasks.receive(context.user.user_name, MessageToDict(params))

    async def _snapshot(self, task: TaskRow) -> pb.Task:
        return ParseDict(await self._tasks.store.snapshot(task), pb.Task())

    async def _events(self, seen: TaskRow, deadline: float | None = None) -> AsyncGenerator[Event]:
        async for events in event_batches(self._tasks.store, seen, deadline):
            for fields in events:
                event = ParseDict(fields, pb.StreamResponse())
                yield event.status_update if event.HasField("status_update") else event.artifact_update
