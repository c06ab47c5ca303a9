"""Picks the calls to show: each the one that differs most from the examples and from those picked before it."""

import heapq
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel

from threadesk.agents.reviewer.trials.candidates import Candidate
from threadesk.agents.reviewer.trials.classes import is_edge

MOST_TRIALS = 5
LONGEST_VALUE = 80  # characters

# What it is worth that a call is the first to show a feature of each kind.
_WORTH = {
    "branch": 6.0,
    "mutant": 4.0,
    "crash": 6.0,
    "result": 2.0,
    "path": 1.5,
    "edge": 2.5,
    "class": 0.7,
    "value": 1.0,
    "turns": 0.5,
}
_WORTH_OF_REACH = 1.0  # a call that goes through more of the code has more chances to meet a bug
_COST_OF_CHARACTER = 0.04
_COST_OF_UNUSUAL = 1.5  # for each such call that is already shown
_COST_OF_ERROR = 3.0  # likewise
_COST_OF_SAME_FUNCTION = 3.0  # likewise
_COST_OF_SAME_RESULT = 1.0  # likewise

type Features = dict[str, set[object]]  # by kind


class Outcome(BaseModel):
    """What the sandbox says of one call. It is not trusted to be well formed."""

    index: int
    value: str = ""
    lazy: bool = False  # the value is what the returned iterator gave
    raised: str = ""
    message: str = ""
    line: int = 0
    deliberate: bool = False  # the code refused the input
    wrong_type: bool = False
    hangs: bool = False
    branches: dict[str, int] = {}  # how often each was taken


@dataclass(frozen=True)
class Tried:
    candidate: Candidate
    outcome: Outcome
    kills: tuple[int, ...] = ()  # the mutants that pass the examples, and give another result for this call

    @property
    def function(self) -> str:
        return self.candidate.call.function

    @property
    def crashed(self) -> bool:
        return bool(self.outcome.raised) and not self.outcome.deliberate

    @cached_property
    def features(self) -> Features:
        return _features(self)


def choose(tried: list[Tried]) -> list[Tried]:
    """The calls to show, the most telling first."""
    shown = _Shown()
    for one in tried:
        if one.candidate.specified:
            shown.note_features(one)
    # A function that only ever returns None works by its effects, which a result does not show.
    returning = {one.function for one in tried if one.outcome.value not in ("", "None")}
    waiting = [(-shown.score(one), index) for index, one in enumerate(tried) if _can_be_shown(one, returning)]
    heapq.heapify(waiting)
    while waiting and len(shown.calls) < MOST_TRIALS:
        rank, index = heapq.heappop(waiting)
        one = tried[index]
        if shown.has_error_of(one):
            continue
        # A score can only fall as more is shown, so a call that has kept its own is still the best.
        score = shown.score(one)
        if score == -rank:
            shown.add(one)
        else:
            heapq.heappush(waiting, (-score, index))
    return shown.calls


class _Shown:
    """The calls that are picked so far, and all that they and the examples show."""

    def __init__(self) -> None:
        self.calls: list[Tried] = []
        self._features: dict[tuple[str, str], set[object]] = defaultdict(set)  # by function and kind
        self._functions: list[str] = []
        self._results: list[str] = []
        self._unusual = 0
        self._errors: set[tuple[str, str]] = set()

    def add(self, one: Tried) -> None:
        self.calls.append(one)
        self.note_features(one)
        self._functions.append(one.function)
        self._results.append(one.outcome.value)
        self._unusual += one.candidate.unusual
        if one.outcome.raised:
            self._errors.add((one.function, one.outcome.raised))

    def note_features(self, one: Tried) -> None:
        for kind, features in one.features.items():
            self._features[one.function, kind] |= features

    def has_error_of(self, one: Tried) -> bool:
        return (one.function, one.outcome.raised) in self._errors

    def score(self, one: Tried) -> float:
        """What the call adds, less what it costs to read. The second feature of a kind adds less than the first."""
        function = one.function
        score = _WORTH_OF_REACH * math.sqrt(len(one.outcome.branches))
        for kind, features in one.features.items():
            score += _WORTH[kind] * math.sqrt(len(features - self._features[function, kind]))
        score -= _COST_OF_CHARACTER * (len(one.candidate.source) - len(function) + len(one.outcome.value))
        score -= _COST_OF_SAME_FUNCTION * self._functions.count(function)
        score -= _COST_OF_SAME_RESULT * self._results.count(one.outcome.value)
        if one.candidate.unusual:
            score -= _COST_OF_UNUSUAL * self._unusual
        if one.outcome.raised:
            score -= _COST_OF_ERROR * len(self._errors)
        return score


def _can_be_shown(one: Tried, returning: set[str]) -> bool:
    value = one.outcome.value
    if one.candidate.specified or one.candidate.by_chance or one.outcome.wrong_type:
        return False
    if one.outcome.raised:
        return one.outcome.raised.isidentifier() and len(one.outcome.raised) <= LONGEST_VALUE
    is_readable = 0 < len(value) <= LONGEST_VALUE and value.isprintable() and " at 0x" not in value
    return is_readable and one.function in returning


def _features(one: Tried) -> Features:
    outcome = one.outcome
    if outcome.raised:
        return {"branch": set(outcome.branches), "crash" if one.crashed else "result": {outcome.raised}}
    return {
        "branch": set(outcome.branches),
        "mutant": set(one.kills),
        "edge": {name for name in one.candidate.classes if is_edge(name)},
        "class": set(one.candidate.classes),
        "turns": {(branch, min(count, 3)) for branch, count in outcome.branches.items()},
        "path": {frozenset(outcome.branches)},
        "result": {_result_class(outcome.value)},
        "value": {outcome.value},
    }


def _result_class(value: str) -> str:
    """Tells apart the results that stand for a case of their own, negative numbers, and the types."""
    if value in ("True", "False", "None", "0", "0.0", "''", "[]", "{}", "()"):
        return value
    if value.lstrip("-")[:1].isdigit():
        return ("negative " if value.startswith("-") else "") + ("float" if "." in value else "int")
    return value[:1]
