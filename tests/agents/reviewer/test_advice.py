import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.reviewer.conftest import function
from threadesk.agents.code.examples import Example
from threadesk.agents.reviewer.cases import Case
from threadesk.agents.reviewer.probes import MOST_PROBES, probes


@pytest.mark.parametrize(
    ("body", "example", "advice"),
    [
        ("return 6 // (n - 2)", "f(3) == 6", "f(2): it raised ZeroDivisionError"),
        ("return n[1]", "f([4, 5, 6]) == 5", "f([4]): it raised IndexError"),
        ("while n != 0: n -= 2", "f(4) is None", "it had not ended after 200,000 steps"),
        ("return n == 3 or sum(range(10**9))", "f(3) == True", "f(4): it ran into a limit"),
        ("total = n + 1; return n", "f(1) == 1", "f sets total but never uses it"),
        ("return 1", "f(1) == 1", "f never uses its parameter n"),
    ],
)
async def test_advice_comes_with_the_pass(review, body, example, advice):
    verdict = await review(function(body), example)
    assert verdict.passed, verdict.text
    assert [advice in found.text for found in verdict.advice] == [True]
    assert verdict.text.startswith("This pass rests on your example.\nWorth a look:\n• ")


@pytest.mark.parametrize(
    ("body", "example"),
    [
        ("return 6 // n", "f(1) == 6"),
        ("return max(n) + n[0]", "f([1, 2]) == 3"),
        ("if n != 3: raise TypeError", "f(3) is None"),
        ("a, b = n.split('/'); return int(a) / int(b)", "f('1/2') == 0.5"),
    ],
)
async def test_inputs_that_are_refused_or_unlike_the_examples_bring_no_advice(review, body, example):
    assert (await review(function(body), example)).text == "This pass rests on your example."


async def test_hints_give_inputs_and_bound_the_result(review):
    code = 'def f(n: int) -> str:\n    """Names."""\n    if n > 1:\n        return "many"\n'
    verdict = await review(code, tests="def test_f():\n    assert f(5) == 'many'")
    assert verdict.advice[0].text == "I also tried f(1): it returned None, but the return hint says str."


async def test_a_missing_name_rejects(review):
    verdict = await review(function("return n if n > 2 else m"), "f(3) == 3")
    assert [(found.source, "NameError" in found.text) for found in verdict.findings] == [("probe", True)]


@pytest.mark.parametrize(
    "tests",
    [
        "def test_f():\n    x = 1\n    assert f(n=x) == 5",
        "import pytest\ndef test_f():\n    with pytest.raises(ValueError):\n        f(1)",
        "assert f(1) == 5\ndef test_f():\n    assert f(2) == 2",
    ],
)
async def test_a_test_that_contradicts_an_example_is_set_aside(review, tests):
    verdict = await review(function("return n"), "f(1) == 1", tests=tests)
    assert verdict.text.startswith("This pass rests on your example.\n")
    assert [found.source for found in verdict.advice] == ["test"]


async def test_a_test_of_something_else_after_the_same_call_still_rejects(review):
    tests = "def test_f():\n    items = [1, 2]\n    f(items)\n    assert items == [1, 2]"
    verdict = await review(function("return n.pop()"), "f([1, 2]) == 2", tests=tests)
    assert [found.source for found in verdict.findings] == ["test"]


async def test_findings_name_their_source(review):
    verdict = await review(function("return n"), "f(1) == 2", tests="def test_f():\n    assert f(3) == 4")
    assert [found.source for found in verdict.findings] == ["example", "test"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-9, 9) | st.text(max_size=4),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=3))
def test_generated_calls_are_few_distinct_and_literal(rows):
    cases = [Case("example", "examples", Example("equals", f"f{row!r}", "1")) for row in rows]
    calls = [probe.call for probe in probes(ast.parse("def f(a, b): pass"), cases)]
    assert len(set(calls)) == len(calls) <= MOST_PROBES
    assert all(len(ast.literal_eval(call[1:])) == 2 for call in calls)
