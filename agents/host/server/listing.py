"""ListTasks: one caller's tasks, the most recently changed first."""

from a2a.types import a2a_pb2 as pb
from a2a.utils.errors import InvalidParamsError
from a2a.utils.task import (
    ListTasksCursor,
    apply_history_length,
    decode_list_tasks_cursor,
    encode_list_tasks_cursor,
    validate_history_length,
    validate_page_size,
)
from google.protobuf.json_format import ParseDict

from threadesk.agents.host.store.tasks import TaskStore

PAGE_SIZE = 50


def _state_name(state: int) -> str:
    return str(pb.TaskState.Name(state)).removeprefix("TASK_STATE_").lower().replace("_", "-")


def _position(token: str) -> tuple[int, str]:
    cursor = decode_list_tasks_cursor(token)
    if not cursor or not 0 < (cursor.timestamp_ns or 0) < 2**63 or not cursor.task_id.isascii():
        raise InvalidParamsError("The pageToken is not one that this agent gave out.")
    return (cursor.timestamp_ns or 0) // 1000, cursor.task_id


async def list_tasks(store: TaskStore, caller: str, params: pb.ListTasksRequest) -> pb.ListTasksResponse:
    validate_history_length(params)
    size = params.page_size if params.HasField("page_size") else PAGE_SIZE
    validate_page_size(size)
    if params.status not in pb.TaskState.values():
        raise InvalidParamsError("The status is not a task state.")
    total, records = await store.page(
        caller,
        context_id=params.context_id,
        state=_state_name(params.status) if params.status else "",
        since=params.status_timestamp_after.ToMicroseconds(),
        before=_position(params.page_token) if params.page_token else None,
        most=size + 1,  # the spare one tells whether another page follows
    )
    tasks = [apply_history_length(ParseDict(await store.snapshot(each), pb.Task()), params) for each in records[:size]]
    if not params.include_artifacts:
        for task in tasks:
            task.ClearField("artifacts")
    page = pb.ListTasksResponse(tasks=tasks, page_size=size, total_size=total)
    if len(records) > size:
        last = records[size - 1]
        page.next_page_token = encode_list_tasks_cursor(ListTasksCursor(last.updated * 1000, last.id))
    return page
