"""Between Threadesk's A2A types and the SDK's protobuf ones, which the host stores and serves."""

from a2a.types import a2a_pb2 as pb
from google.protobuf.json_format import MessageToDict, ParseDict

from threadesk.adapters.a2a import decode, encode
from threadesk.adapters.a2a.types import Message, Part, Task


def pack(message: Message) -> bytes:
    return bytes(ParseDict(encode.message(message), pb.Message()).SerializeToString())


def pack_artifact(parts: tuple[Part, ...]) -> bytes:
    artifact = {"artifactId": "result", "name": "result", "parts": [encode.part(part) for part in parts]}
    return bytes(ParseDict(artifact, pb.Artifact()).SerializeToString())


def unpack(body: bytes) -> Message:
    return decode.message(MessageToDict(pb.Message.FromString(body)))


def read_task(stored: pb.Task) -> Task:
    task = Task()
    decode.apply(task, MessageToDict(stored))
    return task


def status(state: str, microseconds: int, message: pb.Message | None) -> pb.TaskStatus:
    made = pb.TaskStatus(state=f"TASK_STATE_{state.upper().replace('-', '_')}", message=message)
    made.timestamp.FromMicroseconds(microseconds)
    return made
