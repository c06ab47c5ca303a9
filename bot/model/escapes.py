"""Finds something in a text also where it stands escaped: as in JSON, a program's string, an address or HTML."""

import html
import json
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote, unquote_plus

type Span = tuple[int, int]

_LAYERS = 2  # such as JSON inside JSON, or inside an address
_PERCENT = r"%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}"  # one character of UTF-8
_BACKSLASH = r"\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\(?-i:u)[0-9a-f]{4}|\\(?-i:[bfnrt])|\\[^a-z0-9]"


def _without_backslash(escape: str) -> str:
    escaped = escape[1]
    return str(json.loads(f'"{escape.lower()}"')) if escaped in "Uubfnrt" else escaped


@dataclass(frozen=True)
class _Escaping:
    """One way to escape characters. Each match of `pattern` is one escape."""

    pattern: re.Pattern[str]
    meaning: Callable[[str], str]

    def decoded(self, text: str) -> str:
        return self.pattern.sub(lambda match: self.meaning(match[0]), text)

    def original_spans(self, text: str, spans: list[Span]) -> list[Span]:
        """Where spans of the decoded text stand in the text itself."""
        ends = [0]  # of each escape, in the decoded text
        shifts = [0]  # how much longer the text is, up to there
        for match in self.pattern.finditer(text):
            shifts.append(shifts[-1] + len(match[0]) - len(self.meaning(match[0])))
            ends.append(match.end() - shifts[-1])

        def original(position: int) -> int:
            return position + shifts[bisect_right(ends, position) - 1]

        return [(original(start), original(end)) for start, end in spans]


_ESCAPINGS = (
    _Escaping(re.compile(_BACKSLASH, re.IGNORECASE | re.ASCII), _without_backslash),
    _Escaping(re.compile(_PERCENT, re.IGNORECASE), unquote),
    _Escaping(re.compile(rf"{_PERCENT}|\+", re.IGNORECASE), unquote_plus),
    _Escaping(re.compile(r"&#?[0-9A-Za-z]{1,10};"), html.unescape),
)


def find_in_any_spelling(text: str, find: Callable[[str], list[Span]], layers: int = _LAYERS) -> list[Span]:
    """The spans of the text in which `find` finds something, before or after escapes are decoded. They may overlap."""
    spans = find(text)
    if not layers:
        return spans
    searched = {text}
    for escaping in _ESCAPINGS:
        decoded = escaping.decoded(text)
        if decoded in searched:
            continue
        searched.add(decoded)
        found = find_in_any_spelling(decoded, find, layers - 1)
        if found:
            spans += escaping.original_spans(text, found)
    return spans
