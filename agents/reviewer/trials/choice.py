"""Picks the calls to show: each the one that differs most from the examples and from those picked before it."""

from collections import Counter
from dataclasses import dataclass

from pydantic import BaseModel

from threadesk.agents.reviewer.trials.candidates import Candidate

MOST_TRIALS = 5
LONGEST_VALUE = 80  # characters

# What it is worth that a call is the first to show a feature of each kind.
_WORTH = {"branch": 6.0, "crash": 6.0, "result": 2.0, "path": 1.5, "class": 1.0, "value": 1.0, "turns": 0.5}
_COST_OF_CHARACTER = 0.04
_COST_OF_UNUSUAL = 2.0  # for each such call that is already shown
_COST_OF_REFUSAL = 3.0  # likewise
_COST_OF_SAME_FUNCTION = 3.0  # likewise

type Feature = tuple[str, str, object]  # its kind, the function, and which one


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

    @property
    def function(self) -> str:
        return self.candidate.call.function

    @property
    def crashed(self) -> bool:
        return bool(self.outcome.raised) and not self.outcome.deliberate


def choose(tried: list[Tried]) -> list[Tried]:
    """The calls to show, the most telling first."""
    seen = {feature for one in tried if one.candidate.specified for feature in _features(one)}
    # A function that only ever returns None works by its effects, which a result does not show.
    returning = {one.function for one in tried if one.outcome.value not in ("", "None")}
    waiting = [(one, _features(one)) for one in tried if _can_be_shown(one, returning)]
    chosen: list[Tried] = []
    while waiting and len(chosen) < MOST_TRIALS:
        shown = Counter(cost for one in chosen for cost in _costs(one))
        scores = [_score(one, features - seen, shown) for one, features in waiting]
        best, features = waiting.pop(scores.index(max(scores)))
        chosen.append(best)
        seen |= features
        if best.outcome.raised:  # once is enough for each error
            waiting = [(one, features) for one, features in waiting if _error(one) != _error(best)]
    return chosen


def _error(one: Tried) -> tuple[str, str]:
    return one.function, one.outcome.raised


def _can_be_shown(one: Tried, returning: set[str]) -> bool:
    value = one.outcome.value
    if one.candidate.specified or one.candidate.by_chance or one.outcome.wrong_type:
        return False
    if one.outcome.raised:
        return one.outcome.raised.isidentifier() and len(one.outcome.raised) <= LONGEST_VALUE
    is_readable = 0 < len(value) <= LONGEST_VALUE and value.isprintable() and " at 0x" not in value
    return is_readable and one.function in returning


def _score(one: Tried, new: set[Feature], shown: Counter[tuple[str, float]]) -> float:
    counts = Counter(kind for kind, _, _ in new)
    # The second feature of a kind adds less than the first.
    worth: float = sum(_WORTH[kind] * count**0.5 for kind, count in sorted(counts.items()))
    length = len(one.candidate.source) - len(one.function) + len(one.outcome.value)
    return worth - _COST_OF_CHARACTER * length - sum(shown[cost] * cost[1] for cost in _costs(one))


def _costs(one: Tried) -> list[tuple[str, float]]:
    """What the call would have in common with others, and how much it counts against it."""
    costs = [(f"function {one.function}", _COST_OF_SAME_FUNCTION)]
    if one.candidate.unusual:
        costs.append(("unusual", _COST_OF_UNUSUAL))
    if one.outcome.raised:
        costs.append(("refusal", _COST_OF_REFUSAL))
    return costs


def _features(one: Tried) -> set[Feature]:
    outcome = one.outcome
    function = one.function
    features: set[Feature] = {("branch", "", branch) for branch in outcome.branches}
    if outcome.raised:
        features.add(("crash" if one.crashed else "result", function, outcome.raised))
        return features
    features.update(("class", function, name) for name in one.candidate.classes)
    features.update(("turns", function, (branch, min(count, 3))) for branch, count in outcome.branches.items())
    features.add(("path", function, frozenset(outcome.branches)))
    features.add(("result", function, _result_class(outcome.value)))
    features.add(("value", function, outcome.value))
    return features


def _result_class(value: str) -> str:
    """Tells apart the results that stand for a case of their own, negative numbers, and the types."""
    if value in ("True", "False", "None", "0", "0.0", "''", "[]", "{}", "()"):
        return value
    if value.lstrip("-")[:1].isdigit():
        return ("negative " if value.startswith("-") else "") + ("float" if "." in value else "int")
    return value[:1]
