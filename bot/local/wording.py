"""Sentences as the web page and the terminal say them: without Slack's threads and dialogs, and on one clock."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from threadesk.bot.present.sentences import Notation, Sentence
from threadesk.config.catalogue import Language, area

_DAY = 86_400
_OVER_BUDGET = ("over_person_budget", "over_channel_budget")


def _local_time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC).astimezone():%Y-%m-%d %H:%M %Z}"


def _time_mark(moment: float) -> str:
    """What the page replaces with the time on its reader's clock."""
    return f"\ue000{int(moment)}\ue001"


_FOR_TERMINAL = Notation(people=", ".join, moment=_local_time, other=lambda value: value)
_FOR_PAGE = replace(_FOR_TERMINAL, moment=_time_mark)


def written(line: Sentence, language: Language, *, for_page: bool = False, at: float | None = None) -> str:
    """The sentence as plain text. `at` is when it was said, if not now."""
    entry = line.key.removeprefix("run.")
    if entry in _OVER_BUDGET:
        next_utc_midnight = ((at or time.time()) // _DAY + 1) * _DAY
        line = replace(line, values={**line.values, "when": next_utc_midnight})
    if entry in area("local"):
        line = replace(line, key=f"local.{entry}")
    return line.written(language, _FOR_PAGE if for_page else _FOR_TERMINAL)
