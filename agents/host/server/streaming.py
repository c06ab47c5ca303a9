"""A plain SendStreamingMessage, which is what each delegation is, served without the SDK.

The SDK turns each request and event into protobuf and back, in Python, and that costs more than the task. Whatever is
unusual or wrong is left to it.
"""

from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from pydantic_core import to_json
from starlette.responses import StreamingResponse

from threadesk.adapters.runtime.jsontext import Json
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


_PLAIN = TypeAdapter(_Call)


async def stream(tasks: Tasks, caller: str, call: Json) -> StreamingResponse:
    """Raises for a call that is not plain, or that cannot be taken. Taking it again is harmless."""
    _PLAIN.validate_python(call)
    task, deadline = await tasks.take(caller, call["params"])
    snapshot = await tasks.store.snapshot(task)

    def event(result: Json) -> bytes:
        return b"data: %b\n\n" % to_json({"jsonrpc": "2.0", "id": call["id"], "result": result})

    async def events() -> AsyncIterator[bytes]:
        yield event({"task": snapshot})
        if task.state == "working":
            async for results in tasks.events(task, deadline):
                yield b"".join(map(event, results)) or b": still working\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), headers=headers, media_type="text/event-stream")
