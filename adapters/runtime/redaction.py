"""Takes secrets out of text that is about to be logged or printed.

It hides the values, of 8 characters or more, of variables named with TOKEN, SECRET, _KEY or PASSWORD; each `token_env`;
the databases' passwords; a person's secret while the bot holds it; and anything shaped like a Slack or OpenAI token, a
bearer token, or a password in a URL.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from threadesk.config.database import LISTEN_URL, SHARED_URL

HIDDEN = "[hidden]"
_LONG_SECRET = 8  # a shorter secret is hidden only where it stands alone, or no text would be left to read
_SECRET_NAME = re.compile(r"(TOKEN|SECRET|_KEY|PASSWORD)(_|$)")
_KNOWN_FORMATS = re.compile(
    r"\b(?:xox[a-z][-.]|xapp-|sk-(?=[\w-]{20}))\w[\w.-]+"
    r"|(?<=Bearer )[\w.~+/=-]{8,}"
    r"|(?<=://)[^\s/:@]*:[^\s/]+(?=@)"
    r"|(?<=[?&]ticket=)[\w-]+"  # of a Socket Mode address
    r"|(?<=hooks\.slack\.com/)[\w/-]+"
)

type Source = Callable[[], Iterable[str]]

_sources: list[Source] = []


@contextmanager
def hiding(source: Source) -> Iterator[None]:
    """Hides a source's secrets while the context is open, for those that no variable's name gives away.

    The source is asked each time, so nothing is kept here.
    """
    _sources.append(source)
    try:
        yield
    finally:
        _sources.remove(source)


def variables(names: Iterable[str | None]) -> Source:
    """A source of the values that these environment variables hold now."""
    values = [os.environ.get(name, "").strip() for name in names if name]
    return lambda: values


def _passwords(url: str) -> Iterator[str]:
    yield from re.findall(r"[?&]password=([^&]+)", url)
    match = re.search(r"://[^:/]*:(.+)@", url)
    if match:
        password = match[1]
        yield password
        yield from re.split("[@/]", password)  # left unescaped, these make its parts the host and the port in an error


def _holds_secret(variable: str, value: str) -> bool:
    if variable == "PGPASSWORD":
        return True
    return bool(_SECRET_NAME.search(variable)) and len(value) >= _LONG_SECRET


def _secrets() -> Iterator[str]:
    for variable, raw_value in os.environ.items():
        value = raw_value.strip()
        if variable.startswith((SHARED_URL, LISTEN_URL)):
            for password in _passwords(value):
                yield password
                yield unquote(password)
        elif _holds_secret(variable, value):
            yield value
    for source in _sources:
        yield from source()


def _spellings() -> set[str]:
    """Each secret as it is, and as Python and JSON escape it between quotes."""
    spellings = set()
    for secret in _secrets():
        if secret:
            spellings.add(secret)
            spellings.add(repr(secret)[1:-1])
            spellings.add(json.dumps(secret)[1:-1])
    return spellings


def redact(text: str) -> str:
    """Hides each known secret in the text, and whatever has the format of one."""
    for secret in sorted(_spellings(), key=len, reverse=True):
        if len(secret) >= _LONG_SECRET:
            text = text.replace(secret, HIDDEN)
        elif secret in text:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", HIDDEN, text)
    return _KNOWN_FORMATS.sub(HIDDEN, text)
