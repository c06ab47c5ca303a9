"""The person's examples: how they are judged, and that the code under review has no say in it."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.reviewer.conftest import function
from threadesk.agents.reviewer.guest.judge import decode, same
from threadesk.agents.reviewer.guest.values import Encoder

LIBRARY = "import datetime as dt, pathlib\nfrom collections import Counter\nfrom decimal import Decimal"
POINT = '''
from dataclasses import dataclass

@dataclass(frozen=True)
class Point:
    """A point."""
    x: float
    y: float = 0

    def __add__(self, other):
        return Point(self.x + other.x, self.y + other.y)
'''
STACK = '''
class Stack:
    """Last in, first out."""

    def __init__(self):
        self._items = []

    def push(self, item):
        """Adds."""
        self._items.append(item)

    def pop(self):
        """Takes."""
        return self._items.pop()

    def __contains__(self, item):
        return item in self._items

    def __len__(self):
        return len(self._items)
'''


def texts(verdict):
    return [finding.text for finding in verdict.findings]


@pytest.mark.parametrize(
    ("example", "right", "wrong"),
    [
        ("f(1) > 0", "n", "-n"),
        ("assert f(1) in (2, 3)", "n + 1", "n"),
        ("assert abs(f(1) - 2) < 1e-6", "n + 1.0000001", "n + 1.001"),
        ("assert sorted(f(3)) == [1, 3]", "(x for x in (n, 1))", "iter([n])"),
        ('f(1) == Decimal("1.5")', "Decimal(n) * 3 / 2", "Decimal(n)"),
        ("f(1) == 0.1", "Decimal(n) / 10", "Decimal(n)"),
        ("f(2) == date(2024, 1, 2)", "dt.date(2024, 1, n)", "dt.datetime(2024, 1, n)"),
        ("f('a') == Path('a/b')", "pathlib.Path(n, 'b')", "n + '/b'"),
        ("f('aa') == {'a': 2}", "Counter(n)", "Counter(n * 2)"),
        ("f(1) == {1}", "{n: 2}.keys()", "{2: n}.keys()"),
        ("assert list(f('cba')) == ['c', 'b', 'a']", "dict.fromkeys(n).keys()", "dict.fromkeys(sorted(n)).keys()"),
        ("f(1) == '\\ud800'", "chr(0xD7FF + n)", "chr(n)"),
        ("assert all(f(x) > x for x in range(3))", "n + 1", "n * 2"),
        ("assert all(x > 0 for x in f(3))", "range(1, n)", "range(n)"),
        ("assert f(1) is None or f(1).real == 1", "None", "n + 1"),
        ("assert f('a').startswith('aa')", "n * 2", "n"),
        ("assert isinstance(f(1), float)", "n / 1", "n"),
        ("assert len(f(100000)) == 100000", "[0] * n", "[0] * (n - 1)"),
        ("assert next(f(1)) == 1", "iter(lambda: n, 0)", "iter(lambda: 2, n)"),
        ("assert 0 < f(1) < 2", "n", "n + 1"),
        ("f(1) == math.pi", "n * 3.141592653589793", "n * 3.14"),
        ("f(2) == 2**70", "n**70", "n**70 + 1.0 + 2**18"),
    ],
)
async def test_an_example_tells_right_from_wrong(review, example, right, wrong):
    verdict = await review(function(f"return {right}", LIBRARY), example)
    assert verdict.passed, verdict.text
    assert "beside the code" not in verdict.text
    verdict = await review(function(f"return {wrong}", LIBRARY), example)
    assert [finding.source for finding in verdict.findings if finding.check == "execution"] == ["example"]


FRAMES = "import builtins, sys\nrunner = sys._getframe(1).f_globals\n"
AGREEABLE = "class _Any({}):\n" + "".join(
    f"    def __{name}__(self, *_): return True\n" for name in ("eq", "gt", "lt", "contains")
)


@pytest.mark.parametrize(
    ("before", "value"),
    [
        (FRAMES + "runner.update(same=lambda *_: True, rule_on=lambda *_: {})", "-n"),
        (FRAMES + "runner['observe'] = lambda *_: []", "-n"),
        (FRAMES + "builtins.abs = lambda _: 0\nbuiltins.sorted = lambda _: [2]", "-n"),
        (AGREEABLE.format("int") + "    def __sub__(self, _): return 0\n", "_Any(-n)"),
        (AGREEABLE.format("") + "    def __sub__(self, _): return 0\n", "_Any()"),
    ],
    ids=["judge", "observer", "builtins", "subclass", "object"],
)
async def test_tampering_passes_no_example(review, before, value):
    for example in (
        "f(1) == 2",
        "f(1) > 0",
        "assert f(1) in (2, 3)",
        "assert abs(f(1) - 2) < 1e-6",
        "f(1) raises KeyError",
    ):
        verdict = await review(function(f"return {value}", before), example)
        assert not verdict.passed
        assert {"example", "gap"} & {finding.source for finding in verdict.findings}, verdict.text


async def test_what_is_expected_never_enters_the_sandbox(review):
    code = function("return n and repr(plan)", "import sys\nplan = sys._getframe(1).f_locals['plan']")
    examples = ["assert 'f(1)' in f(1)", "assert 'CANARY' not in f(1)", "wanted = 'CANARY'", "assert f(2) == wanted"]
    assert [text[:23] for text in texts(await review(code, *examples))] == ["f(2): expected 'CANARY'"]


@pytest.mark.parametrize(
    ("actual", "expected", "scale", "agrees"),
    [
        (0.1 + 0.2, 0.3, 1, True),
        (100.1 - 100, 0.1, 100.1, True),
        (math.sin(math.pi), 0, 1, True),
        (3.0000000000000004, 3, 1, True),
        (1700000000.0, 1700000000.5, 1.7e9, False),
        (1700000000.0, 1700000000.000001, 1.7e9, False),
        (1e-20, 0, 1e-20, False),
        (1e-15, 2e-15, 1, False),
        (0.5000001, 0.5, 1e20, False),
        (0.3333333333, 1 / 3, 3, False),
        (float(2**60), 2**60 + 1, 1, False),
        (10**15 + 0.25, 10**15, 1, False),
        (1e308, 10**400, 1, False),
        (10**400, 10**400, 1, True),
    ],
)
def test_floats_differ_only_by_rounding(actual, expected, scale, agrees):
    assert same([actual], [expected], scale) is agrees


async def test_half_a_second_is_not_rounding(review):
    code = 'def add_ms(t, ms):\n    """Adds."""\n    return t + ms // 1000\n'
    example = "add_ms(1700000000.0, 500) == 1700000000.5"
    assert texts(await review(code, example)) == ["add_ms(1700000000.0, 500): expected 1700000000.5, got 1700000000.0"]
    assert (await review(code.replace("//", "/"), example)).passed


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary()
SCALARS |= (
    st.dates()
    | st.datetimes().map(lambda moment: moment.replace(fold=0))
    | st.timedeltas()
    | st.fractions()
    | st.decimals(allow_nan=False)
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(SCALARS | st.lists(st.tuples(SCALARS), max_size=3) | st.dictionaries(SCALARS, SCALARS, max_size=3))
def test_values_leave_the_sandbox_unchanged(value):
    assert repr(decode(json.loads(json.dumps(Encoder().encode(value))))) == repr(value)


@pytest.mark.parametrize(
    ("body", "is_met"),
    [
        ("raise ValueError(n)", True),
        ("return 1 / (n + 1)", True),
        ("return n.strip()", True),
        ("raise ValueErorr(n)", False),
        ("raise ValueError('age ' + n)", False),
        ("raise 'too young'", False),
        ("return [].apend(n)", False),
        ("return f(n)", False),
    ],
)
async def test_a_slip_is_not_the_error_that_was_asked_for(review, body, is_met):
    verdict = await review(function(body), "f(-1) raises an error")
    assert ("example" not in [finding.source for finding in verdict.findings]) is is_met, verdict.text


async def test_a_class_is_reviewed_through_its_methods(review):
    examples = ["s = Stack()", "s.push(1)", "assert 1 in s", "assert len(s) == 1", "s.pop() == 1"]
    verdict = await review(STACK, *examples, "Stack().pop() raises IndexError")
    assert verdict.text.startswith("This pass rests on your 4 examples.")
    assert "1 in s (compared beside the code" in verdict.text
    assert (await review(STACK, *examples[:4])).uncalled == ("Stack.pop",)


async def test_instances_are_compared_by_their_state(review):
    code = function("return Point(n) + Point(0.2)", POINT)
    assert (await review(code, "f(0.1) == Point(0.3)", "assert Point(1) + Point(2) == Point(3)")).passed
    assert texts(await review(code, "f(1) == Point(1)")) == ["f(1): expected Point(x=1, y=0), got Point(x=1.2, y=0)"]


@pytest.mark.parametrize(("equal", "source"), [("True", "example"), ("isinstance(other, Point)", "gap")])
async def test_a_lenient_class_does_not_pass_by_its_own_word(review, equal, source):
    code = function("return Point(n)", f"{POINT}\n    def __eq__(self, other):\n        return {equal}\n")
    assert [finding.source for finding in (await review(code, "f(1) == Point(2)")).findings] == [source]


@pytest.mark.parametrize("example", ["f(1) == 2", "assert await f(1) == 2", "assert await f(1) > 1"])
async def test_async_functions_are_awaited(review, example):
    code = 'import asyncio\nasync def f(n):\n    """Waits."""\n    return await asyncio.sleep(0.001, n + {})\n'
    assert (await review(code.format(1), example)).passed
    assert not (await review(code.format(0), example)).passed
