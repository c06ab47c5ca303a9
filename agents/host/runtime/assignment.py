"""What a graph's nodes see of their task, and can do in it. Every call is safe to replay."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from langgraph.types import interrupt

from threadesk.adapters.a2a.types import QUOTED, THREADESK, File, Message, Part, Task, text_of
from threadesk.adapters.a2a.wire import encode
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.adapters.model import Messages, Reply
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import first_data
from threadesk.agents.host.runtime import pauses
from threadesk.agents.host.runtime.attachments import with_files
from threadesk.agents.host.store.tasks import TaskRow, TaskStore
from threadesk.config.catalogue import Language, language_of, say

if TYPE_CHECKING:
    from threadesk.agents.host.runtime.delegates import Delegates
    from threadesk.agents.host.store.spending import Usage


@dataclass
class Assignment:
    """A `key` names one step of one task. In a loop, put the round in it."""

    agent: str
    task: TaskRow
    message: Message
    _store: TaskStore
    _delegates: "Delegates"
    _calls: "Calls"

    @cached_property
    def text(self) -> str:
        """The opening message's text, followed by its attached text files. Only a model can use a quoted thread."""
        parts = tuple(part for part in self.message.parts if part.metadata != QUOTED or self.brain != "rule")
        return with_files(text_of(parts), self.message)[0]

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
        return "openai" if self._calls.model else "rule"

    @property
    def brain_fell_back(self) -> bool:
        """BRAIN asks for a model, but there is neither a key nor an address."""
        return self._calls.fell_back

    @cached_property
    def data(self) -> Json:
        return first_data(self.message.parts)

    @cached_property
    def language(self) -> Language:
        stated = self.data.get("language")
        return stated if stated in ("en", "ko") else language_of(self.message.text)

    async def complete(self, key: str, messages: Messages, schema: Json | None = None) -> Reply:
        """Asks the model. Not every server enforces a schema, so check the reply."""
        return await self._calls.complete(self, key, messages, schema)

    async def usage(self) -> "Usage":
        """What this task and all tasks below it have used so far."""
        return await self._calls.ledger.usage(self.task.id)

    def earlier(self, *, newest_first: bool = False) -> AsyncIterator[Task]:
        """The caller's previous tasks in this context. They are read as they are asked for, so stop when you can."""
        return self._store.earlier(self.task, newest_first=newest_first)

    async def say(self, key: str, text: str, kind: str = "note", **mark: object) -> None:
        metadata = {THREADESK: {"kind": kind, "by": self.agent, **mark}}
        await self.tell(Message(self.task.derive("say", key), (Part(text=text),), metadata=metadata))

    async def ask(self, key: str, text: str, schema: Json) -> Any:
        """Pauses the task until a person gives a value that fits the schema. The node then runs again from its top."""
        return pauses.value_of(await self._ask(key, text, schema))

    async def question(self, key: str, text: str, choices: Sequence[str] = ()) -> str:
        answer = await self._ask(key, text, pauses.question(tuple(choices)))
        return await self.read_files(str(pauses.value_of(answer)["answer"]), answer)

    async def approval(self, key: str, text: str) -> tuple[bool, str]:
        """Whether the person approved, and their comment."""
        answer = await self._ask(key, text, pauses.APPROVAL)
        decision = pauses.value_of(answer)
        return decision["approved"], await self.read_files(decision.get("comment", ""), answer)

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
        parts = (Part(text=text), *([] if data is None else [Part(data=data)]), *(Part(file=file) for file in files))
        if quoted:
            parts += (Part(text=quoted, metadata=QUOTED),)
        return await self._delegates.run(self, skill_id, Message(self.task.derive("delegate", key), parts), mark or {})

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

    async def _ask(self, key: str, text: str, schema: Json) -> Message:
        marker = {"answer_from": "person", "asked_by": self.agent}
        return await self.answer_to(pauses.request(self.task.derive("ask", key), (Part(text=text),), schema, marker))

    async def tell(self, message: Message) -> None:
        """Says a whole message, once per id."""
        await self._store.report(self.task, "working", message)

    async def answer_to(self, request: Message, draft: str = "") -> Message:
        """The stored answer. With none, the graph stops here, and the caller gets the request with its `draft`."""
        answer = await self._store.answer_to(self.task, request.id)
        if draft:
            await self._store.draft(self.task, "" if answer else draft)
        # The host continues the graph with no value for this interrupt, so it never returns.
        return answer or interrupt({THREADESK: encode.message(request)})
