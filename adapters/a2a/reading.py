"""Finds what an agent said: some put it in artifacts, some in the status, some only in the history."""

import json
import re
from itertools import takewhile

from threadesk.adapters.a2a.internals import for_people as for_people
from threadesk.adapters.a2a.types import Message, Part, Task


def fenced(code: str, language: str = "") -> str:
    """A Markdown code block that no backticks inside it can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def shown(parts: tuple[Part, ...], *, sort_keys: bool = False) -> str:
    """The parts as Markdown."""
    texts = (
        part.text
        if part.data is None
        else fenced(json.dumps(part.data, indent=2, ensure_ascii=False, sort_keys=sort_keys), "json")
        for part in for_people(parts)
    )
    return "\n\n".join(text for text in texts if text)


def added(task: Task, walked: set[str]) -> list[Message]:
    """What this one Task object has gained since the last call with `walked`. A history grows only at its end."""
    fresh = list(takewhile(lambda said: said.id not in walked, reversed(task.history.values())))
    walked.update(said.id for said in fresh)
    return fresh[::-1]


def produced(task: Task) -> str:
    """What the agent has made for people so far, as Markdown."""
    return shown(tuple(part for artifact in task.artifacts.values() for part in artifact.parts))


def _last_in_history(task: Task) -> str:
    last = next(reversed(task.history.values()), None)
    return shown(last.parts) if last and last.role == "agent" and not last.mark else ""


def last_words(task: Task) -> str:
    """Why the task paused or failed."""
    return (task.message and shown(task.message.parts)) or _last_in_history(task) or produced(task)


def result(task: Task) -> str:
    """The artifacts, then whatever the closing message adds to them."""
    made, closing = produced(task), shown(task.message.parts) if task.message else ""
    if closing in made:
        return made or _last_in_history(task)
    return closing if made in closing else f"{made}\n\n{closing}"
