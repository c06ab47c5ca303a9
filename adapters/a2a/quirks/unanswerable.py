"""Recognises a task that ended because a tool awaits an approval which its server cannot take over A2A."""

from dataclasses import dataclass

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.types import Part, Task

# In the metadata of the status by which a server's quirks correct its end: the tools' names, as far as they are known.
AWAITING_APPROVAL = "urn:threadesk:awaiting-approval:v1"

_LONGEST_NAME = 100
_MOST_NAMES = 10


@dataclass(frozen=True, slots=True)
class UnanswerableApproval:
    tools: tuple[str, ...]  # empty if the server does not say which
    said: str  # what the agent wrote for people before it stopped


def unanswerable_approval(task: Task) -> UnanswerableApproval | None:
    """What a settled task was left waiting for, if anything."""
    if task.state == "failed" and task.message:
        noted = task.message.metadata.get(AWAITING_APPROVAL)
        if isinstance(noted, list):
            return UnanswerableApproval(_names(noted), reading.produced(task))
    if task.state == "completed":
        for artifact in task.artifacts.values():
            deferred = _deferred_by_pydantic_ai(artifact.chunks[-1]) if artifact.chunks else []
            if deferred:
                return UnanswerableApproval(_names(deferred), "")
    return None


def _deferred_by_pydantic_ai(part: Part) -> list[object]:
    """fasta2a gives a run's output as data, with its type's schema. Pending approvals are one such type."""
    match part.metadata, part.data:
        case {"json_schema": {"title": "DeferredToolRequests"}}, {"result": {"approvals": list(calls)}}:
            return [call.get("tool_name") for call in calls if isinstance(call, dict)]
    return []


def _names(stated: list[object]) -> tuple[str, ...]:
    distinct = dict.fromkeys(name[:_LONGEST_NAME] for name in stated if isinstance(name, str) and name)
    return tuple(distinct)[:_MOST_NAMES]
