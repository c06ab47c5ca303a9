"""The secrets that people provide: held in memory until they are sent, and masked wherever an agent repeats them.

A run stores only fingerprints, keyed by its agent's credential, which is in no database. So any replica can mask a
secret that it never held, also after a restart, and the stored data gives nothing to guess against.
"""

import hashlib
import re
from collections.abc import Mapping
from functools import partial

from threadesk.adapters.runtime.jsontext import sanitized
from threadesk.bot.model.content import PromptContent
from threadesk.bot.model.records import Run

MASK = "••••"


class Secrets:
    def __init__(self, credentials: Mapping[str, object]) -> None:
        self._keys = {agent: hashlib.sha256(repr(each).encode()).digest() for agent, each in credentials.items()}
        self.held: dict[str, dict[str, str]] = {}  # by run and prompt

    def hold(self, run: Run, prompt_id: str, secret: str) -> str:
        """Keeps a secret in memory. Returns the run's `masks` with this secret's fingerprint added."""
        self.held.setdefault(run.id, {})[prompt_id] = secret
        fingerprint = f"{len(secret)}:{self._digest(run, secret[:1])}:{self._digest(run, secret)}"
        return f"{run.masks} {fingerprint}".strip()

    def all_held(self) -> list[str]:
        return [secret for by_prompt in list(self.held.values()) for secret in by_prompt.values()]

    def masked(self, run: Run, text: str) -> str:
        for fingerprint in run.masks.split():
            secret = self._find(run, fingerprint, text)
            if secret:
                text = text.replace(secret, MASK)
        return text

    def masked_bytes(self, run: Run, content: bytes) -> bytes:
        if not run.masks:
            return content
        return self.masked(run, content.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def masked_content(self, run: Run, content: PromptContent) -> PromptContent:
        if not run.masks:
            return content
        return PromptContent(**sanitized(content.model_dump(mode="json"), text=partial(self.masked, run)))

    def _find(self, run: Run, fingerprint: str, text: str) -> str | None:
        """The secret behind a fingerprint, if the text holds it. Only places with its first character are tried."""
        length, first_digest, whole_digest = fingerprint.split(":")
        initial = next((each for each in set(text) if self._digest(run, each) == first_digest), None)
        if initial is None:
            return None
        for match in re.finditer(re.escape(initial), text):
            candidate = text[match.start() : match.start() + int(length)]
            if self._digest(run, candidate) == whole_digest:
                return candidate
        return None

    def _digest(self, run: Run, text: str) -> str:
        key = self._keys.get(run.agent, b"")
        return hashlib.blake2s(text.encode(errors="surrogateescape"), key=key, digest_size=16).hexdigest()
