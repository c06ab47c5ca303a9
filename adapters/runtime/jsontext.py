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

_FAST_PATH_BYTES = 1 << 16
# Turns every digit into 0 and every opening bracket into [, so that one search finds either.
_SHAPE = bytes.maketrans(b"123456789{", b"000000000[")
_LONG_NUMBER = b"0" * 19  # may not fit in 64 bits
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class TooDeep(ValueError):
    """JSON is nested more deeply than its reader allows."""

    def __init__(self, limit: int) -> None:
        super().__init__(f"JSON is nested more than {limit} levels deep")
        self.limit = limit


def sanitized_text(text: str) -> str:
    """Replaces with U+FFFD what cannot be stored: UTF-8 cannot hold half a surrogate pair, nor PostgreSQL a NUL."""
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub("\ufffd", text)


def _is_clean(container: Any, levels_left: int) -> bool:
    """Whether the container surely needs no change. Most JSON needs none, and seeing that costs less than a copy."""
    children = container
    if type(container) is dict:
        keys = "".join(container)
        if not keys.isascii() or "\0" in keys:
            return False
        children = container.values()
    for child in children:
        kind = type(child)
        if kind is str:
            unstorable = "\0" in child if child.isascii() else _UNSTORABLE.search(child)
            if unstorable:
                return False
        elif kind is dict or kind is list:
            if levels_left == 1 or not _is_clean(child, levels_left - 1):
                return False
        elif kind is float and not math.isfinite(child):
            return False
    return True


def sanitized[T](value: T, depth: int = MAX_DEPTH, text: Callable[[str], str] = sanitized_text) -> T:
    """The value with `text` applied to each string and key. Raises TooDeep when it is nested beyond `depth`.

    NaN and the infinities become text, so that a reader still sees them.
    """
    if text in (sanitized_text, str) and _is_clean((value,), depth + 1):
        return value

    def sanitize(node: Any, levels_left: int) -> Any:
        if isinstance(node, str):
            return text(node)
        if isinstance(node, dict | list) and not levels_left:
            raise TooDeep(depth)
        if isinstance(node, dict):
            return {text(key): sanitize(child, levels_left - 1) for key, child in node.items()}
        if isinstance(node, list):
            return [sanitize(child, levels_left - 1) for child in node]
        if isinstance(node, float) and not math.isfinite(node):
            return json.dumps(node)
        return node

    copy: T = sanitize(value, depth)
    return copy


def _parse_integer(digits: str) -> int | str:
    return int(digits) if len(digits) <= _LONGEST_INTEGER else digits


_DECODER = json.JSONDecoder(parse_int=_parse_integer)


def _suits_orjson(payload: bytes | bytearray, depth: int) -> bool:
    """Whether orjson's result would need no check. It rounds a long integer, keeps NUL and nests deeper than we do."""
    if len(payload) >= _FAST_PATH_BYTES:
        return False
    shape = payload.translate(_SHAPE)
    return shape.count(b"[") <= depth and _LONG_NUMBER not in shape and b"\\u0000" not in payload


def loads(payload: bytes | bytearray, depth: int = MAX_DEPTH) -> Any:
    """Parses and sanitizes JSON. Raises TooDeep, or another ValueError for what is not JSON."""
    if _suits_orjson(payload, depth):
        with suppress(orjson.JSONDecodeError):  # it refuses everything else that needs sanitizing
            return orjson.loads(payload)
    text = payload.decode(errors="replace").removeprefix("\ufeff")
    try:
        return sanitized(_DECODER.decode(text), depth)
    except RecursionError:
        raise TooDeep(depth) from None
