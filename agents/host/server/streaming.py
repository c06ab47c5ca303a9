"""A plain SendStreamingMessage, which is what each delegation is, served without the SDK.

The SDK turns each request and event into protobuf and back, in Python, and that costs more than the task. Whatever is
unusual or wrong is left to it.
"""

from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from a2a.utils.errors import A2AError
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic_core import to_json
from starlette.responses import StreamingResponse

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.server.events import event_batches
from threadesk.agents.host.server.tasks import Tasks

_exactly = with_config(ConfigDict(strict=True, extra="forbid"))


@_exactly
class _Text(TypedDict):
    text: str
    metadata: NotRequired[Json]


@_exactly
class _Data(TypedDict):
    data: dict[str, Any]
    metadata: NotRequired[Json]


@_exactly
class _Message(TypedDict):
    messageId: Annotated[str, Field(min_length=1)]
    role: Literal["ROLE_USER"]
    parts: Annotated[list[_Text | _Data], Field(min_length=1)]
    taskId: NotRequired[Annotated[str, Field(min_length=1)]]
    contextId: NotRequired[Annotated[str, Field(min_length=1)]]
    metadata: NotRequired[Json]
    extensions: NotRequired[list[str]]


@_exactly
class _Params(TypedDict):
    message: _Message


@_exactly
class _Call(TypedDict):
    jsonrpc: Literal["2.0"]
    id: int | str
    method: Literal["SendStreamingMessage"]
    params: _Params


_PLAIN_CALL = TypeAdapter(_Call)
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_KEEP_ALIVE = b": still working\n\n"


async def try_stream(tasks: Tasks, caller: str, call: Json) -> StreamingResponse | None:
    """Serves a plain call. Returns None for one that is not plain or is refused, which the SDK then answers."""
    try:
        _PLAIN_CALL.validate_python(call)
    except ValidationError:
        return None
    try:
        task, deadline = await tasks.receive(caller, call["params"])
    except A2AError:
        return None  # the SDK meets the same refusal, and words it
    snapshot = await tasks.store.snapshot(task)

    def encoded(result: Json) -> bytes:
        return b"data: %b\n\n" % to_json({"jsonrpc": "2.0", "id": call["id"], "result": result})

    async def body() -> AsyncIterator[bytes]:
        yield encoded({"task": snapshot})
        if task.state == "working":
            async for events in event_batches(tasks.store, task, deadline):
                yield b"".join(map(encoded, events)) or _KEEP_ALIVE

    return StreamingResponse(body(), headers=_HEADERS, media_type="text/event-stream")
