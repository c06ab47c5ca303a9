"""The interface behind which a server's departures from A2A are kept. Its defaults follow the specification."""

from collections.abc import AsyncGenerator

from yarl import URL

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.following import Follower
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.a2a.wire.bindings import Call
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.a2a.wire.link import Link
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import PeerConfig


class Quirks:
    """How to talk to one kind of server."""

    name = "standard"  # as the `dialect` setting gives it
    subscribes = True  # whether a task's events can be asked for again
    repeats_pauses = True  # whether the stream of an answer may report the pause that it answers
    ends_with_snapshot = False  # whether its stream goes on after the last status, to give the whole task
    legacy_parts = False  # whether it takes parts only as A2A 0.3 writes them
    has_one_version = False  # whether it is useless to put a refused call in the other version of A2A

    def __init__(self, link: Link, config: PeerConfig) -> None:
        self.link = link
        self.config = config

    @staticmethod
    def recognises(card: AgentCard) -> bool:
        return True

    @staticmethod
    def card_places(url: URL) -> list[URL]:
        """Where to look for the card of an agent at this address, before the well-known paths."""
        return []

    def prepare(self, message: Message) -> Message:
        """Puts a message in the form that the server passes on whole. Raises Refused if it has none."""
        return message

    def params(self) -> Json:
        """What goes beside each message."""
        return {}

    def defers(self, outcome: Task | Refused) -> bool:
        """Whether a status or an error only says that the answer will come later."""
        return False

    def name_pause(self, task: Task) -> str:
        """Gives `Task.pause_id`, for a server whose status does not tell one pause from the next."""
        return ""

    async def confirm_end(self, turn: Turn) -> None:
        """Corrects the pause or the end at which a stream left the task, for a server that misreports it."""

    async def snapshot(self, task: Task) -> Json:
        """Asks how the task stands now."""
        return await self.link.ask(Call("GetTask", {"id": task.id}))

    async def cancel(self, task_id: str) -> None:
        await self.link.ask(Call("CancelTask", {"id": task_id}))

    def follow(self, turn: Turn, card: AgentCard, *, stream_first: bool) -> AsyncGenerator[Task]:
        """Yields the turn's task after each update, until it is settled."""
        subscribes = card.streaming and self.subscribes
        follower = Follower(self.link, self.snapshot, turn, self.config.patience_seconds, subscribes=subscribes)
        return follower.follow(stream_first=stream_first)
