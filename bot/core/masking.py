"""The secrets that people provide: held in memory until they are sent, and masked wherever an agent repeats them.

A run stores only fingerprints, keyed by its agent's credential, which is in no database. So any replica can mask a
secret that it never held, also after a restart, and the stored data gives nothing to guess against.
"""

import hashlib
import re
from collections.abc import Mapping
from functools import partial

from threadesk.adapters.a2a.prompt import PromptContent
from threadesk.adapters.runtime.jsontext import sanitized
from threadesk.bot.core.records import Run

MASK = "••••"


class Secrets:
    def __init__(self, credentials: Mapping[str, object]) -> None:
        self._keys = {agent: hashlib.sha256(repr(each).encode()).digest() for agent, each in credentials.items()}
        self.held: dict[str, dict[str, str]] = {}  # by run and prompt

    def _digest(self, run: Run, text: str) -> str:
        return hashlib.blake2s(
            text.encode(errors="surrogateescape"), key=self._keys.get(run.agent, b""), digest_size=16
        ).hexdigest()

    def hold(self, run: Run, ask_id: str, secret: str) -> str:
        """Returns the run's `masks` with this secret's added."""
        self.held.setdefault(run.id, {})[ask_id] = secret
        return f"{run.masks} {len(secret)}:{self._digest(run, secret[:1])}:{self._digest(run, secret)}".strip()

    def masked(self, run: Run, text: str) -> str:
        for length, first, whole in (each.split(":") for each in run.masks.split()):
            initial = next((each for each in set(text) if self._digest(run, each) == first), None)
            for match in re.finditer(re.escape(initial), text) if initial else ():
                if self._digest(run, candidate := text[match.start() : match.start() + int(length)]) == whole:
                    text = text.replace(candidate, MASK)
                    break
        return text

    def masked_bytes(self, run: Run, content: bytes) -> bytes:
        if not run.masks:
            return content
        return self.masked(run, content.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def masked_prompt(self, run: Run, prompt: PromptContent) -> PromptContent:
        return (
            PromptContent(**sanitized(prompt.model_dump(mode="json"), text=partial(self.masked, run)))
            if run.masks
            else prompt
        )
