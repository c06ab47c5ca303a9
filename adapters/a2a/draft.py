"""Puts together an answer that is streamed outside artifacts, in status messages or message events.

A2A does not say whether a working status holds progress or a piece of the answer. Where the framework marks neither,
the way in which one text follows another tells: a sentence of progress stands alone, a delta joins on to the text
before it, and a cumulative message repeats that text and adds to it.
"""

import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise

from threadesk.adapters.a2a.thinking import SENTENCE_ENDS, is_thinking, opens_thinking

_ELLIPSES = ("...", "…")
_NEVER_FIRST = frozenset(",.;:!?)'’，。、；：！？）")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_LONGEST_UNSPACED_TOKEN = 4
_UNSPACED_RUN = 4  # so many such tokens in a row are no progress
_GROWING_RUN = 3  # two would also match "Step 1", "Step 1 done"
_SETTLED_GROWTH = 5  # after so many cumulative messages, the agent is known to send nothing else
_PARALLEL = 4  # passages that may grow side by side, as a graph's branches do
_SHORTEST_COPY = 8  # a shorter text may recur by chance


def _extends(text: str, before: str) -> bool:
    """Whether the text repeats the one before and adds more than the dots of "Working..."."""
    return text.startswith(before) and bool(text[len(before) :].strip("."))


def _joins_on(before: str, text: str) -> bool:
    """Whether the seam between two texts lies within running prose."""
    if text.isspace() or before.endswith(" "):
        return True
    if text.startswith(" "):
        return not text.startswith("  ")  # which is an indented line of a log
    return text[0] in _NEVER_FIRST and not text.startswith(("..", "./"))


def _starts_anew(before: str, text: str) -> bool:
    """Whether the seam between two texts lies between two separate remarks."""
    if before.endswith(_ELLIPSES):
        return True
    if before[-1].isspace() or not text[0].isupper():
        return False
    return before.endswith(SENTENCE_ENDS) or " " in before.strip() or " " in text.strip()


def _is_unspaced_token(text: str) -> bool:
    return len(text) <= _LONGEST_UNSPACED_TOKEN and unicodedata.name(text[0], "").startswith(_UNSPACED_SCRIPTS)


@dataclass(slots=True)
class Passage:
    """What the model wrote in one go."""

    chunks: list[str]
    length: int = 0
    cumulative: bool = False

    def append(self, text: str) -> None:
        self.chunks.append(text)
        self.length += len(text)

    def rewrite(self, text: str) -> None:
        self.chunks = [text]
        self.length = len(text)

    def is_repeated_by(self, text: str) -> bool:
        if len(text) < self.length:
            return False
        written = "".join(self.chunks)
        return text == written or (self.length > 1 and len(text) >= _SHORTEST_COPY and text.startswith(written))


@dataclass(slots=True)
class Draft:
    """The text of one turn. Each piece costs time in proportion to its own length."""

    passages: list[Passage] = field(default_factory=list)
    writing: bool = False  # the latest text was a piece of the answer, and so no progress
    grew: bool = False  # the latest text repeats the one before it
    superseded: bool = False  # an artifact with text came after the latest piece
    _open: Passage | None = None  # takes deltas
    _undecided: list[str] = field(default_factory=list)  # progress, unless what follows joins on to it
    _growth: int = 0

    @property
    def size(self) -> int:
        return sum(passage.length for passage in self.passages) + sum(map(len, self._undecided))

    def add_unmarked(self, text: str) -> None:
        """Takes the text of a working status, which may be progress."""
        self.grew = False
        self.writing = self._grow(text) or self._continue(text) or self._recognise(text)
        if self.writing:
            self.superseded = False

    def add_output(self, text: str, *, partial: bool) -> None:
        """Takes text that is known to be the agent's answer. Unless `partial`, it may also be a whole remark."""
        self._undecided.clear()
        self.grew = False
        self.writing = True
        self.superseded = False
        passage = self._open
        if passage is None:
            self._open = None if text.isspace() else self._begin([text])
        elif partial:
            passage.append(text)
        elif passage.is_repeated_by(text) or self.is_extended_by(text):
            passage.rewrite(text)
        elif len(passage.chunks) == 1 and _starts_anew(passage.chunks[0], text) and not is_thinking(passage.chunks[0]):
            self._open = self._begin([text])
        else:
            passage.append(text)

    def add_closing(self, text: str) -> bool:
        """Takes the text of the final status if it is the last delta, and returns whether it was."""
        return self._open is not None and _joins_on(self._open.chunks[-1], text) and self._continue(text)

    def is_extended_by(self, text: str) -> bool:
        """Whether the text is a longer copy of the one message that the open passage has."""
        if self._open is None or len(self._open.chunks) > 1:
            return False
        before = self._open.chunks[0]
        if len(before) == 1 and not (before.isalpha() or before == "<"):
            return False  # as in the deltas "*", "**" or "1", "10"
        return len(text) > len(before) and text.startswith(before)

    def end_passage(self) -> None:
        """The model has stopped writing, to call a tool."""
        self._open = None
        self._undecided.clear()
        self.writing = False

    def remainder(self) -> list[str]:
        """The last texts that were taken for progress. When a task ends with nothing else, they are its answer."""
        pieces = self._last_remark()
        if not pieces or pieces[-1].endswith(_ELLIPSES):
            return []
        cut_within_words = not pieces[0][0].islower() and all(
            (text[0].islower() or " " not in text) and not _extends(text, before) for before, text in pairwise(pieces)
        )
        return pieces if cut_within_words else pieces[-1:]

    def _begin(self, chunks: list[str], *, cumulative: bool = False) -> Passage:
        passage = Passage(chunks, sum(map(len, chunks)), cumulative)
        self.passages.append(passage)
        self._undecided = []
        return passage

    def _grow(self, text: str) -> bool:
        """Takes a cumulative message."""
        for passage in reversed(self.passages[-_PARALLEL:]):
            if passage.cumulative and text.startswith(passage.chunks[0]):
                passage.rewrite(text)
                self._growth += 1
                self.grew = passage is self.passages[-1]
                return True
        if self._growth < _SETTLED_GROWTH:
            return False
        self._begin([text], cumulative=True)
        return True

    def _continue(self, text: str) -> bool:
        """Takes a delta, or the whole copy that follows the deltas."""
        passage = self._open
        if passage is None:
            return False
        if passage.is_repeated_by(text):
            passage.rewrite(text)
            self._open = None
            return True
        is_progress = text.endswith(_ELLIPSES) and _starts_anew(passage.chunks[-1], text)
        if is_progress and not passage.chunks[0].lstrip().startswith("<"):  # a thought may sound like progress
            return False
        passage.append(text)
        return True

    def _recognise(self, text: str) -> bool:
        """Looks for the start of a stream. Returns whether the text is something other than progress."""
        undecided = self._undecided
        if not undecided and text.isspace():
            return True
        before = undecided[-1] if undecided else ""
        undecided.append(text)
        if not before:
            return is_thinking(text)
        if is_thinking(before):
            if text.startswith(before):
                self._begin([text], cumulative=True)
            else:
                self._open = self._begin([before, text])
            return True
        growing = undecided[-_GROWING_RUN:]
        if len(growing) == _GROWING_RUN and all(_extends(later, earlier) for earlier, later in pairwise(growing)):
            self._begin([text], cumulative=True)
            self._growth += _GROWING_RUN
            return True
        if text.startswith(before) and text != before:
            return is_thinking(text)  # the next text tells whether this one is cumulative
        unspaced = undecided[-_UNSPACED_RUN:]
        if _joins_on(before, text) or (len(unspaced) == _UNSPACED_RUN and all(map(_is_unspaced_token, unspaced))):
            self._open = self._begin(self._last_remark())
            return True
        return is_thinking(text)

    def _last_remark(self) -> list[str]:
        """The undecided texts since the last one that stood alone."""
        undecided = self._undecided
        for start in range(len(undecided) - 1, 0, -1):
            if _starts_anew(undecided[start - 1], undecided[start]) or opens_thinking(undecided[start]):
                return undecided[start:]
        return undecided[:]
