"""What a made-up call finds by itself: advice, or a reason to reject."""

import pytest

from tests.agents.reviewer.conftest import function


@pytest.mark.parametrize(
    ("body", "example", "advice"),
    [
        ("while n != 0: n -= 2", "f(4) is None", "it had not ended after 200,000 steps"),
        ("return n == 3 or sum(range(10**9))", "f(3) == True", "it ran into a limit"),
        ("total = n + 1; return n", "f(1) == 1", "total"),
        ("return 1", "f(1) == 1", "f never uses its parameter n"),
    ],
)
async def test_advice_comes_with_the_pass(review, body, example, advice):
    verdict = await review(function(body), example)
    assert verdict.passed, verdict.text
    assert [advice in found.text for found in verdict.advice] == [True]
    assert "\nWorth a look:\n• " in verdict.text


@pytest.mark.parametrize(
    ("body", "example"),
    [
        ("return 6 // n", "f(1) == 6"),
        ("return max(n) + n[0]", "f([1, 2]) == 3"),
        ("if n != 3: raise TypeError", "f(3) is None"),
        ("a, b = n.split('/'); return int(a) / int(b)", "f('1/2') == 0.5"),
        ("return 1 if n == 1 else n * f(n - 1)", "f(3) == 6"),
        ("while n != 0: n -= 1", "f(4) is None"),
        ("for item in n: last = item\n    return last", "f([1, 2]) == 2"),
    ],
)
async def test_inputs_that_are_refused_or_unlike_the_examples_bring_no_advice(review, body, example):
    verdict = await review(function(body), example)
    assert verdict.passed, verdict.text
    assert [found for found in verdict.advice if found.source == "probe"] == []


async def test_a_crash_is_shown_once(review):
    verdict = await review(function("return 6 // (n - 2)"), "f(3) == 6")
    assert [(trial.call, trial.raised) for trial in verdict.trials if trial.raised] == [("f(2)", "ZeroDivisionError")]
    assert not verdict.advice


async def test_a_crash_that_cannot_be_shown_is_advice(review):
    verdict = await review(function("return time.time() // (n - 2)", before="import time"), "f(3) > 0")
    assert not verdict.trials
    assert "f(2): it raised ZeroDivisionError" in verdict.advice[0].text


async def test_a_result_that_the_hint_excludes_is_advice_and_no_trial(review):
    code = 'def f(n: int) -> str:\n    """Names."""\n    if n > 1:\n        return "many"\n'
    verdict = await review(code, "f(5) == 'many'")
    assert verdict.advice[0].text == "I also tried f(1): it returned None, but the return hint says str."
    assert {trial.value for trial in verdict.trials} == {"'many'"}


async def test_a_missing_name_rejects(review):
    verdict = await review(function("return n if n > 2 else m"), "f(3) == 3")
    executed = [found for found in verdict.findings if found.check == "execution"]
    assert [(found.source, "NameError" in found.text) for found in executed] == [("probe", True)]
    assert not verdict.trials


async def test_a_name_that_an_earlier_step_sets_is_not_missing(review):
    setter = 'def start():\n    """Starts."""\n    global rate\n    rate = 2\n'
    verdict = await review(function("return n * rate", before=setter), "start() is None", "f(3) == 6")
    assert verdict.passed, verdict.text
    assert not verdict.trials
