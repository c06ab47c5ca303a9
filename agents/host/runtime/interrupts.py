"""LangGraph's `interrupt()` on the wire: writes the pause, and judges what comes back.

An interrupt's data part has the mark `{"kind": "interrupt"}`, and a `response_schema` if it gave one. Its id is never
used for a second pause. Text, or an answer to an earlier pause, is refused, and the pause stays open. A value that
LangGraph refuses for its schema brings a note, and the interrupt again under a new id.
"""

from collections.abc import Sequence
from typing import Any

from langgraph.types import Interrupt
from pydantic_core import to_jsonable_python

from threadesk.adapters.a2a.types import INTERRUPT, Message, Part
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.store.tasks import TaskRow

PAUSE_PREFIX = "interrupt-"  # of the id of a pause of this agent's own graph, as opposed to a relayed one


def pause(task: TaskRow, pending: Sequence[Interrupt[Any]]) -> Message:
    """The status message for the graph's pending interrupts.

    LangGraph can give an id again. So each id on the wire also holds the count of the task's messages, which has
    grown by the next pause, and an old answer never fits a new interrupt.
    """
    parts = []
    for position, interrupt in enumerate(pending):
        data = {"id": f"{interrupt.id}-{task.message_count}-{position}", "value": interrupt.value}
        if interrupt.response_schema:
            data["response_schema"] = interrupt.response_schema
        plain = to_jsonable_python(data, fallback=str, bytes_mode="base64", inf_nan_mode="strings")
        parts.append(Part(data=plain, metadata=INTERRUPT))
    return Message(PAUSE_PREFIX + task.derive("pause", str(task.message_count)), tuple(parts), role="agent")


def named_in(message: Message | None) -> list[str]:
    """The ids of the interrupts that a status message holds."""
    if not message:
        return []
    values = [part.data for part in message.parts if part.metadata == INTERRUPT]
    return [str(value.get("id")) for value in values if isinstance(value, dict)]


def _resume_values(answer: Message) -> Json:
    """The answer's values by their ids on the wire. Empty when it has the wrong shape."""
    data = [part.data for part in answer.parts if part.data is not None]
    if len(data) == 1 and isinstance(data[0], dict) and isinstance(data[0].get("resume"), dict):
        return dict(data[0]["resume"])
    return {}


def problem(asked: Message, answer: Message) -> str:
    """Why the answer cannot resume the graph. Empty when it can."""
    resume = _resume_values(answer)
    if not resume:
        return 'Only one data part, {"resume": {<interrupt id>: <value>}}, answers an interrupt. Text never does.'
    if resume.keys() != set(named_in(asked)):
        return "The answer must name each pending interrupt, and no other."
    return ""


def values(answer: Message) -> Json:
    """A valid answer's values by LangGraph's own ids, in the order of the pause."""
    by_position = {}
    for wire_id, value in _resume_values(answer).items():
        own_id, _, position = wire_id.rsplit("-", 2)
        by_position[int(position)] = (own_id, value)
    return dict(by_position[position] for position in sorted(by_position))
