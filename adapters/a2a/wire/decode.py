"""Reads A2A JSON. The shapes of 1.0 and 0.3 do not collide, so one reader takes both."""

import hashlib
import json
from base64 import b64decode
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from threadesk.adapters.a2a import drafting, markers
from threadesk.adapters.a2a.types import Artifact, File, Message, Part, State, Task
from threadesk.adapters.a2a.wire import http
from threadesk.adapters.runtime.jsontext import Json

MAX_ID_BYTES = 1000  # ids and file names become keys, and a PostgreSQL index entry holds 2,700 bytes
MAX_NAME = 255

_STATES: dict[str, State] = {
    "input-required": "input-required",
    "auth-required": "auth-required",
    "completed": "completed",
    "canceled": "canceled",
    "cancelled": "canceled",
    "failed": "failed",
    "rejected": "rejected",
}
_MARKS = {"artifact": "artifact-update", "status": "task", "parts": "message"}  # for 0.2 results with no `kind`
_WRAPPERS = {"task": "task", "message": "message", "statusUpdate": "status-update", "artifactUpdate": "artifact-update"}


def _whole(value: Any) -> Any:
    """Protobuf makes every number a float, so round 2 arrives as 2.0."""
    match value:
        case float() if value.is_integer() and abs(value) <= 2**53:
            return int(value)
        case dict():
            return {key: _whole(each) for key, each in value.items()}
        case list():
            return [_whole(each) for each in value]
    return value


def _id(value: object) -> str | None:
    if value is None:
        return None
    if len((text := str(value)).encode()) > MAX_ID_BYTES:
        raise ValueError(f"An id is longer than {MAX_ID_BYTES} bytes.")
    return text


def _metadata(raw: Json) -> Json:
    return _whole(found) if isinstance(found := raw.get("metadata"), dict) else {}


def _name(given: object) -> str:
    """A long one keeps its end, which has the extension."""
    return str(given or "file")[-MAX_NAME:]


def part(raw: Json) -> Part:
    metadata = _metadata(raw)
    if raw.get("text") is not None:
        return Part(text=str(raw["text"]), metadata=metadata)
    if old := raw.get("file"):
        raw = {
            "filename": old.get("name"),
            "mediaType": old.get("mimeType"),
            "raw": old.get("bytes"),
            "url": old.get("uri"),
        }
    if raw.get("raw") is None and not raw.get("url"):
        return Part(data=_whole(raw.get("data")), metadata=metadata)
    content = None if raw.get("raw") is None else b64decode(raw["raw"] + "==", altchars=b"-_")
    media_type = str(raw.get("mediaType") or "application/octet-stream")
    url = str(raw["url"]) if raw.get("url") else None
    return Part(file=File(_name(raw.get("filename")), media_type, content, url), metadata=metadata)


def _parts(raw: Json) -> list[Part]:
    """The parts of a message or an artifact. When the whole is marked as a thought, so is each part."""
    parts = [part(each) for each in raw.get("parts") or ()]
    if markers.is_thought(_metadata(raw)):
        return [replace(each, metadata=each.metadata | markers.THOUGHT) for each in parts]
    return parts


def message(raw: Json) -> Message:
    return Message(
        # Some agents leave the id out; the content then tells a repeat from news.
        id=_id(raw.get("messageId")) or hashlib.sha256(json.dumps(raw, sort_keys=True).encode()).hexdigest(),
        parts=tuple(_parts(raw)),
        role="user" if raw.get("role") in ("user", "ROLE_USER") else "agent",
        task_id=_id(raw.get("taskId")),
        context_id=_id(raw.get("contextId")),
        metadata=_metadata(raw),
        extensions=tuple(raw.get("extensions") or ()),
    )


def size(piece: Part) -> int:
    return len(piece.text or (piece.file and piece.file.content) or repr(piece.data))


def _weigh(task: Task, added: Iterable[Part]) -> None:
    """Each event is within the limit, but a stream of them may never end."""
    task.room -= sum(map(size, added))
    if task.room < 0:  # some of that may only have replaced what was there
        groups = chain((each.chunks for each in task.artifacts.values()), (s.parts for s in task.history.values()))
        task.room = http.MAX_EVENT_BYTES - sum(map(size, chain.from_iterable(groups)))
        task.room = min(task.room, http.MAX_EVENT_BYTES - task.draft.size - sum(map(size, task.attached)))
        if task.room < 0:
            raise http.oversized()


def _state(status: Json) -> State:
    name = str(status.get("state")).removeprefix("TASK_STATE_").lower().replace("_", "-")
    return _STATES.get(name, "working")


def _set_status(task: Task, state: State, said: Message | None, stamp: str = "") -> None:
    task.state = state
    task.stamp = stamp
    task.message = said
    if said:
        task.history[said.id] = said
        _weigh(task, said.parts)


def _take_status(task: Task, status: Json) -> None:
    state = _state(status)
    said = message(status["message"]) if status.get("message") else None
    if task.settled and state == "working":
        drafting.restart(task)
    if said and state == "completed":
        drafting.take_closing(task, said)
    elif said and state != "working":
        task.pieces.discard(said.id)
    elif said and not _is_replayed(task, said, status["message"]):
        drafting.take(task, said)
    _set_status(task, state, said, status.get("timestamp") or "")


def _is_replayed(task: Task, said: Message, raw: Json) -> bool:
    """Whether a snapshot has brought this message already. Without an id, the same words may well come twice."""
    return "messageId" in raw and said.id in task.streaming.from_snapshot and task.history.get(said.id) == said


def _take_message(task: Task, raw: Json, *, within_task: bool) -> None:
    """A message is the whole answer, unless a task is under way or the message says that more follows."""
    said = message(raw)
    partial = markers.is_partial(said.metadata)
    if not (within_task or partial):
        _set_status(task, "completed", said)
        return
    if not _is_replayed(task, said, raw):
        drafting.take(task, said, is_event=True)
    _set_status(task, "working", said)
    task.streaming.may_be_over = said.role == "agent" and not (partial and task.id)


def _take_artifact(task: Task, raw: Json, *, append: bool) -> None:
    key = raw.get("artifactId") or ""
    chunks = _parts(raw)
    if append and key in task.artifacts:
        task.artifacts[key].chunks += chunks
    elif chunks or key not in task.artifacts:  # an empty copy must not wipe what was streamed
        task.artifacts[key] = Artifact(key, chunks, str(raw.get("name") or ""))
        task.gaps.discard(key)
    if any(chunk.text and not chunk.is_internal for chunk in chunks):
        task.draft.superseded = True
    _weigh(task, chunks)


def _take_snapshot(task: Task, raw: Json) -> None:
    status = raw["status"]
    state = _state(status)
    current = message(status["message"]) if status.get("message") else None
    history = [message(each) for each in raw.get("history") or ()]
    if task.settled and state == "working":
        drafting.restart(task)
    task.history |= {said.id: said for said in history}
    _weigh(task, (each for said in history for each in said.parts))
    spoken = [said for said in history if said != current]
    if current and state == "working":
        spoken.append(current)
    drafting.take_history(task, spoken)
    for artifact in raw.get("artifacts") or ():
        _take_artifact(task, artifact, append=False)
    if current and state != "working":
        task.pieces.discard(current.id)
    _set_status(task, state, current, status.get("timestamp") or "")


def unwrap(result: Json) -> tuple[str, Json]:
    """The kind of a result, which is empty if it is not A2A, and its body."""
    if "kind" in result:
        return result["kind"], result
    for key, kind in _MARKS.items():
        if key in result:
            return "status-update" if kind == "task" and "taskId" in result else kind, result
    return next(((kind, result[key]) for key, kind in _WRAPPERS.items() if key in result), ("", result))


def apply(task: Task, result: Json) -> None:
    """Updates the task with one result: a snapshot, a stream's event or a bare message."""
    kind, raw = unwrap(result)
    if not kind:
        raise ValueError("not an A2A result")
    within_task = bool(task.id) and not task.settled
    task.id = _id(raw.get("id" if kind == "task" else "taskId")) or task.id
    task.context_id = task.context_id or _id(raw.get("contextId")) or ""
    task.streaming.may_be_over = False
    if isinstance(metadata := raw.get("metadata"), dict) and markers.is_model_output(metadata):
        task.streaming.model_output = True
    match kind:
        case "task":
            _take_snapshot(task, raw)
        case "message":
            _take_message(task, raw, within_task=within_task)
        case "status-update":
            _take_status(task, raw["status"])
        case "artifact-update":
            _take_artifact(task, raw["artifact"], append=bool(raw.get("append")))


def end_of_stream(task: Task) -> None:
    """Notes that a stream closed in good order. If its last event was a message, that message completed the task."""
    if task.streaming.may_be_over and not task.settled:
        task.state = "completed"
