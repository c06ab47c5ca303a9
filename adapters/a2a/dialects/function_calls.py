"""The long-running function calls by which Google's ADK pauses, and kagent with it."""

from dataclasses import dataclass
from typing import Any

from threadesk.adapters.a2a.forms.untrusted import as_object, as_text
from threadesk.adapters.a2a.prompt import ToolCall
from threadesk.adapters.a2a.types import Part, Task
from threadesk.adapters.runtime.jsontext import Json

CONFIRMATION = "adk_request_confirmation"
# These speak to the client's programmer, or only repeat the tool's name.
_STOCK_HINTS = ("by responding with a FunctionResponse", "requires approval before execution")


@dataclass(frozen=True)
class FunctionCall:
    id: str
    name: str
    args: Json
    prefix: str  # of its metadata's keys: "adk" or "kagent"

    @property
    def confirmation(self) -> Json:
        return as_object(self.args.get("toolConfirmation"))


def pending_calls(task: Task) -> list[FunctionCall]:
    """The calls that the task waits on."""
    calls = {}
    for part in task.message.parts if task.message else ():
        data = as_object(part.data)
        for prefix in ("adk", "kagent"):
            is_call = part.metadata.get(f"{prefix}_type") == "function_call"
            waits = part.metadata.get(f"{prefix}_is_long_running") is True or data.get("name") == CONFIRMATION
            if is_call and waits and as_text(data.get("id")) and as_text(data.get("name")):
                calls[data["id"]] = FunctionCall(data["id"], data["name"], as_object(data.get("args")), prefix)
    return list(calls.values())


def confirmed_call(call_id: str, original: Any, hint: Any = "") -> ToolCall:
    """The tool call that a confirmation is about. Its name is empty when that cannot be read."""
    note = as_text(hint)
    if any(stock in note for stock in _STOCK_HINTS):
        note = ""
    original = as_object(original)
    return ToolCall(
        id=call_id, name=as_text(original.get("name")), arguments=as_object(original.get("args")), note=note
    )


def function_response(call_id: str, name: str, response: Json, prefix: str) -> Part:
    data = {"id": call_id, "name": name, "response": response}
    return Part(data=data, metadata={f"{prefix}_type": "function_response"})
