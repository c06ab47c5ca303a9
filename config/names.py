"""How bot.yaml names channels and people: by Slack's id, or by a name that Slack is asked about at the start."""

import re
from typing import Literal, NamedTuple

EVERY = "*"
LOCAL = "local"  # the channel of the terminal and the web page, whose people are `local:<login name>`
_SLACK_ID = re.compile(r"[A-Z][A-Z0-9]+")

type Role = Literal["channel", "card channel", "people", "person", "bot"]  # "people" is a person or a user group


class Reference(NamedTuple):
    """One place in bot.yaml that names something in Slack."""

    key: str
    role: Role
    written: str


def is_local(written: str) -> bool:
    return written == LOCAL or written.startswith(f"{LOCAL}:")


def is_name(written: str) -> bool:
    """Whether only Slack can say what this stands for, as with `#general`, `general` or `@mina`."""
    return not (written == EVERY or is_local(written) or _SLACK_ID.fullmatch(written))
