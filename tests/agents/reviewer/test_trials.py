"""The calls that nobody specified, as a pass shows them."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.reviewer.conftest import function
from threadesk.agents.reviewer.trials.candidates import LONGEST_CALL, MOST_CANDIDATES, candidates
from threadesk.agents.reviewer.trials.reading import Reading
from threadesk.agents.reviewer.trials.seeds import seeds


def median(numbers):
    ordered = sorted(numbers)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


@pytest.mark.parametrize(
    ("body", "example", "right"),
    [
        ("return sorted(n)[len(n) // 2]", "f([1, 2, 3]) == 2", median),
        ("return n[len(n) // 2]", "f([1, 2, 3]) == 2", median),
        ("return 0 if n > 50000 else 3000", "f(10000) == 3000", lambda n: 0 if n >= 50000 else 3000),
        ("return max([0, *n])", "f([1, 5, 2]) == 5", max),
        ("return sorted(n)[-2]", "f([1, 5, 2]) == 2", lambda n: sorted(set(n))[-2]),
        ("return len(n.split(' '))", "f('a b c') == 3", lambda n: len(n.split())),
        ("return sum(c in 'aeiou' for c in n)", "f('banana') == 3", lambda n: sum(c in "aeiou" for c in n.lower())),
        ("return n // 10 + 1", "f(25) == 3", lambda n: -(-n // 10)),
    ],
)
async def test_a_bug_that_the_example_misses_is_shown(review, body, example, right):
    verdict = await review(function(body), example)

    def is_wrong(trial):
        try:
            return eval(trial.call, {"f": right}) != ast.literal_eval(trial.value)
        except (ValueError, IndexError, SyntaxError):  # one of the two refuses the input
            return False

    assert len(verdict.trials) == 5
    assert any(map(is_wrong, verdict.trials)), verdict.trials


async def test_an_empty_input_is_shown_and_the_calls_are_always_the_same(review):
    code = function("return sum(n) / len(n)")
    first = await review(code, "f([2, 4]) == 3")
    shown = {trial.call: trial.raised for trial in first.trials}
    assert shown["f([])"] == "ZeroDivisionError"
    assert "f([2, 4])" not in shown
    assert (await review(code, "f([2, 4]) == 3")).trials == first.trials


async def test_each_function_has_its_share(review):
    code = "".join(function(f"return n + {step}").replace("def f", f"def f{step}") for step in range(3))
    verdict = await review(code, "f0(1) == 1", "f1(1) == 2", "f2(1) == 3")
    assert {trial.call[:2] for trial in verdict.trials} == {"f0", "f1", "f2"}


@pytest.mark.parametrize(
    "code",
    [
        function("seen.append(n); return len(seen)", before="seen = []"),
        function("global count; count += 1; return count", before="count = 0"),
        function("f.count = getattr(f, 'count', 0) + 1; return f.count"),
        function("vars(f)[n] = n; return len(vars(f))"),
        function("Box.items.append(n); return len(Box.items)", before="class Box:\n    items = []"),
    ],
)
async def test_no_call_sees_what_another_left_behind(review, code):
    verdict = await review(code, "f(3) == 1")
    assert {trial.value for trial in verdict.trials} == {"1"}, verdict.text


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("from random import randint", "return randint(0, abs(n))"),
        ("import datetime\ndef _year():\n    return datetime.date.today().year", "return _year() + n"),
        ("", "return object() if n else object()"),
        ("", "return str(n) * 200"),
        ("", "print(n)"),
    ],
)
async def test_a_result_that_nobody_can_judge_is_not_shown(review, before, body):
    verdict = await review(function(body, before), "f(3) != -1")
    assert verdict.passed, verdict.text
    assert not verdict.trials


@pytest.mark.parametrize(
    ("code", "example", "start"),
    [
        (function("yield from range(n)"), "list(f(2)) == [0, 1]", "list(f("),
        (
            function("await asyncio.sleep(n / 1000); return n", "import asyncio").replace("def", "async def"),
            "f(2) == 2",
            "f(",
        ),
        (function("return n.month", "from datetime import date"), "f(n=date(2024, 1, 31)) == 1", "f(n=date("),
        (
            'class Box:\n    """A box."""\n    def __init__(self, side):\n        self.side = side\n'
            '    def area(self):\n        """Its area."""\n        return self.side**2\n',
            "Box(2).area() == 4",
            "Box(",
        ),
    ],
)
async def test_other_kinds_of_call_are_shown_too(review, code, example, start):
    verdict = await review(code, example)
    assert [trial.call.startswith(start) and bool(trial.value) for trial in verdict.trials] == [True] * 5, verdict


def test_calls_come_from_tests_variables_and_hints():
    tree = ast.parse("def f(a, b): ...\ndef g(names: list[str]): ...")
    tests = (
        "@pytest.mark.parametrize('a, b', [(1, 2), (3, 4)])\ndef test_f(a, b):\n    assert f(a, b)\n"
        "def test_refusal():\n    with pytest.raises(ValueError):\n        f(-1, -1)\n"
    )
    found = [(seed.call.source, seed.specified) for seed in seeds(tree, ["xs = [5]", "f(xs, b=true) == 1", tests])]
    assert found[:3] == [("f([5], b=True)", True), ("f(1, 2)", True), ("f(3, 4)", True)]
    assert found[3] == ("g(['abc', 'a', 'Hello world'])", False)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(max_size=4)
    | st.binary(max_size=2),
    lambda inner: (
        st.lists(inner)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text(max_size=2) | st.tuples(st.integers()), inner)
        | st.sets(st.integers() | st.text(max_size=2), min_size=1)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=3))
def test_made_up_calls_are_few_short_distinct_and_literal(rows):
    tree = ast.parse("def f(a, b): return a % 7 if a < 2.5 or b == 'x' else len(b) > 5")
    made = candidates(seeds(tree, [f"f{row!r}" for row in rows]), Reading(tree))
    calls = [candidate.source for candidate in made if not candidate.specified]
    assert len(set(calls)) == len(calls) <= MOST_CANDIDATES
    assert all(len(call) <= LONGEST_CALL and len(ast.literal_eval(call[1:])) == 2 for call in calls)
