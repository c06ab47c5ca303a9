"""What the host stores and serves: the JSON of A2A 1.0."""

import json

from google.protobuf.timestamp_pb2 import Timestamp

from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.a2a.wire import decode, encode
from threadesk.adapters.runtime import jsontext
from threadesk.adapters.runtime.jsontext import Json

MAX_DEPTH = 32  # the SDK's protobuf spends three of its 100 levels on each


def _packed(fields: Json) -> bytes:
    """The fields as JSON that the SDK can serve."""
    # UTF-8 cannot hold half a surrogate pair, which a program's output may well have.
    valid = json.dumps(fields, ensure_ascii=False).encode(errors="replace")
    parsed = json.loads(valid)
    sanitized = jsontext.sanitized(parsed, MAX_DEPTH, text=str)
    if sanitized is parsed:
        return valid
    return json.dumps(sanitized, ensure_ascii=False).encode()


def pack(message: Message) -> bytes:
    return _packed(encode.message(message))


def pack_artifact(parts: tuple[Part, ...]) -> bytes:
    return _packed({"artifactId": "result", "name": "result", "parts": [encode.part(part) for part in parts]})


def unpack(body: bytes) -> Message:
    return decode.message(json.loads(body))


def read_task(snapshot: Json) -> Task:
    task = Task()
    decode.apply(task, snapshot)
    return task


def status(state: str, microseconds: int, message: Json | None) -> Json:
    """A task's status. The time is spelled as the SDK does it, since callers tell pauses apart by this text."""
    moment = Timestamp(seconds=microseconds // 1_000_000, nanos=microseconds % 1_000_000 * 1000)
    state_name = state.upper().replace("-", "_")
    fields: Json = {"state": f"TASK_STATE_{state_name}", "timestamp": moment.ToJsonString()}
    if message:
        fields["message"] = message
    return fields
