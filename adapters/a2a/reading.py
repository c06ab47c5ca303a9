"""Finds what an agent said to people: some put it in artifacts, some in the status, some only in the history.

Text from here holds no thoughts, tool calls or raw tool results. The Task keeps those for the dialects.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from threadesk.adapters.a2a.thinking import ThinkingFilter
from threadesk.adapters.a2a.types import Artifact, Message, Part, Task, joined

_SHORTEST_COPY = 12  # a shorter artifact may equal the end of another by chance


def fenced(code: str, language: str = "") -> str:
    """A Markdown code block that no backticks inside it can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def _filtered(parts: Iterable[Part]) -> Iterator[Part]:
    thinking = ThinkingFilter()
    for part in parts:
        if part.is_internal:
            continue
        if part.text is None:
            yield part
            continue
        text = thinking.feed(part.text)
        if text:
            yield part if text == part.text else replace(part, text=text)
    rest = thinking.flush()
    if rest:
        yield Part(text=rest)


def for_people(parts: Iterable[Part]) -> tuple[Part, ...]:
    """The parts without thoughts, leading `<think>` blocks, tool calls and raw tool results."""
    return tuple(_filtered(parts))


def _markdown(parts: Iterable[Part], *, sort_keys: bool = False) -> str:
    texts = (
        part.text
        if part.data is None
        else fenced(json.dumps(part.data, indent=2, ensure_ascii=False, sort_keys=sort_keys), "json")
        for part in parts
    )
    return "\n\n".join(text for text in texts if text)


def shown(parts: tuple[Part, ...], *, sort_keys: bool = False) -> str:
    """The parts that are for people, as Markdown."""
    return _markdown(_filtered(parts), sort_keys=sort_keys)


def added(task: Task, walked: set[str]) -> list[Message]:
    """What this one Task object has gained since the last call with `walked`. A history grows only at its end."""
    fresh = list(takewhile(lambda message: message.id not in walked, reversed(task.history.values())))
    walked.update(message.id for message in fresh)
    return fresh[::-1]


def _is_interrupt(artifact: Artifact) -> bool:
    """Whether this is how LangGraph's server reports a pause."""
    return artifact.name == "Interrupt" and all(
        isinstance(chunk.data, dict) and "value" in chunk.data for chunk in artifact.chunks
    )


def _beginning(chunks: Iterable[Part], most: int) -> list[Part]:
    """The chunks for people, read no further than it takes to pass `most` characters."""
    taken = []
    for chunk in _filtered(chunks):
        taken.append(chunk)
        most -= len(chunk.text or "")
        if most < 0:
            break
    return taken


def readable(artifact: Artifact) -> tuple[Part, ...]:
    """An artifact's parts for people, with streamed text joined."""
    return () if _is_interrupt(artifact) else joined(_filtered(artifact.chunks))


def in_artifacts(task: Task, most: int = sys.maxsize) -> str:
    """The artifacts as Markdown. One that was streamed and then sent whole under another id appears once."""
    texts: dict[str, str] = {}  # by the text without its outer white space
    streamed = ""  # the artifact before this one, if it came in chunks
    length = 0
    for artifact in task.artifacts.values():
        if length > most:
            break
        chunks = [] if _is_interrupt(artifact) else _beginning(artifact.chunks, most)
        text = _markdown(joined(chunks))
        key = text.strip()
        if not key or key in texts:
            continue
        if len(key) >= _SHORTEST_COPY and streamed.endswith(key):
            continue  # the stream also had what the model said before its tool calls
        if streamed and key.startswith(streamed):
            length -= len(texts.pop(streamed))
        texts[key] = text
        length += len(text)
        streamed = key if len(chunks) > 1 else ""
    return "\n\n".join(texts.values())


def _passage(chunks: list[str], most: int = sys.maxsize) -> str:
    return _markdown(joined(_beginning((Part(text=chunk) for chunk in chunks), most)))


def _in_messages(task: Task, most: int = sys.maxsize) -> str:
    """The answer as far as it was streamed in status messages or message events."""
    texts = []
    for passage in task.draft.passages:
        if most < 0:
            break
        texts.append(_passage(passage.chunks, most))
        most -= len(texts[-1])
    return "\n\n".join(text for text in (*texts, _markdown(task.attached)) if text)


def _merged(first: str, second: str) -> str:
    """Both texts, or one of them if it holds the other."""
    if second.strip() in first:
        return first
    return second if first.strip() in second else f"{first}\n\n{second}"


def _last_in_history(task: Task) -> str:
    """The agent's last words of this turn, looking past its inner workings."""
    for message in reversed(task.history.values()):
        if message.role != "agent" or message.mark or message.id in task.pieces:
            break
        text = shown(message.parts)
        if text:
            return text
    return ""


def produced(task: Task, most: int = sys.maxsize) -> str:
    """What the agent has made for people so far, as Markdown. Reading stops soon after `most` characters."""
    made = in_artifacts(task, most)
    written = _in_messages(task, most)
    if task.state == "input-required" and any(map(_is_interrupt, task.artifacts.values())):
        written = _merged(written, _last_in_history(task))  # a graph sends no progress, so this is its own text
    return _merged(written, made) if task.draft.superseded else _merged(made, written)


def _closing(task: Task) -> str:
    return shown(task.message.parts) if task.message and task.message.id not in task.pieces else ""


def last_words(task: Task) -> str:
    """Why the task paused or failed."""
    return _closing(task) or _last_in_history(task) or produced(task)


def result(task: Task) -> str:
    """The artifacts, or else the streamed text, and then whatever the closing message adds."""
    made = in_artifacts(task)
    closing = _closing(task)
    written = "" if task.draft.superseded and made else _in_messages(task)
    if not closing and (written or not made):
        remainder = task.draft.remainder()
        if written or len(remainder) > 1:
            written = _merged(written, _passage(remainder))
    return _merged(_merged(made, written), closing) or _last_in_history(task)
