"""A question in words, answered in words."""

from dataclasses import replace

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.config.peers import Interrupts


class PlainDialect(Dialect):
    name = "plain"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent:
        return PromptContent(dialect=self.name, kind="question", text=last_words(task), may_be_approval=True)

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        return replace(envelope, parts=(Part(text=answer.text),))
