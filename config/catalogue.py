"""The one message catalogue: every sentence that a person reads, in English and Korean."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

type Language = Literal["en", "ko"]

_CODE = re.compile(r"```.*?```|`[^`\n]*`|\"[^\"\n]*\"", re.DOTALL)
_HANGUL = re.compile("[가-힣]")


def language_of(text: str) -> Language:
    """The language that a text is written in. Korean inside code or a quoted string is data, and does not count."""
    if not _HANGUL.search(text):
        return "en"
    prose = _CODE.sub("", text)
    return "ko" if _HANGUL.search(prose) else "en"


@cache
def area(name: str) -> dict[str, dict[Language, str]]:
    """The entries of `messages/<name>.yaml`, each in every language."""
    path = Path(__file__).with_name("messages") / f"{name}.yaml"
    return dict(yaml.load(path.read_bytes(), yaml.CSafeLoader))


def say(key: str, language: Language, /, **values: object) -> str:
    """The sentence `entry` of `messages/<area>.yaml`, for a key `<area>.<entry>`."""
    name, _, entry = key.partition(".")
    return area(name)[entry][language].format(**values)
