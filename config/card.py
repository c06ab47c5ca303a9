"""The address that an agent's card names, when it is not the one that the agent listens on."""

import os
from urllib.parse import urlsplit

from threadesk.config.files import ConfigError
from threadesk.config.peers import is_http_url

CARD_URL = "THREADESK_CARD_URL"


def card_url() -> str | None:
    url = os.environ.get(CARD_URL, "").strip()
    if not url:
        return None
    if not is_http_url(url):
        raise ConfigError(f"--url ({CARD_URL}) must be an http:// or https:// URL with no password in it.")
    parts = urlsplit(url)
    return parts._replace(path=parts.path or "/").geturl()
