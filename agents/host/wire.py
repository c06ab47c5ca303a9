"""Between Threadesk's A2A types and the SDK's protobuf ones, which the host stores and serves."""

import json

from a2a.types import a2a_pb2 as pb
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message import Message as Proto

from threadesk.adapters import storable
from threadesk.adapters.a2a import decode, encode
from threadesk.adapters.a2a.types import Json, Message, Part, Task

MAX_DEPTH = 32  # protobuf spends three of its 100 levels on each, and would store what it cannot read back


def _packed(fields: Json, empty: Proto) -> bytes:
    # Protobuf refuses half a surrogate pair, which a program's output may well hold.
    valid = json.dumps(fields, ensure_ascii=False).encode(errors="replace")
    return ParseDict(storable.mended(json.loads(valid), MAX_DEPTH, text=str), empty).SerializeToString()


def pack(message: Message) -> bytes:
    return _packed(encode.message(message), pb.Message())


def pack_artifact(parts: tuple[Part, ...]) -> bytes:
    artifact = {"artifactId": "result", "name": "result", "parts": [encode.part(part) for part in parts]}
    return _packed(artifact, pb.Artifact())


def unpack(body: bytes) -> Message:
    return decode.message(MessageToDict(pb.Message.FromString(body)))


def read_task(stored: pb.Task) -> Task:
    task = Task()
    decode.apply(task, MessageToDict(stored))
    return task


def state_name(state: int) -> str:
    return str(pb.TaskState.Name(state)).removeprefix("TASK_STATE_").lower().replace("_", "-")


def status(state: str, microseconds: int, message: pb.Message | None) -> pb.TaskStatus:
    made = pb.TaskStatus(state=f"TASK_STATE_{state.upper().replace('-', '_')}", message=message)
    made.timestamp.FromMicroseconds(microseconds)
    return made
