"""What a graph's nodes see of their task, and can do in it. Every call is safe to replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from langgraph.types import interrupt

from threadesk.adapters.a2a import encode
from threadesk.adapters.a2a.types import THREADESK, Json, Message, Part, Task
from threadesk.agents.host import pauses
from threadesk.agents.host.agent import first_data
from threadesk.config.catalogue import Language, language_of

if TYPE_CHECKING:
    from threadesk.agents.host.delegates import Delegates
    from threadesk.agents.host.store import Record, Store


@dataclass
class Assignment:
    """A `key` names one step of one task. In a loop, put the round in it."""

    agent: str
    task: "Record"
    message: Message
    _store: "Store"
    _delegates: "Delegates"

    @cached_property
    def data(self) -> Json:
        return first_data(self.message.parts)

    @cached_property
    def language(self) -> Language:
        stated = self.data.get("language")
        return stated if stated in ("en", "ko") else language_of(self.message.text)

    async def earlier(self) -> list[Task]:
        """The caller's previous tasks in this context, oldest first."""
        return await self._store.earlier(self.task)

    async def say(self, key: str, text: str, kind: str = "note", **mark: object) -> None:
        metadata = {THREADESK: {"kind": kind, "by": self.agent, **mark}}
        await self.tell(Message(self.task.derive("say", key), (Part(text=text),), metadata=metadata))

    async def ask(self, key: str, text: str, schema: Json) -> Any:
        """Pauses the task until a person gives a value that fits the schema. The node then runs again from its top."""
        marker = {"answer_from": "person", "asked_by": self.agent}
        request = pauses.request(self.task.derive("ask", key), (Part(text=text),), schema, marker)
        return pauses.value_of(await self.answer_to(request))

    async def question(self, key: str, text: str, choices: Sequence[str] = ()) -> str:
        return str((await self.ask(key, text, pauses.question(tuple(choices))))["answer"])

    async def approval(self, key: str, text: str) -> tuple[bool, str]:
        """Whether the person approved, and their comment."""
        decision = await self.ask(key, text, pauses.APPROVAL)
        return decision["approved"], decision.get("comment", "")

    async def delegate(
        self, skill_id: str, key: str, text: str, data: Json | None = None, mark: Json | None = None
    ) -> Task:
        """Has the delegate with this skill do a task, and returns it once it has ended, in whatever state."""
        parts = (Part(text=text),) if data is None else (Part(text=text), Part(data=data))
        return await self._delegates.run(self, skill_id, Message(self.task.derive("delegate", key), parts), mark or {})

    async def tell(self, message: Message) -> None:
        """Says a whole message, once per id."""
        await self._store.report(self.task, "working", message)

    async def answer_to(self, request: Message) -> Message:
        """The stored answer. With none, the graph stops here and the request goes to the caller."""
        answer = await self._store.answer_to(self.task, request.id)
        # The host resumes a graph with no value, so `interrupt` never returns.
        return answer or interrupt(encode.message(request))
