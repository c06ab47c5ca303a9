"""Reads a session's event stream, which may carry A2A events or the runner's own named ones."""

from threadesk.adapters.a2a.types import Task
from threadesk.adapters.a2a.wire import decode
from threadesk.adapters.a2a.wire.http import EVENT_NAME
from threadesk.adapters.runtime.jsontext import Json

_A2A_KINDS = ("task", "message", "status-update", "artifact-update")


def _artifact(name: str, part: Json, *, append: bool = False) -> Json:
    return {"kind": "artifact-update", "artifact": {"artifactId": name, "parts": [part]}, "append": append}


def _status(state: str, text: object = None, **metadata: object) -> Json:
    status: Json = {"state": state}
    if text or metadata:
        status["message"] = {"role": "agent", "parts": [{"text": text or ""}], "metadata": metadata}
    return {"kind": "status-update", "status": status}


def _pause(kind: str, text: object, event: Json) -> Json:
    fields = {name: event[name] for name in ("approval_id", "key_name", "decide_url", "secret_url") if name in event}
    return _status("input-required", text, kind=kind, **fields)


def _from_runner(event: Json, task: Task) -> list[Json]:
    match event.get(EVENT_NAME):
        case "text_delta":
            return [_artifact("response", {"text": event.get("delta") or ""}, append=True)]
        case "text":
            return [_artifact("response", {"text": event.get("content") or ""}, append=True)]
        case "structured_output":
            return [_artifact("structured", {"data": event.get("result")})]
        case "plan_request":
            return [_pause("approval", event.get("plan"), event)]
        case "secret_request":
            return [_pause("secret", event.get("reason"), event)]
        case "error" if not event.get("recoverable"):
            return [_status("failed", event.get("message"))]
        case "aborted":
            return [_status("canceled")]
        case "done" if event.get("content") and "structured" not in task.artifacts:
            # The whole text, with what came before a pause. After a structured result it is only that, as JSON.
            return [_artifact("response", {"text": event["content"]}), _status("completed")]
        case "done":
            return [_status("completed")]
    return []  # tool calls, their results and bookkeeping


def as_a2a(event: Json, task: Task) -> list[Json]:
    """The A2A results that one event stands for."""
    is_enveloped = "jsonrpc" in event
    result = event.get("result") if is_enveloped else event
    if not isinstance(result, dict):
        return []
    if result.get("kind") in _A2A_KINDS or (is_enveloped and decode.unwrap(result)[0] in _A2A_KINDS):
        return [{key: value for key, value in result.items() if key != EVENT_NAME}]
    return _from_runner(event, task)
