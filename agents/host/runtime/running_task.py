"""A task while its graph runs: its opening message, and the line back to its caller."""

from dataclasses import dataclass
from functools import cached_property

from langgraph.types import interrupt

from threadesk.adapters.a2a.types import THREADESK, Message, Part
from threadesk.adapters.a2a.wire import encode
from threadesk.adapters.a2a.wire.identity import Identity, read_identity
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import first_data
from threadesk.agents.host.store.tasks import TaskRow, TaskStore
from threadesk.config.catalogue import Language, language_of


@dataclass
class RunningTask:
    """The part of an `Assignment` that delegations and model calls work with."""

    agent: str
    task: TaskRow
    message: Message
    _store: TaskStore

    @cached_property
    def data(self) -> Json:
        """The opening message's first data part that is an object."""
        return first_data(self.message.parts)

    @cached_property
    def language(self) -> Language:
        """The language that the caller names, or else that of the opening message."""
        stated = self.data.get("language")
        return stated if stated in ("en", "ko") else language_of(self.message.text)

    @cached_property
    def identity(self) -> Identity | None:
        """Who is asking, and where, by the word of the task's caller. None if it did not say."""
        return read_identity(self.message, self.task.caller)

    async def identity_at_answer(self, request_id: str | None = None) -> Identity | None:
        """The identity with the decision behind one answer, by default the newest. The requester never changes."""
        if request_id is None:
            answers = await self._store.answers(self.task, newest_only=True) if self.task.message_count > 1 else []
            if not answers:
                return self.identity
            answer: Message | None = answers[0][1]
        else:
            answer = await self._store.answer_to(self.task, request_id)
        stated = read_identity(answer, self.task.caller) if answer else None
        if self.identity is None:
            return stated
        return self.identity.model_copy(update={"decision": stated.decision if stated else None})

    def marked(self, message_id: str, text: str, mark: Json) -> Message:
        """A message of this agent's, which is a note unless the mark gives another kind."""
        metadata = {THREADESK: {"kind": "note", "by": self.agent, **mark}}
        return Message(message_id, (Part(text=text),), metadata=metadata)

    async def tell(self, message: Message) -> None:
        """Sends the caller a whole message, once per id."""
        await self._store.report(self.task, "working", message)

    async def answer_to(self, request: Message, draft: str = "") -> Message:
        """The stored answer. With none, the graph stops here, and the caller gets the request with its `draft`."""
        answer = await self._store.answer_to(self.task, request.id)
        if draft:
            await self._store.draft(self.task, "" if answer else draft)
        # The host continues the graph with no value for this interrupt, so it never returns.
        return answer or interrupt({THREADESK: encode.message(request)})
