"""Makes up the calls to try, shared evenly among the functions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from threadesk.agents.reviewer.trials.classes import classes_of, is_unusual
from threadesk.agents.reviewer.trials.reading import Reading, Traits
from threadesk.agents.reviewer.trials.seeds import Call, Seed
from threadesk.agents.reviewer.trials.variants import Variants, in_turn, is_number

FEWEST_CANDIDATES = 18  # in one review
MOST_CANDIDATES = 60
_CANDIDATES_FOR_DECISION = 8
LONGEST_CALL = 100  # characters
_MOST_FUNCTIONS = 12
_MOST_REPEATED = 12  # calls of the examples that run again, to learn which branches they take
_MOST_VARIED = 3  # seeds of one function


@dataclass(frozen=True)
class Candidate:
    """A call to try."""

    call: Call
    source: str
    classes: set[str]
    specified: bool = False  # by an example or a test, so it runs only for comparison
    unusual: bool = False  # it may lie outside the function's domain
    by_chance: bool = False  # its result may differ from run to run


def candidates(seeds: list[Seed], reading: Reading) -> list[Candidate]:
    """The specified calls, and then the made-up ones."""
    groups: dict[str, list[Seed]] = {}
    for seed in seeds:
        groups.setdefault(seed.call.function, []).append(seed)
    makers = [_Maker(group, reading.traits(name)) for name, group in islice(groups.items(), _MOST_FUNCTIONS)]
    most = FEWEST_CANDIDATES
    if not reading.loads_slowly:  # straight code has little to find, and its review should be quick
        most = min(most + _CANDIDATES_FOR_DECISION * (reading.decisions + len(makers) - 1), MOST_CANDIDATES)
    specified = islice(in_turn(maker.specified for maker in makers), _MOST_REPEATED)
    return [*specified, *islice(in_turn(maker.made_up(most) for maker in makers), most)]


class _Maker:
    """Makes up the calls of one function."""

    def __init__(self, seeds: list[Seed], traits: Traits) -> None:
        self._seeds = seeds
        self._by_chance = traits.by_chance
        self._limits = set(traits.limits)
        self._variants = Variants(traits)
        self._usual: set[str] = set()
        self._classes: list[tuple[Call, set[str]]] = []
        self.specified: list[Candidate] = []
        for seed in seeds:
            classes = classes_of(seed.call.values, self._limits)
            self._usual |= classes
            self._classes.append((seed.call, classes))
            if seed.specified:
                self.specified.append(Candidate(seed.call, seed.call.source, classes, specified=True))

    def made_up(self, most: int) -> Iterator[Candidate]:
        known = {candidate.source for candidate in self.specified}
        for call in islice(self._calls(most), 3 * most):
            source = call.source
            if source in known or len(source) > LONGEST_CALL:
                continue
            known.add(source)
            classes = classes_of(call.values, self._limits)
            yield Candidate(call, source, classes, unusual=is_unusual(classes, self._usual), by_chance=self._by_chance)

    def _calls(self, most: int) -> Iterator[Call]:
        yield from (seed.call for seed in self._seeds if not seed.specified)
        varied = self._varied()
        if not varied:
            return
        near = in_turn([self._near(varied[0]), in_turn(map(self._near, varied[1:]))])
        fresh = (self._fresh(varied[turn % len(varied)]) for turn in range(most))
        yield from in_turn([near, near, fresh])

    def _varied(self) -> list[Call]:
        """The seeds to start from: one of a handy size, then those that add the most classes of input."""
        # A very short argument leaves little to vary, and a long one is hard to judge.
        rest = sorted(self._classes, key=lambda pair: abs(len(repr(pair[0].values)) - 16))
        rest = [(call, classes) for call, classes in rest if call.values]
        varied: list[Call] = []
        covered: set[str] = set()
        while rest and len(varied) < _MOST_VARIED:
            gains = [len(classes - covered) for _, classes in rest]
            call, classes = rest.pop(gains.index(max(gains)) if varied else 0)
            varied.append(call)
            covered |= classes
        return varied

    def _near(self, call: Call) -> Iterator[Call]:
        """The call with one argument changed, and with the first two made to meet."""
        values = call.values

        def changed(place: int) -> Iterator[tuple[Any, ...]]:
            return ((*values[:place], new, *values[place + 1 :]) for new in self._variants.near(values[place]))

        rows: list[Iterator[tuple[Any, ...]]] = [changed(place) for place in range(min(len(values), 6))]
        if len(values) > 1:
            rows.append((*pair, *values[2:]) for pair in _related(values[0], values[1]))
        return (Call(call.function, call.template, row) for row in in_turn(rows))

    def _fresh(self, call: Call) -> Call:
        rows = [seed.call.values for seed in self._seeds if seed.call.template == call.template]
        columns = zip(call.values, zip(*rows, strict=True), strict=True)
        values = [self._variants.fresh(value, list(peers)) for value, peers in columns]
        lists = [place for place, value in enumerate(values) if isinstance(value, list)]
        if len(lists) > 1 and len({len(call.values[place]) for place in lists}) == 1:  # they may go in pairs
            length = min(len(values[place]) for place in lists)
            for place in lists:
                values[place] = values[place][:length]
        return Call(call.function, call.template, tuple(values))


def _related(first: Any, second: Any) -> list[tuple[Any, Any]]:
    """Two arguments made to meet: equal, swapped, or a number at the edge of a list."""
    if type(first) is type(second):
        mirrored = [(first, first[::-1])] if isinstance(first, str | list) else []
        return [(first, first), *mirrored, (second, first), (second, second)]
    if isinstance(first, list | str) and is_number(second):
        edges: list[Any] = [len(first)]
        if first and all(map(is_number, first)):
            edges = [max(first), len(first), min(first)]
        return [(first, edge) for edge in edges if isinstance(edge, int | type(second))]
    return []
