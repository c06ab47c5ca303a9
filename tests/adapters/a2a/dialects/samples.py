"""A refund that waits for approval, in each dialect, and how that framework reads the reply."""

from collections.abc import Callable
from dataclasses import dataclass

from threadesk.adapters.a2a.dialects import kagent, structured
from threadesk.adapters.a2a.dialects.base import Callback, Cancellation
from threadesk.adapters.a2a.types import INTERRUPT, Artifact, Message, Part, Task

REFUND = {"order": 21, "amount": 40}


def task_saying(*parts, state="input-required", **fields):
    return Task("t", "c", state, Message("m", parts, "agent", **fields))


def long_running(call_id, name, args, prefix="adk"):
    metadata = {f"{prefix}_type": "function_call", f"{prefix}_is_long_running": True}
    return Part(data={"id": call_id, "name": name, "args": args}, metadata=metadata)


def confirmation(call_id, args, prefix="adk", name="refund", **details):
    original = {"id": f"call-{call_id}", "name": name, "args": args}
    args = {"originalFunctionCall": original, "toolConfirmation": {"confirmed": False, **details}}
    return long_running(call_id, "adk_request_confirmation", args, prefix)


def interrupted(*values):
    parts = [Part(data={"id": f"i{number}", "value": value}) for number, value in enumerate(values)]
    return Task("t", "c", "input-required", artifacts={"a": Artifact("a", parts, "Interrupt")})


def middleware(*calls, allowed=("approve", "edit", "reject")):
    return {
        "action_requests": [
            {
                "name": "refund",
                "args": args,
                "description": f"Tool execution requires approval\n\nTool: refund\nArgs: {args}",
            }
            for args in calls
        ],
        "review_configs": [{"action_name": "refund", "allowed_decisions": list(allowed)} for _ in calls],
    }


def strands(*calls):
    pending = [{"interruptId": f"s{number}", "name": "refund", "reason": args} for number, args in enumerate(calls)]
    return task_saying(Part(text=f"Agent requires input:\n- refund: {calls}"), Part(data={"interrupts": pending}))


def kagent_extension(*calls):
    tools = [{"id": f"k{number}", "name": "refund", "args": args} for number, args in enumerate(calls)]
    return task_saying(metadata={kagent.URI: {"type": "tool_approval_request", "tools": tools}})


def data_of(reply):
    return [part.data for part in reply.parts if part.data is not None]


def kagent_runs(reply, count):
    """kagent approves every call that a batch leaves out."""
    [data] = data_of(reply)
    if data["decision_type"] == "batch":
        return [data["decisions"].get(f"call-{number}", "approve") == "approve" for number in range(count)]
    return [data["decision_type"] == "approve"] * count


@dataclass
class Sample:
    dialect: str
    pause: Callable  # the task, given each call's arguments
    runs: Callable  # which of that many calls run, given the reply
    several: bool = True


SAMPLES = {
    "adk confirmation": Sample(
        "adk",
        lambda *calls: task_saying(*(confirmation(str(number), args) for number, args in enumerate(calls))),
        lambda reply, _: [each["response"]["confirmed"] for each in data_of(reply)],
    ),
    "adk long-running tool": Sample(
        "adk",
        lambda *calls: task_saying(*(long_running(str(number), "refund", args) for number, args in enumerate(calls))),
        lambda reply, _: [each["response"]["approved"] for each in data_of(reply)],
    ),
    "stable kagent": Sample(
        "kagent_stable",
        lambda *calls: task_saying(*(confirmation(str(number), args, "kagent") for number, args in enumerate(calls))),
        kagent_runs,
    ),
    "kagent 1.0": Sample(
        "kagent",
        kagent_extension,
        lambda reply, _: [each["approved"] for each in reply.metadata[kagent.URI]["approvals"]],
    ),
    "bare interrupt": Sample(
        "langgraph",
        interrupted,
        lambda reply, _: [bool(value) for value in data_of(reply)[0]["resume"].values()],
    ),
    "interrupt on our host": Sample(
        "langgraph",
        lambda *calls: task_saying(
            *(Part(data={"id": f"i{number}", "value": args}, metadata=INTERRUPT) for number, args in enumerate(calls))
        ),
        lambda reply, _: [bool(value) for value in data_of(reply)[0]["resume"].values()],
    ),
    "middleware": Sample(
        "langgraph",
        lambda *calls: interrupted(middleware(*calls)),
        lambda reply, _: [each["type"] != "reject" for each in data_of(reply)[0]["resume"]["i0"]["decisions"]],
    ),
    "middleware, per call": Sample(
        "langgraph",
        lambda *calls: interrupted(
            *({"type": "tool_approval", "tool_call_id": "x", "name": "refund", "args": args} for args in calls)
        ),
        lambda reply, _: [each["type"] != "reject" for each in data_of(reply)[0]["resume"].values()],
    ),
    "strands": Sample(
        "strands",
        strands,
        lambda reply, _: [bool(each["interruptResponse"]["response"]) for each in data_of(reply)],
    ),
    "unknown data": Sample(
        "data",
        lambda args: task_saying(Part(text="May I?"), Part(data=args)),
        lambda reply, _: [not isinstance(reply, Cancellation)],
        several=False,
    ),
    "structured": Sample(
        "structured",
        lambda args: task_saying(
            Part(text=" ".join(f"{name}: `{value}`" for name, value in args.items())),
            Part(
                data={"properties": {"approved": {"type": "boolean"}}, "required": ["approved"]},
                metadata={structured.URI: {"type": "input_schema", "id": "q"}},
            ),
        ),
        lambda reply, _: [data_of(reply)[0]["approved"]],
        several=False,
    ),
    "daiops": Sample(
        "daiops",
        lambda args: task_saying(
            Part(text=" ".join(f"{name}: `{value}`" for name, value in args.items())),
            metadata={"kind": "approval", "approval_id": "1", "decide_url": "/decide"},
        ),
        lambda reply, _: [isinstance(reply, Callback) and reply.body["decision"] == "allow"],
        several=False,
    ),
}
