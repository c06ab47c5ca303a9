"""JSON from outside, made fit for both databases and every encoder where it enters."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

MAX_DEPTH = 64
_LONGEST_INTEGER = 300  # digits; a few more, and no float can hold it

_UNFIT = re.compile("[\0\ud800-\udfff]")


class TooDeep(ValueError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"JSON is nested more than {limit} levels deep")
        self.limit = limit


def mended_text(text: str) -> str:
    """UTF-8 cannot hold half a surrogate pair, nor PostgreSQL a NUL. Each becomes U+FFFD."""
    return text if text.isascii() and "\0" not in text else _UNFIT.sub("\ufffd", text)


def mended[T](value: T, depth: int = MAX_DEPTH, text: Callable[[str], str] = mended_text) -> T:
    """A copy with every text mended. NaN and the infinities become text, so that a reader still sees them."""

    def mend(node: Any, room: int) -> Any:
        if isinstance(node, str):
            return text(node)
        if isinstance(node, dict | list) and not room:
            raise TooDeep(depth)
        if isinstance(node, dict):
            return {text(key): mend(each, room - 1) for key, each in node.items()}
        if isinstance(node, list):
            return [mend(each, room - 1) for each in node]
        return json.dumps(node) if isinstance(node, float) and not math.isfinite(node) else node

    copy: T = mend(value, depth)
    return copy


_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) <= _LONGEST_INTEGER else digits)


def loads(payload: bytes | bytearray, depth: int = MAX_DEPTH) -> Any:
    """Raises TooDeep, or another ValueError for what is not JSON."""
    try:
        return mended(_DECODER.decode(payload.decode(errors="replace").removeprefix("\ufeff")), depth)
    except RecursionError:
        raise TooDeep(depth) from None
