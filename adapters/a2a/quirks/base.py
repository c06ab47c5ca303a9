"""The interface behind which a server's departures from A2A are kept. Its defaults follow the specification."""

from threadesk.adapters.a2a.bindings import Call
from threadesk.adapters.a2a.card import Card
from threadesk.adapters.a2a.link import Link
from threadesk.adapters.a2a.types import Json, Message, Task


class Quirks:
    """How to talk to one kind of server."""

    name = "standard"
    subscribes = True  # whether a task's events can be asked for again
    repeats_pauses = True  # whether the stream of an answer may report the pause that it answers
    legacy_parts = False  # whether it takes parts only as A2A 0.3 writes them

    def __init__(self, link: Link) -> None:
        self.link = link

    @staticmethod
    def recognises(card: Card) -> bool:
        return True

    def prepare(self, message: Message) -> Message:
        """Puts a message in the form that the server passes on whole. Raises Refused if it has none."""
        return message

    def name_pause(self, task: Task) -> str:
        """Gives `Task.pause_id`, for a server whose status does not tell one pause from the next."""
        return ""

    async def snapshot(self, task: Task) -> Json:
        """Asks how the task stands now."""
        return await self.link.ask(Call("GetTask", {"id": task.id}))

    async def cancel(self, task_id: str) -> None:
        await self.link.ask(Call("CancelTask", {"id": task_id}))
