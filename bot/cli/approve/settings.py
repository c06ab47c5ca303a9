"""Where the bot is, and the caller's token."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from threadesk.bot.cli.approve.errors import BadInput

URL = "THREADESK_URL"
TOKEN = "THREADESK_TOKEN"


@dataclass(frozen=True)
class Settings:
    """`url` has no trailing slash and no password, so it can be extended and shown."""

    url: str
    token: str = field(repr=False)


def _is_printable_ascii(text: str) -> bool:
    return text.isascii() and text.isprintable()


def _is_plain_address(url: str) -> bool:
    """Whether it is an HTTP address with a host, and with nothing but a port and a path besides."""
    if not _is_printable_ascii(url) or any(mark in url for mark in " @?#"):
        return False
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")  # refuses an empty or overlong label
        return parts.scheme in ("http", "https") and bool(host) and parts.port != 0
    except ValueError:
        return False


def load_settings(env: Mapping[str, str]) -> Settings:
    """Reads both variables. No error quotes a value, since the two may have been swapped."""
    url = env.get(URL, "").strip().rstrip("/")
    token = env.get(TOKEN, "").strip()
    if not url:
        raise BadInput("no_url")
    if not _is_plain_address(url):
        raise BadInput("bad_url")
    if not token:
        raise BadInput("no_token")
    if not _is_printable_ascii(token):
        raise BadInput("bad_token")
    return Settings(url, token)
