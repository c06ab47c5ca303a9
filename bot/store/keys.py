"""The keys of secrets' fingerprints. They outlast a restart and reach every replica, but are in no database."""

import hashlib
import os
import secrets
from contextlib import suppress
from tempfile import NamedTemporaryFile

from threadesk.config.files import ConfigError, home

KEY_VARIABLE = "THREADESK_SECRET_KEY"
KEY_FILE = "secret.key"
_SHORTEST_KEY = 16  # characters; a shorter one could be guessed together with the secret


def fingerprint_keys() -> list[bytes]:
    """Every key at hand, the best first. The Slack token serves because replicas share it with no further set-up."""
    chosen = os.environ.get(KEY_VARIABLE, "").strip()
    if 0 < len(chosen) < _SHORTEST_KEY:
        raise ConfigError(f"{KEY_VARIABLE} needs at least {_SHORTEST_KEY} characters. Try `openssl rand -hex 32`.")
    sources = [chosen, os.environ.get("SLACK_BOT_TOKEN", "").strip(), _read_key_file()]
    known = [source for source in sources if source] or [_make_key_file()]
    return [hashlib.blake2s(os.fsencode(source), person=b"masks").digest() for source in known]


def _read_key_file() -> str:
    try:
        return (home() / KEY_FILE).read_text().strip()
    except FileNotFoundError:
        return ""


def _make_key_file() -> str:
    """Linked into place once it is whole, so that processes which start together agree on one key."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=home()) as draft:
        draft.write(secrets.token_hex())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, home() / KEY_FILE)
    key = _read_key_file()
    if not key:
        raise ConfigError(f"{home() / KEY_FILE} is empty. Restore it, or delete it to have a new key made.")
    return key
