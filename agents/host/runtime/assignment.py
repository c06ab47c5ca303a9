"""What a graph's nodes see of their task, and can do in it. Every call is safe to replay."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from threadesk.adapters.a2a.dialects.structured.offers import CORRECTIONS, SUGGESTIONS
from threadesk.adapters.a2a.prompt import Corrections
from threadesk.adapters.a2a.types import QUOTED, THREADESK, File, Message, Part, Task, text_of
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.adapters.a2a.wire.identity import Decision
from threadesk.adapters.model import Messages, Reply
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.budget import Usage
from threadesk.agents.host.runtime import pauses
from threadesk.agents.host.runtime.attachments import with_files
from threadesk.agents.host.runtime.delegates import Delegates
from threadesk.agents.host.runtime.model_calls import ModelCalls
from threadesk.agents.host.runtime.running_task import RunningTask
from threadesk.config.catalogue import say


@dataclass
class Assignment(RunningTask):
    """A graph's handle on its task: it reads the request, asks people, delegates, and calls the model.

    A `key` names one step of one task. In a loop, put the round in it.
    """

    _delegates: Delegates
    _calls: ModelCalls

    @cached_property
    def text(self) -> str:
        """The opening message's text, followed by its attached text files. Only a model can use a quoted thread."""
        parts = self.message.parts
        if self.brain == "rule":
            parts = tuple(part for part in parts if part.metadata != QUOTED)
        text, _ = with_files(text_of(parts), replace(self.message, parts=parts))
        return text

    @property
    def quoted(self) -> str:
        """The thread that the opening message quotes as its background, if any."""
        return text_of(tuple(part for part in self.message.parts if part.metadata == QUOTED))

    @property
    def files(self) -> list[File]:
        """The opening message's files that came with their bytes. A link is never fetched."""
        return [part.file for part in self.message.parts if part.file and part.file.content is not None]

    @property
    def brain(self) -> Literal["openai", "rule"]:
        """Whether this agent has a model to call, or must work by rules."""
        return "openai" if self._calls.model else "rule"

    @property
    def brain_fell_back(self) -> bool:
        """Whether BRAIN asks for a model, but there is neither a key nor an address."""
        return self._calls.fell_back

    async def complete(self, key: str, messages: Messages, schema: Json | None = None) -> Reply:
        """Asks the model. Not every server enforces a schema, so check the reply."""
        return await self._calls.complete(self, key, messages, schema)

    async def usage(self) -> Usage:
        """What this task and all tasks below it have used so far."""
        return await self._calls.spending.usage(self.task.id)

    def earlier(self, *, newest_first: bool = False) -> AsyncIterator[Task]:
        """The caller's previous tasks in this context. They are read as they are asked for, so stop when you can."""
        return self._store.earlier(self.task, newest_first=newest_first)

    async def say(self, key: str, text: str, kind: str = "note", **mark: object) -> None:
        """Sends the caller a note, or a marked message of another kind."""
        await self.tell(self.marked(self.task.derive("say", key), text, {"kind": kind, **mark}))

    async def ask(self, key: str, text: str, schema: Json) -> Any:
        """Pauses the task until a person gives a value that fits the schema. The node then runs again from its top."""
        return pauses.value_of(await self._ask(key, text, schema))

    async def question(self, key: str, text: str, choices: Sequence[str] = (), suggestions: Sequence[str] = ()) -> str:
        """Pauses the task until a person answers.

        With `choices`, the answer is one of them. `suggestions` are buttons too, but any other words will also do.
        """
        offers = {SUGGESTIONS: list(suggestions)} if suggestions else None
        answer = await self._ask(key, text, pauses.question(tuple(choices)), offers)
        return await self.read_files(str(pauses.value_of(answer)["answer"]), answer)

    async def approval(self, key: str, text: str, corrections: Corrections | None = None) -> tuple[bool, str]:
        """Pauses the task until a person decides. Returns whether they approved, and their comment.

        With `corrections`, the card offers "That's wrong", whose entries come back as the comment of a rejection.
        """
        offers = {CORRECTIONS: corrections.model_dump(mode="json")} if corrections else None
        answer = await self._ask(key, text, pauses.APPROVAL, offers)
        decision = pauses.value_of(answer)
        comment = await self.read_files(decision.get("comment", ""), answer)
        return decision["approved"], comment

    async def decision(self, key: str | None = None) -> Decision | None:
        """Who answered the `ask`, `question` or `approval` with this key, or with no key the latest pause."""
        identity = await self.identity_at_answer(None if key is None else self.task.derive("ask", key))
        return identity.decision if identity else None

    async def skills(self) -> list[Skill]:
        """What the delegates' cards offer. A delegate that cannot be reached offers nothing."""
        return await self._delegates.skills()

    async def delegate(
        self,
        skill_id: str,
        key: str,
        text: str,
        data: Json | None = None,
        mark: Json | None = None,
        files: Sequence[File] = (),
        quoted: str = "",
    ) -> Task:
        """Has the delegate with this skill do a task, and returns it once it has ended, in whatever state."""
        parts = [Part(text=text)]
        if data is not None:
            parts.append(Part(data=data))
        parts.extend(Part(file=file) for file in files)
        if quoted:
            parts.append(Part(text=quoted, metadata=QUOTED))
        opening = Message(self.task.derive("delegate", key), tuple(parts))
        return await self._delegates.run(self, skill_id, opening, mark or {})

    async def read_files(self, words: str, message: Message) -> str:
        """The words followed by the message's files. A note names each file that is left out."""
        text, left_out = with_files(words, message)
        await self.tell_unread(message, left_out)
        return text

    async def tell_unread(self, message: Message, left_out: Sequence[tuple[str, str]]) -> None:
        """Says which of the message's files were not read. Each is a name and the catalogue entry of the reason."""
        for number, (name, reason) in enumerate(left_out):
            plain = " ".join(name.replace("`", "'").split())  # it stands in a code span
            await self.say(f"file-{message.id}-{number}", say(reason, self.language, name=plain))

    async def _ask(self, key: str, text: str, schema: Json, offers: Json | None = None) -> Message:
        shown = Part(text=text, metadata={THREADESK: offers} if offers else {})
        marker = {"answer_from": "person", "asked_by": self.agent}
        request = pauses.request(self.task.derive("ask", key), (shown,), schema, marker)
        return await self.answer_to(request)
