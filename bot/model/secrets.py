"""The secrets that people provide: held in memory until they are sent, and masked wherever an agent repeats them.

A run stores only fingerprints. So any replica can mask a secret that it never held, also after a restart.
"""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import partial
from secrets import token_bytes
from typing import Any

from threadesk.adapters.a2a.forms.entries import EntryError, typed_json, typed_number
from threadesk.adapters.a2a.forms.secret_fields import MASK, is_withheld
from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import Entries, PromptContent
from threadesk.bot.model.escapes import Span, find_in_any_spelling
from threadesk.bot.model.fingerprints import Fingerprint, digest, fingerprint_of, key_name
from threadesk.bot.model.records import Prompt, Run

log = logging.getLogger(__name__)

_SHORTEST_PART = 4  # characters; masking a shorter part of a secret would only garble the text around it
# What Threadesk itself writes, and goes by. A short secret may occur in one by chance.
_OWN_EVENT_FIELDS = frozenset(("prompt", "hash", "asks", "say", "state", "file", "user", "to", "via", "agent"))
_OWN_CONTENT_FIELDS = frozenset(("dialect", "kind", "signs_off", "answer_within"))
# What an answer is built by. It would not fit, were one of them masked, as by the secret "password".
_SCHEMA_KEYWORDS = frozenset(("type", "format", "required", "$ref"))


def asks_for_secret(content: PromptContent) -> bool:
    """Whether words that are typed in answer to it may be a secret."""
    return content.kind in ("secret", "sign_in") or any(field.secret for field in content.fields)


def provides_secret(prompt: Prompt) -> bool:
    """Whether the prompt's stored answer can be sent only together with a secret."""
    content = prompt.content
    if content.kind == "secret" or content.takes_secret:
        return prompt.is_approved
    entries = prompt.answer.values if prompt.answer else {}
    return any(is_withheld(field, entries.get(field.name)) for field in content.fields)


class Secrets:
    """The first of `keys` makes fingerprints, and all of them read. Without any, they last as long as this process."""

    def __init__(self, credentials: Mapping[str, object], keys: Sequence[bytes] = ()) -> None:
        keys = keys or [token_bytes()]
        self._key = keys[0]
        self._keys = {key_name(key): key for key in keys}
        self._missing_keys: set[str] = set()
        self._credential_keys = {
            agent: hashlib.sha256(repr(each).encode()).digest() for agent, each in credentials.items()
        }
        self.held: dict[str, dict[str, str]] = {}  # by run and prompt

    def hold(self, run: Run, prompt_id: str, secret: str) -> str:
        """Keeps a secret in memory. Returns the run's `masks` with this secret's fingerprints added."""
        self.held.setdefault(run.id, {})[prompt_id] = secret
        return self._masks_with(run, _telling_texts(secret))

    def hold_entries(self, run: Run, prompt_id: str, entries: Entries) -> None:
        """Keeps the entries of a form's secret fields in memory, as JSON."""
        self.held.setdefault(run.id, {})[prompt_id] = json.dumps(entries, ensure_ascii=False)

    def masks_with_entries(self, run: Run, content: PromptContent, entries: Entries) -> str:
        """The run's `masks` with the fingerprints of these entries added. What was picked from a menu is no secret."""
        texts: list[str] = []
        for field in content.fields:
            entry = entries.get(field.name)
            if not isinstance(entry, str) or field.choices:
                continue
            texts += _telling_texts(entry)
            if field.kind in ("number", "integer"):
                with suppress(EntryError):
                    texts.append(str(typed_number(entry, field.kind)))
        return self._masks_with(run, texts)

    def all_held(self) -> list[str]:
        held = [secret for by_prompt in list(self.held.values()) for secret in by_prompt.values()]
        return [text for secret in held for text in _telling_texts(secret)]

    def masked(self, run: Run, text: str) -> str:
        if not run.masks:
            return text
        return _covered(text, find_in_any_spelling(text, partial(_find, self._fingerprints(run))))

    def masked_bytes(self, run: Run, content: bytes) -> bytes:
        if not run.masks:
            return content
        try:
            return self.masked(run, content.decode()).encode()
        except UnicodeDecodeError:  # not text, so nothing in it is an escape
            text = content.decode(errors="surrogateescape")
            return _covered(text, _find(self._fingerprints(run), text)).encode(errors="surrogateescape")

    def masked_event(self, run: Run, data: Json) -> Json:
        """An event's stored form, with all the text in it masked."""
        if not run.masks:
            return data
        masked: Json = self._masked_text(run, data, spared=_OWN_EVENT_FIELDS)
        return masked

    def masked_content(self, run: Run, content: PromptContent) -> PromptContent:
        if not run.masks:
            return content
        given = content.model_dump(mode="json")
        masked = self._masked_text(run, given, spared=_OWN_CONTENT_FIELDS | {"fields", "calls", "ref"})
        masked["fields"] = [self._masked_text(run, each, spared={"name", "kind"}) for each in given["fields"]]
        masked["calls"] = [
            self._masked_text(run, call, spared={"id", "arguments"})
            | {"arguments": self._masked_data(run, call["arguments"])}
            for call in given["calls"]
        ]
        masked["ref"] = {name: self._masked_ref_part(run, name, part) for name, part in given["ref"].items()}
        return PromptContent(**masked)

    def _masked_ref_part(self, run: Run, name: str, part: Any) -> Any:
        if name == "id":
            return part
        return self._masked_schema(run, part) if name == "schema" else self._masked_data(run, part)

    def _masked_schema(self, run: Run, node: Any) -> Any:
        if isinstance(node, list):
            return [self._masked_schema(run, each) for each in node]
        if not isinstance(node, dict):
            return self.masked(run, node) if isinstance(node, str) else node
        masked = {key: self._masked_schema(run, each) for key, each in node.items()}
        keywords = {key: node[key] for key in _SCHEMA_KEYWORDS & node.keys() if not isinstance(node[key], dict)}
        return masked | keywords

    def _masked_text(self, run: Run, value: Any, spared: Set[str] = frozenset()) -> Any:
        """Masks the strings in a structure that Threadesk reads, other than those under its `spared` keys."""
        if isinstance(value, str):
            return self.masked(run, value)
        if isinstance(value, list):
            return [self._masked_text(run, each) for each in value]
        if isinstance(value, dict):
            return {key: each if key in spared else self._masked_text(run, each) for key, each in value.items()}
        return value

    def _masked_data(self, run: Run, value: Any) -> Any:
        """Masks data that Threadesk only shows: its keys and numbers too."""
        if isinstance(value, str):
            return self.masked(run, value)
        if isinstance(value, list):
            return [self._masked_data(run, each) for each in value]
        if isinstance(value, dict):
            return {self.masked(run, key): self._masked_data(run, each) for key, each in value.items()}
        if type(value) in (int, float) and MASK in self.masked(run, str(value)):
            return MASK
        return value

    def _masks_with(self, run: Run, texts: Iterable[str]) -> str:
        added = [fingerprint_of(self._key, text) for text in texts]
        return " ".join(dict.fromkeys([*run.masks.split(), *added]))

    def _fingerprints(self, run: Run) -> list[Fingerprint]:
        fingerprints = []
        for stored in run.masks.split():
            length, initial, whole, name, *is_rekeyed = stored.split(":")
            key = self._keys.get(name)
            if key is None:
                self._report_missing_key(run, name)
            elif is_rekeyed:
                both = partial(_digest_twice, key, self._credential_keys.get(run.agent, b""))
                fingerprints.append(Fingerprint(int(length), initial, whole, both))
            else:
                fingerprints.append(Fingerprint(int(length), initial, whole, partial(digest, key)))
        return fingerprints

    def _report_missing_key(self, run: Run, name: str) -> None:
        if name not in self._missing_keys:
            self._missing_keys.add(name)
            log.warning(
                "run %s: a secret cannot be masked, since it was given under a key that this process lacks."
                " Give every replica the same THREADESK_SECRET_KEY.",
                run.id,
            )


def _digest_twice(key: bytes, inner_key: bytes, text: str) -> str:
    return digest(key, digest(inner_key, text))


def _telling_texts(secret: str) -> Iterator[str]:
    """The texts that would give a secret away: itself without the space around it, and its values if it is JSON."""
    stripped = secret.strip()
    if stripped:
        yield stripped
    if stripped.startswith(("{", "[", '"', "“")):
        with suppress(EntryError):
            for part in _leaves(typed_json(stripped)):
                yield from (text for text in _telling_texts(part) if len(text) >= _SHORTEST_PART)


def _leaves(value: Any) -> Iterator[str]:
    """The strings and numbers in some JSON."""
    unread = [value]
    while unread:
        node = unread.pop()
        if isinstance(node, dict):
            unread += node.values()
        elif isinstance(node, list):
            unread += node
        elif type(node) in (str, int, float):
            yield str(node)


def _find(fingerprints: list[Fingerprint], text: str) -> list[Span]:
    return [span for fingerprint in fingerprints for span in fingerprint.find(text)]


def _covered(text: str, spans: list[Span]) -> str:
    """The text with a mask in place of each span. Spans that overlap share one."""
    pieces = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
