"""A question in words, answered in words."""

from dataclasses import replace

from threadesk.adapters.a2a.prompt import Answer, Prompt
from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Message, Part, Task


def read(task: Task) -> Prompt:
    return Prompt(dialect="plain", kind="question", text=last_words(task))


def write(_: Prompt, answer: Answer, envelope: Message) -> Message:
    return replace(envelope, parts=(Part(text=answer.text),))
