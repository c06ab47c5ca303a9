"""Binds a decision to all that was shown, so that it goes only to a task that still asks that very thing."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field

from threadesk.adapters.a2a import reading
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.turn import PAUSES
from threadesk.adapters.a2a.types import Task
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.core.driver import artifacts
from threadesk.bot.model.content import File, PromptContent
from threadesk.bot.model.prompt_text import is_literal
from threadesk.bot.model.records import Run


def with_file_labels(content: PromptContent, labels: list[str]) -> PromptContent:
    """An approval's text ends with the name and digest of each file that comes with it."""
    if not labels or content.kind != "approval":
        return content
    digests = "\n".join(labels)
    if not is_literal(content):
        digests = reading.fenced(digests)
    return content.model_copy(update={"text": f"{content.text}\n\n{digests}"})


def asks_the_same(current: PromptContent, signed: PromptContent) -> bool:
    """Whether two pauses ask the same in words and data. Their work and files are compared apart."""
    own_text, _, labels = signed.text.rpartition("\n\n```")
    has_same_text = current.text == signed.text or (current.text == own_text and "  sha256:" in labels)
    names = ("kind", "ref", "calls", "choices")
    return has_same_text and all(getattr(current, name) == getattr(signed, name) for name in names)


@dataclass
class PausedWork:
    """Reads the artifacts and files of one run's pause, and downloads each file once."""

    dispatcher: Dispatcher
    peer: Peer
    run: Run
    _downloads: artifacts.Downloads = field(default_factory=dict)

    async def files(self, task: Task) -> artifacts.Fetched:
        return await artifacts.fetch_files(self.peer, task, self.dispatcher.config.files, self._downloads)

    async def baseline(self, task: Task) -> str:
        """The digest to compare with before an answer is sent. Empty for a pause at which nothing can be approved.

        It is of the stored task, which is what will be read then: a stream brings only its own turn's artifacts.
        """
        if task.state != "input-required":
            return ""
        content = read_prompt(task, self.peer.interrupts)
        if content.kind != "approval" and not content.may_be_approval:
            return ""
        if not (await self.peer.card()).deduplicates:  # our own agents stream the task as it is stored
            with suppress(PeerError):
                stored = await self.peer.get(task.id)
                if stored.state == task.state and (stored.message is None or stored.pause == task.pause):
                    return await self._digest(stored)
        return await self._digest(task)

    async def still_asks(self, task: Task, pause: str, signed: PromptContent) -> bool:
        if task.state not in PAUSES:
            return False
        if signed.work_digest and await self._digest(task) != signed.work_digest:
            return False
        current = self.dispatcher.secrets.masked_content(self.run, read_prompt(task, self.peer.interrupts))
        if task.message is None and current.dialect == "plain":
            return True  # the snapshot does not say what is asked
        is_harmless = signed.kind != "approval" and not signed.may_be_approval
        if is_harmless and task.pause == pause:
            return current.kind == signed.kind
        return asks_the_same(current, signed)

    async def _digest(self, task: Task) -> str:
        secrets = self.dispatcher.secrets
        parts = [part for artifact in task.artifacts.values() for part in reading.readable(artifact)]
        written = json.dumps([[part.text, part.data] for part in parts if not part.file], sort_keys=True)
        digest = hashlib.sha256(secrets.masked(self.run, written).encode(errors="replace"))
        for file in await self.files(task):
            content = secrets.masked_bytes(self.run, file.content or b"") if isinstance(file, File) else b""
            digest.update(artifacts.label_of(file.name, content).encode(errors="replace"))
        return digest.hexdigest()
