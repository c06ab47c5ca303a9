"""The address that an agent's card names, when it is not the one that the agent listens on."""

import os
from urllib.parse import urlsplit

from threadesk.config.files import ConfigError

CARD_URL = "THREADESK_CARD_URL"


def card_url() -> str | None:
    if not (url := os.environ.get(CARD_URL, "").strip()):
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and "@" not in parts.netloc and parts.port != 0:
            return parts._replace(path=parts.path or "/").geturl()
    except ValueError:
        pass
    raise ConfigError(f"--url ({CARD_URL}) must be an http:// or https:// URL with no password in it.")
