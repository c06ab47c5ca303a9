"""The work of reading a message grows no faster than the message."""

import cProfile
import pstats

import pytest

from threadesk.agents.code.examples import context
from threadesk.agents.code.request import read

SHAPES = {
    "open calls": lambda count: "f(" * count,
    "open calls on lines": lambda count: "f(\n" * count,
    "nested calls": lambda count: "f(" * count + ")" * count,
    "calls with no value": lambda count: "f(1) " * count,
    "open strings": lambda count: 'f("' * count,
    "dicts": lambda count: "".join(f'f({{"a": {{"b": [{n}]}}}}) == {{"x": 1}}\n' for n in range(count)),
    "set-up": lambda count: "x = 1; " * count + "f(x) == 1",
    "doctests": lambda count: "".join(f">>> f({n})\n2\n" for n in range(count)),
}


def calls_to_read(text):
    """The calls of Python's and of built-in functions."""
    profile = cProfile.Profile()
    profile.runcall(read, text)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("shape", SHAPES)
def test_ten_times_the_message_takes_at_most_ten_times_the_calls(shape):
    write = SHAPES[shape]
    read(write(30))  # which compiles the patterns
    assert calls_to_read(write(300)) <= 11 * calls_to_read(write(30))


def test_words_below_many_examples_are_looked_through_once(monkeypatch):
    sizes = []

    def counting_set(symbols):
        sizes.append(len(symbols))
        return set(symbols)

    monkeypatch.setattr(context, "set", counting_set, raising=False)
    text = "".join(f"f({n}) == 2\n" for n in range(200)) + "1 " * 1000
    read(text)
    assert 0 < sum(sizes) < len(text)
