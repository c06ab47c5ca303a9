"""JSON from outside, made fit for both databases and every encoder where it enters."""

import json
import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson

type Json = dict[str, Any]  # an object

MAX_DEPTH = 64
_LONGEST_INTEGER = 300  # digits; a few more, and no float can hold it

_SHORT = 1 << 16  # bytes
_SHAPE = bytes.maketrans(b"123456789{", b"000000000[")
_UNFIT = re.compile("[\0\ud800-\udfff]")


class TooDeep(ValueError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"JSON is nested more than {limit} levels deep")
        self.limit = limit


def sanitized_text(text: str) -> str:
    """UTF-8 cannot hold half a surrogate pair, nor PostgreSQL a NUL. Each becomes U+FFFD."""
    return text if text.isascii() and "\0" not in text else _UNFIT.sub("\ufffd", text)


def _is_plain(node: Any, room: int) -> bool:
    """Most JSON needs no mending, and seeing that costs far less than a copy."""
    if type(node) is dict:
        keys = "".join(node)
        if not keys.isascii() or "\0" in keys:
            return False
        node = node.values()
    for each in node:
        kind = type(each)
        if kind is str:
            if "\0" in each if each.isascii() else _UNFIT.search(each):
                return False
        elif kind is dict or kind is list:
            if room == 1 or not _is_plain(each, room - 1):
                return False
        elif kind is float and not math.isfinite(each):
            return False
    return True


def sanitized[T](value: T, depth: int = MAX_DEPTH, text: Callable[[str], str] = sanitized_text) -> T:
    """With every text mended. NaN and the infinities become text, so that a reader still sees them."""
    if text in (sanitized_text, str) and _is_plain((value,), depth + 1):
        return value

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
    shape = payload.translate(_SHAPE) if len(payload) < _SHORT else None
    if shape and shape.count(b"[") <= depth and b"0" * 19 not in shape and b"\\u0000" not in payload:
        with suppress(orjson.JSONDecodeError):  # it would round a long integer and keep NUL, and refuses the rest
            return orjson.loads(payload)
    try:
        return sanitized(_DECODER.decode(payload.decode(errors="replace").removeprefix("\ufeff")), depth)
    except RecursionError:
        raise TooDeep(depth) from None
