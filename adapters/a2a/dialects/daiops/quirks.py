"""How to talk to daiops's server: where its card is, what goes with a message, and how a task is followed."""

import json
import re
import uuid
from collections.abc import AsyncGenerator
from dataclasses import replace

from yarl import URL

from threadesk.adapters.a2a.dialects.daiops.following import SessionFollower
from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Message, Task
from threadesk.adapters.a2a.wire.card import AgentCard
from threadesk.adapters.runtime.jsontext import Json

_WORKSPACE = re.compile(r"(?P<root>.*/workspaces/[^/]+)(?P<endpoint>/a2a)?/?")
_STILL_PROCESSING = re.compile(r"아직\s*처리\s*중|still[\s_-]*processing", re.IGNORECASE)
_SIGNAL_LENGTH = 200  # a longer text is an answer that happens to use the words


class DaiopsQuirks(Quirks):
    name = "daiops"
    has_one_version = True

    @staticmethod
    def recognises(card: AgentCard) -> bool:
        workspace = _WORKSPACE.fullmatch(URL(card.url).path)
        return card.legacy and workspace is not None and workspace["endpoint"] is not None

    @staticmethod
    def card_places(url: URL) -> list[URL]:
        workspace = _WORKSPACE.fullmatch(url.path)
        return [url.with_path(f"{workspace['root']}/agent-card")] if workspace else []

    def prepare(self, message: Message) -> Message:
        """Gives a first message a context, since a session is found again only by a key that the caller chose."""
        if message.context_id or message.task_id:
            return message
        return replace(message, context_id=str(uuid.uuid5(uuid.NAMESPACE_URL, f"threadesk:{message.id}")))

    def params(self) -> Json:
        """Only the limits that are configured: the runner aborts a job that reaches `max_turns`."""
        limits = {"max_turns": self.config.max_turns, "max_response_seconds": self.config.max_response_seconds}
        return {name: value for name, value in limits.items() if value}

    def defers(self, outcome: Task | Refused) -> bool:
        """Looks for the "still processing" signal, whose shape daiops does not document."""
        if not self.config.max_response_seconds:
            return False
        if isinstance(outcome, Refused):
            texts = [str(outcome)]
        elif outcome.message and outcome.state in ("working", "completed", "failed"):
            texts = [outcome.message.text, json.dumps(outcome.message.metadata, ensure_ascii=False)]
        else:
            return False
        return any(len(text) < _SIGNAL_LENGTH and _STILL_PROCESSING.search(text) for text in texts)

    async def snapshot(self, task: Task) -> Json:
        # It does not keep the caller's context, and gives the task's id in its place.
        return await super().snapshot(task) | {"contextId": None}

    def follow(self, turn: Turn, card: AgentCard, *, stream_first: bool) -> AsyncGenerator[Task]:
        return SessionFollower(self.link, self.snapshot, turn).follow()
