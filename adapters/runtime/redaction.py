"""Takes secrets out of text that is about to be logged or printed."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from threadesk.config.database import SHARED_URL

HIDDEN = "[hidden]"
_LONG = 8  # a shorter secret is hidden only where it stands alone, or no text would be left to read
_SECRET_NAME = re.compile(r"(TOKEN|SECRET|_KEY|PASSWORD)(_|$)")
_SHAPES = re.compile(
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
    """For secrets that no variable's name gives away. The source is asked each time, so nothing is kept here."""
    _sources.append(source)
    try:
        yield
    finally:
        _sources.remove(source)


def variables(names: Iterable[str | None]) -> Source:
    values = [os.environ.get(name, "").strip() for name in names if name]
    return lambda: values


def _passwords(url: str) -> Iterator[str]:
    yield from re.findall(r"[?&]password=([^&]+)", url)
    if found := re.search(r"://[^:/]*:(.+)@", url):
        yield found[1]
        yield from re.split("[@/]", found[1])  # left unescaped, these make its parts the host and the port in an error


def _secrets() -> Iterator[str]:
    for name, value in os.environ.items():
        if name.startswith(SHARED_URL):
            for password in _passwords(value.strip()):
                yield from (password, unquote(password))
        elif name == "PGPASSWORD" or (_SECRET_NAME.search(name) and len(value.strip()) >= _LONG):
            yield value.strip()
    for source in _sources:
        yield from source()


def redact(text: str) -> str:
    forms = {form for each in _secrets() if each for form in (each, repr(each)[1:-1], json.dumps(each)[1:-1])}
    for form in sorted(forms, key=len, reverse=True):
        if form in text:
            text = re.sub(re.escape(form) if len(form) >= _LONG else rf"(?<!\w){re.escape(form)}(?!\w)", HIDDEN, text)
    return _SHAPES.sub(HIDDEN, text)
