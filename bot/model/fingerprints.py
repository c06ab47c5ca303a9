"""Fingerprints, by which a secret can be found in a text without being known.

One is `length:initial:whole:key`: keyed digests of the secret's first character and of all of it, and which key that
was. The key is in no database, so the stored data gives nothing to guess against.
"""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass

from threadesk.bot.model.escapes import Span

# Marks one that was made under its agent's credential, which may have been empty, and has been keyed once more since.
REKEYED = "rekeyed"


def digest(key: bytes, text: str) -> str:
    return hashlib.blake2s(text.encode(errors="surrogatepass"), key=key, digest_size=16).hexdigest()


def key_name(key: bytes) -> str:
    return digest(key, "")[:8]


def fingerprint_of(key: bytes, secret: str) -> str:
    return f"{len(secret)}:{digest(key, secret[0])}:{digest(key, secret)}:{key_name(key)}"


def rekeyed(key: bytes, old_fingerprint: str) -> str:
    """Puts a fingerprint that was made under an agent's credential under the key as well."""
    length, initial, whole = old_fingerprint.split(":")
    return f"{length}:{digest(key, initial)}:{digest(key, whole)}:{key_name(key)}:{REKEYED}"


@dataclass(frozen=True)
class Fingerprint:
    """A stored fingerprint, with the digest that it was made by."""

    length: int
    initial: str
    whole: str
    digest: Callable[[str], str]

    def find(self, text: str) -> list[Span]:
        """Where the text holds the secret. Only places with its first character are tried."""
        if len(text) < self.length:
            return []
        initial = next((each for each in set(text) if self.digest(each) == self.initial), None)
        if initial is None:
            return []
        starts = (match.start() for match in re.finditer(re.escape(initial), text))
        candidates = (text[start : start + self.length] for start in starts)
        secret = next((each for each in candidates if self.digest(each) == self.whole), None)
        if secret is None:
            return []
        return [match.span() for match in re.finditer(re.escape(secret), text)]
