"""Shows a tool call as Markdown: the tool, and each argument by name, with nothing that could be misread."""

import json
import re
from collections.abc import Iterator
from typing import Any

from threadesk.adapters.a2a.prompt import ToolCall
from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.runtime.jsontext import Json

MAX_ROWS = 40  # of one argument; past it, or past the depth, the argument is shown as JSON
MAX_DEPTH = 3
_LONGEST_INLINE = 200
_PLAIN_NAME = re.compile(r"[^\W\d_][^\W_]*(?:(?:[_. -]|\[\d+\]\.?)[^\W_]+)*(?:\[\d+\])?")  # holds no Markdown
_READS_AS_ANOTHER_TYPE = re.compile(r'true|false|null|-?\d[\d.eE+-]*|["\[{].*')


def call_markdown(call: ToolCall, *, label: str = "", edited: Json | None = None) -> str:
    """`label` goes before the tool's name. With `edited`, each changed argument shows both of its values."""
    heading = " ".join(filter(None, (label, _name(call.name) if call.name else "")))
    rows = []
    for name in sorted(call.arguments):
        value = call.arguments[name]
        if edited is None or is_same(edited[name], value):
            rows += [f"- {_name(path)}:{_value(leaf)}" for path, leaf in _rows(name, value)]
        else:
            rows.append(f"- ✏️ {_name(name)}:{_change(value, edited[name])}")
    # The note comes last, where no unclosed markup of the agent's can swallow an argument.
    sections = (f"**{heading}**" if heading else "", "\n".join(rows), call.note)
    return "\n\n".join(filter(None, sections))


def is_same(one: Any, other: Any) -> bool:
    """Whether two JSON values are equal. Python's own comparison takes true for 1."""
    return _as_json(one) == _as_json(other)


def _as_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, indent=indent)


def _rows(name: str, value: Any) -> list[tuple[str, Any]]:
    leaves = list(_leaves(name, value, MAX_DEPTH))
    return leaves if len(leaves) <= MAX_ROWS else [(name, value)]


def _leaves(path: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    """Unfolds objects and lists into paths such as `items[1].price`."""
    if depth and value and isinstance(value, dict) and all(key.isidentifier() for key in value):
        for key in sorted(value):
            yield from _leaves(f"{path}.{key}", value[key], depth - 1)
    elif depth and value and isinstance(value, list):
        for position, item in enumerate(value, 1):
            yield from _leaves(f"{path}[{position}]", item, depth - 1)
    else:
        yield path, value


def _name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else _code(_spelled(name))


def _change(old: Any, new: Any) -> str:
    before = _value(old)
    gap = "\n  " if "\n" in before else " "
    return f"{before}{gap}→{_value(new)}"


def _value(value: Any) -> str:
    """What follows an argument's colon: code on the same line, or a block below it."""
    if isinstance(value, str) and "\n" in value.strip() and value == value.strip():
        return _block(value, "")
    text = _spelled(value)
    if len(text) <= _LONGEST_INLINE:
        return f" {_code(text)}"
    return _block(text, "") if isinstance(value, str) else _block(_as_json(value, indent=2), "json")


def _spelled(value: Any) -> str:
    """Text stands bare, unless it needs quotes to be told from a number or to show where it ends."""
    if not isinstance(value, str):
        return _as_json(value)
    is_clear = value and value == value.strip() and value.isprintable() and not _READS_AS_ANOTHER_TYPE.fullmatch(value)
    return value if is_clear else _as_json(value)


def _code(text: str) -> str:
    if "`" not in text:
        return f"`{text}`"
    ticks = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{ticks} {text} {ticks}"


def _block(text: str, language: str) -> str:
    lines = re.split(r"\r\n|\r|\n", fenced(text, language))
    return "".join(f"\n  {line}" for line in lines)
