"""Reads A2A JSON. The shapes of 1.0 and 0.3 do not collide, so one reader takes both."""

import hashlib
import json
from base64 import b64decode
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from threadesk.adapters.a2a import drafting, frameworks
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
_WRAPPERS = {"task": "task", "message": "message", "statusUpdate": "status-update", "artifactUpdate": "artifact-update"}


def _restore_integers(value: Any) -> Any:
    """Turns whole floats back into integers. Protobuf makes every number a float, so round 2 arrives as 2.0."""
    kind = type(value)
    if kind is dict:
        return {key: each if type(each) is str else _restore_integers(each) for key, each in value.items()}
    if kind is list:
        return [each if type(each) is str else _restore_integers(each) for each in value]
    if kind is float and value.is_integer() and abs(value) <= 2**53:
        return int(value)
    return value


def _id(value: object) -> str | None:
    if value is None:
        return None
    text = str(value)
    if len(text.encode()) > MAX_ID_BYTES:
        raise ValueError(f"An id is longer than {MAX_ID_BYTES} bytes.")
    return text


def _metadata(raw: Json) -> Json:
    metadata = raw.get("metadata")
    return _restore_integers(metadata) if isinstance(metadata, dict) else {}


def _file_name(given: object) -> str:
    """A file's name. A long one keeps its end, which has the extension."""
    return str(given or "file")[-MAX_NAME:]


def part(raw: Json) -> Part:
    metadata = _metadata(raw)
    if raw.get("text") is not None:
        return Part(text=str(raw["text"]), metadata=metadata)
    legacy_file = raw.get("file")
    if legacy_file:
        raw = {
            "filename": legacy_file.get("name"),
            "mediaType": legacy_file.get("mimeType"),
            "raw": legacy_file.get("bytes"),
            "url": legacy_file.get("uri"),
        }
    if raw.get("raw") is None and not raw.get("url"):
        return Part(data=_restore_integers(raw.get("data")), metadata=metadata)
    content = None if raw.get("raw") is None else b64decode(raw["raw"] + "==", altchars=b"-_")
    media_type = str(raw.get("mediaType") or "application/octet-stream")
    url = str(raw["url"]) if raw.get("url") else None
    return Part(file=File(_file_name(raw.get("filename")), media_type, content, url), metadata=metadata)


def _parts(raw: Json, metadata: Json) -> list[Part]:
    """The parts of a message or an artifact. When its metadata marks the whole as a thought, so is each part."""
    parts = [part(each) for each in raw.get("parts") or ()]
    if frameworks.is_thought(metadata):
        return [replace(each, metadata=each.metadata | frameworks.THOUGHT) for each in parts]
    return parts


def message(raw: Json) -> Message:
    metadata = _metadata(raw)
    return Message(
        # Some agents leave the id out; the content then tells a repeat from a new message.
        id=_id(raw.get("messageId")) or hashlib.sha256(json.dumps(raw, sort_keys=True).encode()).hexdigest(),
        parts=tuple(_parts(raw, metadata)),
        role="user" if raw.get("role") in ("user", "ROLE_USER") else "agent",
        task_id=_id(raw.get("taskId")),
        context_id=_id(raw.get("contextId")),
        metadata=metadata,
        extensions=tuple(raw.get("extensions") or ()),
    )


def size(piece: Part) -> int:
    """Roughly the bytes that a part takes."""
    if piece.text:
        return len(piece.text)
    if piece.file and piece.file.content:
        return len(piece.file.content)
    return len(repr(piece.data))


def _check_size(task: Task, added: Iterable[Part]) -> None:
    """Refuses a task that has grown too large. Each event is within the limit, but a stream may never end."""
    task.room -= sum(map(size, added))
    if task.room >= 0:
        return
    # Some of what was added may only have replaced what was there, so count it all again.
    in_artifacts = sum(size(chunk) for artifact in task.artifacts.values() for chunk in artifact.chunks)
    in_history = sum(size(piece) for each in task.history.values() for piece in each.parts)
    in_draft = task.draft.size + sum(map(size, task.attached))
    task.room = http.MAX_EVENT_BYTES - max(in_artifacts + in_history, in_draft)
    if task.room < 0:
        raise http.oversized()


def _state(status: Json) -> State:
    name = str(status.get("state")).removeprefix("TASK_STATE_").lower().replace("_", "-")
    return _STATES.get(name, "working")


def _set_status(task: Task, state: State, current: Message | None, stamp: str = "") -> None:
    task.state = state
    task.stamp = stamp
    task.message = current
    if current:
        task.history[current.id] = current
        _check_size(task, current.parts)


def _apply_status(task: Task, status: Json) -> None:
    state = _state(status)
    current = message(status["message"]) if status.get("message") else None
    if task.settled and state == "working":
        drafting.restart(task)
    if current and state == "completed":
        drafting.take_closing(task, current)
    elif current and state != "working":
        task.pieces.discard(current.id)
    elif current and not _is_replayed(task, current, status["message"]):
        drafting.take(task, current)
    _set_status(task, state, current, status.get("timestamp") or "")


def _is_replayed(task: Task, current: Message, raw: Json) -> bool:
    """Whether a snapshot has brought this message already. Without an id, the same words may well come twice."""
    return "messageId" in raw and current.id in task.streaming.from_snapshot and task.history.get(current.id) == current


def _apply_message(task: Task, raw: Json, *, within_task: bool) -> None:
    """Applies a bare message. It is the whole answer, unless a task is under way or it says that more follows."""
    current = message(raw)
    partial = frameworks.is_partial(current.metadata)
    if not (within_task or partial):
        _set_status(task, "completed", current)
        return
    if not _is_replayed(task, current, raw):
        drafting.take(task, current, is_event=True)
    _set_status(task, "working", current)
    task.streaming.may_be_over = current.role == "agent" and not (partial and task.id)


def _apply_artifact(task: Task, raw: Json, *, append: bool) -> None:
    key = raw.get("artifactId") or ""
    chunks = _parts(raw, _metadata(raw))
    if append and key in task.artifacts:
        task.artifacts[key].chunks += chunks
    elif chunks or key not in task.artifacts:  # an empty copy must not wipe what was streamed
        task.artifacts[key] = Artifact(key, chunks, str(raw.get("name") or ""))
        task.gaps.discard(key)
    if any(chunk.text and not chunk.is_internal for chunk in chunks):
        task.draft.superseded = True
    _check_size(task, chunks)


def _apply_snapshot(task: Task, raw: Json) -> None:
    status = raw["status"]
    state = _state(status)
    current = message(status["message"]) if status.get("message") else None
    history = [message(each) for each in raw.get("history") or ()]
    if task.settled and state == "working":
        drafting.restart(task)
    task.history |= {each.id: each for each in history}
    _check_size(task, (piece for each in history for piece in each.parts))
    for_draft = [each for each in history if each != current]
    if current and state == "working":
        for_draft.append(current)
    drafting.take_history(task, for_draft)
    for artifact in raw.get("artifacts") or ():
        _apply_artifact(task, artifact, append=False)
    if current and state != "working":
        task.pieces.discard(current.id)
    _set_status(task, state, current, status.get("timestamp") or "")


def unwrap(result: Json) -> tuple[str, Json]:
    """The kind of a result, which is empty if it is not A2A, and its body."""
    if "kind" in result:
        return result["kind"], result
    # A2A 0.2 has no `kind`, so the fields tell.
    if "artifact" in result:
        return "artifact-update", result
    if "status" in result:
        kind = "status-update" if "taskId" in result else "task"
        return kind, result
    if "parts" in result:
        return "message", result
    for key, kind in _WRAPPERS.items():
        if key in result:
            return kind, result[key]
    return "", result


def apply(task: Task, result: Json) -> None:
    """Updates the task with one result: a snapshot, a stream's event or a bare message."""
    kind, raw = unwrap(result)
    if not kind:
        raise ValueError("not an A2A result")
    within_task = bool(task.id) and not task.settled
    task.id = _id(raw.get("id" if kind == "task" else "taskId")) or task.id
    task.context_id = task.context_id or _id(raw.get("contextId")) or ""
    task.streaming.may_be_over = False
    metadata = raw.get("metadata")
    if isinstance(metadata, dict) and frameworks.is_model_output(metadata):
        task.streaming.model_output = True
    match kind:
        case "task":
            _apply_snapshot(task, raw)
        case "message":
            _apply_message(task, raw, within_task=within_task)
        case "status-update":
            _apply_status(task, raw["status"])
        case "artifact-update":
            _apply_artifact(task, raw["artifact"], append=bool(raw.get("append")))


def end_of_stream(task: Task) -> None:
    """Notes that a stream closed in good order. If its last event was a message, that message completed the task."""
    if task.streaming.may_be_over and not task.settled:
        task.state = "completed"
