"""ListTasks: one caller's tasks, the most recently changed first.

It filters by `contextId`, `status` and `statusTimestampAfter`. `pageSize` is 1 to 100, by default 50, and artifacts
come only with `includeArtifacts`.
"""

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
    """Where a page token points: a time in microseconds, and a task's id."""
    cursor = decode_list_tasks_cursor(token)
    if cursor and cursor.timestamp_ns and 0 < cursor.timestamp_ns < 2**63 and cursor.task_id.isascii():
        return cursor.timestamp_ns // 1000, cursor.task_id
    raise InvalidParamsError("The pageToken is not one that this agent gave out.")


async def list_tasks(store: TaskStore, caller: str, params: pb.ListTasksRequest) -> pb.ListTasksResponse:
    validate_history_length(params)
    size = params.page_size if params.HasField("page_size") else PAGE_SIZE
    validate_page_size(size)
    if params.status not in pb.TaskState.values():
        raise InvalidParamsError("The status is not a task state.")
    total, rows = await store.page(
        caller,
        context_id=params.context_id,
        state=_state_name(params.status) if params.status else "",
        since=params.status_timestamp_after.ToMicroseconds(),
        before=_position(params.page_token) if params.page_token else None,
        limit=size + 1,  # the spare one tells whether another page follows
    )
    tasks = []
    for row in rows[:size]:
        task = ParseDict(await store.snapshot(row), pb.Task())
        if not params.include_artifacts:
            task.ClearField("artifacts")
        tasks.append(apply_history_length(task, params))
    page = pb.ListTasksResponse(tasks=tasks, page_size=size, total_size=total)
    if len(rows) > size:
        last = rows[size - 1]
        page.next_page_token = encode_list_tasks_cursor(ListTasksCursor(last.updated * 1000, last.id))
    return page
