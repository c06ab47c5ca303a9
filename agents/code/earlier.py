"""Finds what a conversation has built so far, so that its examples outlast a stopped or expired run."""

from collections.abc import AsyncIterator

from threadesk.adapters.a2a.types import QUOTED, Message, Task, text_of
from threadesk.agents.code.work import Draft
from threadesk.agents.host import data_of
from threadesk.agents.host.runtime.attachments import with_files


async def newest_draft(newest_first: AsyncIterator[Task]) -> Draft | None:
    """The last draft that a task ended with. What the person said in unfinished tasks since then is `pending`."""
    pending: list[str] = []
    async for task in newest_first:
        stored = data_of(task).get("draft")
        if stored:
            draft = Draft.model_validate(stored)
            return draft.model_copy(update={"pending": (*draft.pending, *reversed(pending))})
        if task.state not in ("completed", "rejected"):
            said = [
                with_files(_words(message), message)[0] for message in task.history.values() if message.role == "user"
            ]
            pending.extend(filter(None, reversed(said)))
    return Draft(code="", pending=tuple(reversed(pending))) if pending else None


def _words(message: Message) -> str:
    """The text of a request, or the words in the answer to a question or an approval."""
    for part in message.parts:
        if isinstance(part.data, dict) and part.data.keys() & {"answer", "comment"}:
            return str(part.data.get("answer") or part.data.get("comment") or "")
    return text_of(tuple(part for part in message.parts if part.metadata != QUOTED))
