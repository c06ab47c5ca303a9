"""Puts one part of a copy in its place exactly once, in the way that a thread's rows are."""

import hashlib
from dataclasses import dataclass, replace

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.outbox.posting import Posting
from threadesk.bot.slack.store import CopyStore, Part
from threadesk.bot.slack.views.view import View


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:24]


@dataclass(slots=True)
class CopyPosting(Posting):
    """Its `thread` has the id of the prompt's thread, but the place and the cursor of the part."""

    copies: CopyStore
    part: Part

    @property
    def _slot(self) -> str:
        return f"copy:{_digest(self.part.prompt_id, self.part.recipient, self.part.name)}"

    async def show(self, view: View) -> None:
        """Posts the view or edits its message, unless the part shows just that already."""
        part = self.part
        digest = _digest(view.text, view.above, view.below)
        if part.shown == digest:
            return
        may_be_older = part.unsure and view.prompt is not None  # a card that is only found may show an older state
        part.ts = await self._deliver_somehow(replace(view, slot=self._slot))
        await self.store.keep_message(self.thread.id, self._slot, part.ts, transient=False)
        part.shown = "" if may_be_older else digest
        self.thread.fallback = 0
        await self._save_step(0)
        if may_be_older:
            await self.show(view)

    def _marker(self) -> Json:
        return {"id": f"{self._slot}:{self.thread.fallback}:{self.thread.step}"}

    async def _save_step(self, step: int, *, unsure: bool = False) -> None:
        self.thread.step = step
        self.thread.unsure = unsure
        self.part.step = step
        self.part.unsure = unsure
        self.part.fallback = int(self.thread.fallback)
        await self.copies.save(self.part)
