"""Strands Agents: interrupts that a hook or a tool raised, each answered by its id."""

from dataclasses import replace

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.dialects.interrupts import interrupt_call, interrupt_prompt, responses, unanswered
from threadesk.adapters.a2a.forms.entries import EntryError
from threadesk.adapters.a2a.forms.untrusted import as_list, as_object, as_text
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.config.peers import Interrupts

_CONSENT = "y"  # the word that Strands' own examples and interventions test for


class StrandsDialect(Dialect):
    name = "strands"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        """The message's text is left out: it only repeats the interrupts as Python literals."""
        parts = task.message.parts if task.message else ()
        pending = [as_object(each) for part in parts for each in as_list(as_object(part.data).get("interrupts"))]
        if not pending or not all(as_text(each.get("interruptId")) for each in pending):
            return None
        calls = [interrupt_call(each["interruptId"], as_text(each.get("name")), each.get("reason")) for each in pending]
        return interrupt_prompt(self.name, calls, interrupts, yes=_CONSENT)

    def validate(self, prompt: PromptContent, answer: Answer) -> dict[str, EntryError]:
        return unanswered(prompt, answer)

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        parts = [
            Part(data={"interruptResponse": {"interruptId": interrupt_id, "response": response}})
            for interrupt_id, response in responses(prompt, answer).items()
        ]
        return replace(envelope, parts=tuple(parts))
