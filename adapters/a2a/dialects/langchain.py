"""LangChain's human-in-the-loop middleware: an interrupt whose value lists tool calls and what may be decided."""

from typing import Any

from threadesk.adapters.a2a.forms.schema import simplified
from threadesk.adapters.a2a.forms.untrusted import as_list, as_object, as_text
from threadesk.adapters.a2a.prompt import CallDecision, ToolCall
from threadesk.adapters.runtime.jsontext import Json

_STOCK_DESCRIPTION = "Tool execution requires approval"
_USUAL_DECISIONS = ["approve", "reject"]


def is_per_call(value: Any) -> bool:
    """Whether an interrupt is about one call, and takes one decision in place of a list."""
    return as_object(value).get("type") == "tool_approval" and "tool_call_id" in value


def read_actions(interrupt: Json) -> list[tuple[ToolCall, list[str]]]:
    """Each tool call with the decisions that it allows. Empty when the interrupt is not the middleware's."""
    value = as_object(interrupt.get("value"))
    if is_per_call(value):
        actions = [value]
        configs = [{"action_name": value.get("name"), "allowed_decisions": _decision_types(interrupt)}]
    else:
        actions = [as_object(each) for each in as_list(value.get("action_requests"))]
        configs = [as_object(each) for each in as_list(value.get("review_configs"))]
    if not all(as_text(action.get("name")) and isinstance(action.get("args", {}), dict) for action in actions):
        return []
    found = []
    for position, action in enumerate(actions):
        allowed = _allowed(action["name"], position, configs)
        call = ToolCall(
            id=f"{interrupt['id']}:{position}",
            name=action["name"],
            arguments=action.get("args", {}),
            note=_note(action),
            editable="edit" in allowed,
            takes_answer="respond" in allowed and not {"approve", "edit"} & set(allowed),
        )
        found.append((call, allowed))
    return found


def _decision_types(interrupt: Json) -> list[str]:
    """A per-call interrupt says what it allows only by the schema of its response."""
    schema = simplified(interrupt.get("response_schema"))
    branches = schema.get("anyOf") or [schema]
    types = [as_text(branch.get("properties", {}).get("type", {}).get("const")) for branch in branches]
    return types if all(types) else _USUAL_DECISIONS


def _allowed(tool: str, position: int, configs: list[Json]) -> list[str]:
    """The middleware gives one config for each call, in order. Hand-written values may give one for each tool."""
    for config in [*configs[position : position + 1], *configs]:
        if config.get("action_name") == tool:
            return [as_text(each) for each in as_list(config.get("allowed_decisions"))]
    return _USUAL_DECISIONS


def _note(action: Json) -> str:
    """The description, without the stock text that repeats the call as Python literals."""
    note, _, _ = as_text(action.get("description")).partition(f"\n\nTool: {action['name']}\nArgs: ")
    return "" if note == _STOCK_DESCRIPTION else note


def write_decision(call: ToolCall, decision: CallDecision, allowed: list[str]) -> Json | None:
    """The middleware's form of a decision, or None when the call does not allow it."""
    written: Json
    if not decision.approved:
        written = {"type": "reject"} | ({"message": decision.text} if decision.text else {})
    elif decision.text:
        written = {"type": "respond", "message": decision.text}
    elif decision.arguments is None and "approve" in allowed:
        written = {"type": "approve"}
    else:
        arguments = call.arguments if decision.arguments is None else decision.arguments
        written = {"type": "edit", "edited_action": {"name": call.name, "args": arguments}}
    return written if written["type"] in allowed else None
