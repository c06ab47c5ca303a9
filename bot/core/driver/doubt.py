"""Finds out what became of a message whose response was lost, before it is sent again."""

import asyncio
import time
from dataclasses import dataclass

from threadesk.adapters.a2a.errors import PeerError, Refused
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.retry import delays
from threadesk.adapters.a2a.search import Trace
from threadesk.adapters.a2a.turn import PAUSES
from threadesk.adapters.a2a.types import Message
from threadesk.bot.model.records import Prompt

_PATIENCES_TO_RECORD = 5  # how long an agent may take to record a message that it is working on
_MOST_RESENDS = 3


class CannotTell(PeerError):
    """Nothing shows whether the agent has the message, so only a person may have it sent again."""


@dataclass
class Doubt:
    """What one job knows of its own tries. After a restart it knows only that the run's record says "unsure"."""

    sent_after: float
    reason: str = "Threadesk restarted while sending"
    resends_left: int = _MOST_RESENDS

    async def look_for_request(self, peer: Peer, message: Message, *, patiently: bool) -> Trace:
        looks = _Looks(peer, patiently, first_delay=peer.patience_seconds)
        while True:
            try:
                trace = await peer.find(message, self.sent_after)
            except Refused as error:
                if error.is_temporary:
                    raise
                trace = Trace()  # its store failed, which may pass
            else:
                if not trace.is_absent:
                    return trace
            if not await looks.wait_for_another():
                return trace

    async def look_for_answer(self, peer: Peer, task_id: str, prompt: Prompt, *, patiently: bool) -> Trace:
        """A task that has left the pause counts as found, since nothing may be sent to it any more."""
        looks = _Looks(peer, patiently, first_delay=peer.patience_seconds / 12)
        while True:
            try:
                task = await peer.get(task_id)
            except Refused as error:
                if not error.unsupported:
                    raise
                return Trace()
            if prompt.id in task.history or task.state not in PAUSES or not task.is_at(prompt.pause):
                return Trace(task.id)
            if not await peer.records_answers(task):
                return Trace()
            if not await looks.wait_for_another():
                return Trace(is_absent=True)

    def allow_resend(self, *, is_safe: bool) -> None:
        """Raises CannotTell unless a resend is safe, and there have been few."""
        if not is_safe or not self.resends_left:
            raise CannotTell(self.reason)
        self.resends_left -= 1


class _Looks:
    def __init__(self, peer: Peer, patiently: bool, first_delay: float) -> None:
        seconds = _PATIENCES_TO_RECORD * peer.patience_seconds if patiently else 0
        self._until = time.monotonic() + seconds
        self._delays = delays(first_delay, longest=2 * peer.patience_seconds)

    async def wait_for_another(self) -> bool:
        if time.monotonic() >= self._until:
            return False
        await asyncio.sleep(next(self._delays))
        return True
