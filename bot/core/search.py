"""Finds runs by their words, state and agent, among all that are stored."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

from threadesk.adapters.jobs.periodic import give_way
from threadesk.bot.model.records import RunSummary
from threadesk.bot.store.queries import Queries

SLICE = 100  # runs that are read at a time, after which other work gets a turn
MOST_READ = 2000  # by one search. Whoever wants more searches again from its cursor.

type Cursor = tuple[float, str]  # a run's time of creation, and its id


def _folded(text: str) -> str:
    """Text as it is compared: in no case, and with Hangul and accents composed in one way."""
    return unicodedata.normalize("NFC", text).casefold()


@dataclass(frozen=True)
class Wanted:
    """What a run must have. An empty field asks for nothing."""

    text: str = ""  # words that must all occur. No character in them has a special meaning.
    state: str = ""
    agent: str = ""

    @cached_property
    def _words(self) -> list[str]:
        return _folded(self.text).split()

    def matches(self, run: RunSummary) -> bool:
        if self.state not in ("", run.state) or self.agent not in ("", run.agent):
            return False
        if not self._words:
            return True
        file_names = [file.name for file in run.request.files]
        searched = _folded("\n".join([run.request.text, run.requester, *file_names]))
        return all(word in searched or run.id.startswith(word) for word in self._words)


@dataclass(frozen=True)
class Found:
    runs: list[RunSummary]  # newest first
    cursor: Cursor | None  # the last run that was looked at, or None when that was the oldest


async def search(queries: Queries, wanted: Wanted, cursor: Cursor, most: int) -> Found:
    """Up to `most` matching runs that are older than the cursor."""
    found: list[RunSummary] = []
    for _ in range(MOST_READ // SLICE):
        runs = await queries.runs_older_than(*cursor, SLICE)
        for run in runs:
            if len(found) == most:
                return Found(found, cursor)
            if wanted.matches(run):
                found.append(run)
            cursor = (run.created, run.id)
        if len(runs) < SLICE:
            return Found(found, None)
        await give_way()
    return Found(found, cursor)
