"""The one message catalogue: every sentence that a person reads, in English and Korean."""

import re
from functools import cache
from typing import Literal

import yaml

from threadesk.config.files import PACKAGED

type Language = Literal["en", "ko"]

_CODE = re.compile(r"```.*?```|`[^`\n]*`|\"[^\"\n]*\"", re.DOTALL)
_HANGUL = re.compile("[가-힣]")


def language_of(text: str) -> Language:
    """Korean inside code or a quoted string is data, not the writer's language."""
    return "ko" if _HANGUL.search(text) and _HANGUL.search(_CODE.sub("", text)) else "en"


@cache
def area(name: str) -> dict[str, dict[Language, str]]:
    return dict(yaml.load((PACKAGED / "messages" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


def say(key: str, language: Language, /, **values: object) -> str:
    """The sentence `entry` of `messages/<area>.yaml`, for a key `<area>.<entry>`."""
    name, _, entry = key.partition(".")
    return area(name)[entry][language].format(**values)
