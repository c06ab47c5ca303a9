"""Makes up values for one argument, from the values that the examples give it and the code's constants."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any

from threadesk.agents.reviewer.trials.reading import Traits

_MOST_ITEMS = 6  # in a made-up list
_DEEPEST = 3
_NUMBER = re.compile(r"[0-9]{1,9}")


def in_turn[T](sources: Iterable[Iterable[T]]) -> Iterator[T]:
    """One item from each source in turn, until all have run out."""
    waiting = deque(map(iter, sources))
    while waiting:
        source = waiting.popleft()
        for item in source:
            yield item
            waiting.append(source)
            break


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def is_record(value: Any) -> bool:
    """Whether each place in a sequence has its own meaning, so that its length and order must stay."""
    if not isinstance(value, list | tuple):
        return False
    is_short_tuple = isinstance(value, tuple) and 1 < len(value) <= 3
    return is_short_tuple or len({float if is_number(item) else type(item) for item in value}) == len(value) > 1


class Variants:
    """The made-up values for one function. `peers` are always the values that the examples have in that place."""

    def __init__(self, traits: Traits) -> None:
        self._limits = _outermost(sorted(set(traits.limits)))
        self._divisors = list(dict.fromkeys(traits.divisors))[:4]
        self._texts = list(dict.fromkeys(traits.texts))[:12]
        self._random = Random(0)

    def near(self, value: Any, depth: int = 0) -> Iterator[Any]:
        """Values that differ from this one in one telling way, the most telling first."""
        if isinstance(value, bool):
            return iter([not value])
        if is_number(value):
            return in_turn([self._boundaries(value), _numbers(value)])
        if isinstance(value, str):
            return in_turn([_texts(value), self._with_constants(value), self._with_other_numbers(value)])
        if isinstance(value, bytes):
            return _rearranged(value)
        if not value or depth >= _DEEPEST:
            return iter(())
        if isinstance(value, dict):
            return self._dicts(value, depth)
        if isinstance(value, set):
            return map(set, _rearranged(sorted(value, key=repr)))
        if isinstance(value, list | tuple):
            return map(type(value), self._sequences(value, depth))
        return iter(())

    def fresh(self, value: Any, peers: list[Any], depth: int = 0) -> Any:
        """A small value of the same shape, drawn anew. It finds what takes several changes at once."""
        choose = self._random.choice
        if isinstance(value, bool):
            return choose([True, False])
        if is_number(value):
            return self._fresh_number(value, peers)
        if isinstance(value, str):
            return self._fresh_text(value, peers)
        if depth >= _DEEPEST or not value:
            return value
        if isinstance(value, dict):
            return {key: self.fresh(item, [item], depth + 1) for key, item in value.items()}
        if is_record(value):
            return type(value)(self.fresh(item, [item], depth + 1) for item in value)
        if not isinstance(value, list | tuple):
            return value
        items = _items(peers) or list(value)
        lengths = {len(peer) for peer in peers if isinstance(peer, list | tuple)}
        keeps_length = depth > 0 and len(lengths) == 1  # a row of a grid
        length = len(value) if keeps_length or isinstance(value[0], list) else self._random.randint(3, _MOST_ITEMS)
        return type(value)(self.fresh(choose(items), items, depth + 1) for _ in range(length))

    def _fresh_number(self, value: int | float, peers: list[Any]) -> int | float:
        numbers = [value, *filter(is_number, peers)]
        lowest = int(max(-20, min(1, *numbers)))
        highest = int(min(max(9, *numbers), 10_000))
        if set(numbers) == {0, 1}:
            highest = 1
        elif self._random.random() < 0.5:
            highest = min(highest, 12)
        else:
            highest += highest // 2
        drawn = self._random.randint(lowest, highest)
        return drawn + self._random.choice([0.0, 0.5, 0.25]) if isinstance(value, float) else drawn

    def _fresh_text(self, value: str, peers: list[Any]) -> str:
        texts = [value, *(peer for peer in peers if isinstance(peer, str))]
        words = [word for text in texts for word in text.split()]
        if not words:
            return value
        if " " in value.strip():
            return " ".join(self._random.choices(words, k=self._random.randint(2, 4)))
        if _has_format(value):
            return _NUMBER.sub(lambda digits: self._fresh_digits(digits[0]), value)
        if all(len(text) <= 1 for text in texts) or value in self._texts:
            return self._random.choice(words)
        return "".join(self._random.choices("".join(words), k=self._random.randint(2, _MOST_ITEMS)))

    def _fresh_digits(self, digits: str) -> str:
        number = self._fresh_number(int(digits), [])
        return str(number).zfill(len(digits))

    def _boundaries(self, value: int | float) -> Iterator[int | float]:
        """The numbers at which the code's comparisons and divisions turn, and their neighbours."""
        multiples = [(value // divisor + step) * divisor for divisor in self._divisors for step in (0, 1)]
        edges = [*self._limits, *multiples]
        for step in (0, 1, -1, 2, -2):
            for edge in edges:
                yield float(edge + step) if isinstance(value, float) else edge + step

    def _with_constants(self, value: str) -> Iterator[str]:
        """The text with what the code looks for, and at the lengths that it compares with."""
        for text in self._texts:
            if value in self._texts or len(text) > 4:  # another choice, or all the characters of a set
                yield text
            else:
                yield value[:12] + text
                yield text + value[:12]
        for limit in self._limits:
            if isinstance(limit, int) and 2 < limit <= 20 and value:
                yield (value * limit)[:limit]
                yield (value * limit)[: limit - 1]

    def _with_other_numbers(self, value: str) -> Iterator[str]:
        def changed(digits: re.Match[str]) -> Iterator[str]:
            for number in self.near(int(digits[0])):
                if isinstance(number, int) and number >= 0:
                    width = len(digits[0]) if digits[0].startswith("0") else 1
                    yield value[: digits.start()] + str(number).zfill(width) + value[digits.end() :]

        return in_turn(map(changed, list(_NUMBER.finditer(value))[:3]))

    def _sequences(self, value: Any, depth: int) -> Iterator[list[Any]]:
        items = list(value)

        def replaced(index: int) -> Iterator[list[Any]]:
            old = items[index]
            for new in self.near(old, depth + 1):
                if not isinstance(old, list) or len(new) == len(old):  # the rows of a grid stay even
                    yield [*items[:index], new, *items[index + 1 :]]

        if is_record(value):
            return in_turn(map(replaced, range(len(items))))
        items = items[:_MOST_ITEMS]
        shapes = _reshaped(items)
        ends = [replaced(index) for index in sorted({0, len(items) - 1})]
        return in_turn([shapes, shapes, in_turn(ends)])

    def _dicts(self, value: dict[Any, Any], depth: int) -> Iterator[dict[Any, Any]]:
        pairs = list(value.items())

        def replaced(key: Any) -> Iterator[dict[Any, Any]]:
            return (value | {key: new} for new in self.near(value[key], depth + 1))

        def renamed() -> Iterator[dict[Any, Any]]:
            key, item = pairs[-1]
            for new in self.near(key, depth + 1):
                yield dict([*pairs[:-1], (new, item)])

        reshaped = [{}, dict.fromkeys(value, pairs[0][1]), dict(pairs[::-1]), dict(pairs[:1])]
        return in_turn([reshaped, in_turn(map(replaced, list(value)[:4])), renamed()])


def _outermost(numbers: list[int | float]) -> list[int | float]:
    """A few from each end. The middle of a long table is seldom where it goes wrong."""
    return numbers if len(numbers) <= 8 else list(islice(in_turn([numbers, reversed(numbers)]), 8))


def _items(sequences: list[Any]) -> list[Any]:
    return [item for sequence in sequences if isinstance(sequence, list | tuple) for item in sequence[:12]]


def _has_format(text: str) -> bool:
    """Whether the text mixes digits with other characters, as a date, a fraction or a duration does."""
    return bool(_NUMBER.search(text)) and not text.isdigit()


def _numbers(value: int | float) -> Iterator[int | float]:
    kind = type(value)
    near = [value + 1, kind(0), -value, value - 1, kind(1), kind(2), value * 2, value // 2, value + 2, kind(10)]
    if abs(value) > 200:  # round numbers
        near[1:1] = [value // 100 * 100, value // 100 * 100 - 100]
    if isinstance(value, float):
        near.insert(1, value // 1 + 0.5)
    # A large number may be a size, and a larger one only takes longer.
    largest = max(10_000, abs(value) + 2)
    return (round(number, 6) for number in near if abs(number) <= largest)


def _texts(value: str) -> Iterator[str]:
    words = value.split(" ")
    if len(words) > 1:
        shapes: Iterator[str] = map(" ".join, _rearranged(words[:_MOST_ITEMS]))
        spacing = [value.replace(" ", "  ", 1), value + " "]
    else:
        shapes = _rearranged(value[:12])
        spacing = [f"{value[:4]} {value[-3:]}"] if value.isalpha() else []
    cases = [value.upper(), value + value[:1].swapcase(), value.capitalize(), value.lower(), value.swapcase()]
    strangers = [value[:-1] + "!", value[:-1] + "1"] if value[-1:].isalpha() else []
    others = in_turn([cases, spacing, strangers])
    return in_turn([shapes, (text for text in others if text != value)])


def _rearranged(items: Any) -> Iterator[Any]:
    """Another length, order or count of the same items."""
    yield from (items[:-1], items[:0], items[::-1], items + items[-1:], items[:1], items[1:] + items[:1])
    yield from (items[:2], items[:4], items[:3], items + items[:1], items[:1] * 3, items[1:])


def _reshaped(items: list[Any]) -> Iterator[list[Any]]:
    if all(map(is_number, items)):
        negated = [-item for item in items]
        ties = [[max(items), *items], [*items, min(items)]]
        yield from in_turn([[negated, *ties, [*items, round(max(items) + 1, 6)], sorted(items)], _rearranged(items)])
    else:
        yield from _rearranged(items)
