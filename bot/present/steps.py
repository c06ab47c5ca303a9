"""What a working run has done so far, as a list of steps: delegations, rounds of review, and tools by name."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from threadesk.bot.model.events import Delegated, Entry, ToolUsed, Verdict
from threadesk.bot.present.sentences import Sentence

type Status = Literal["in_progress", "complete", "error"]

STEP_KINDS = (Delegated.kind, ToolUsed.kind, Verdict.kind)
_VERDICT_KEYS = {"passed": "live.step_passed", "rejected": "live.step_rejected", "unchecked": "verdict.step_unchecked"}


@dataclass
class Step:
    seq: int  # of the row that began it
    line: Sentence
    status: Status


def steps_of(entries: Iterable[Entry]) -> list[Step]:
    """Agents report when a step begins, not when it ends. It is over once its agent, or one above that, goes on."""
    steps: list[Step] = []
    at_work: list[tuple[str | None, Step]] = []  # outermost first, each with the agent that it was handed to
    for event, group in groupby(entries, lambda entry: entry.event):
        if not isinstance(event, Delegated | ToolUsed | Verdict):
            continue
        repeats = list(group)
        while at_work and at_work[-1][0] != event.by:
            at_work.pop()[1].status = "complete"
        step = Step(repeats[0].seq, _line(event, len(repeats)), "in_progress")
        steps.append(step)
        if isinstance(event, Verdict):
            step.status = "error" if event.outcome == "rejected" else "complete"
            if at_work:  # the verdict is what its agent was asked for
                at_work.pop()[1].status = "complete"
        else:
            at_work.append((event.to if isinstance(event, Delegated) else None, step))
    return steps


def _line(event: Delegated | ToolUsed | Verdict, times: int) -> Sentence:
    match event:
        case Delegated():
            return Sentence("live.step_delegated", {"by": event.by, "to": event.to, "skill": event.skill})
        case ToolUsed() if times > 1:
            return Sentence("live.step_tool_repeated", {"by": event.by, "name": event.name, "times": times})
        case ToolUsed():
            return Sentence("live.step_tool", {"by": event.by, "name": event.name})
        case Verdict():
            return Sentence(_VERDICT_KEYS[event.outcome], {"by": event.by, "round": event.round})
