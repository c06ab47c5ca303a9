import pytest

from tests.agents.reviewer.conftest import function
from threadesk.agents.code.conventions import snake_case
from threadesk.agents.review import Submission
from threadesk.agents.reviewer.verdict import Options, Reviewer


async def test_all_findings_come_together(review):
    code = "def addOne(n):\n    try:\n        return n  # TODO add\n    except:\n        return 0\n"
    verdict = await review(code, "addOne(1) == 2", "addOne(2) -> three")
    assert not verdict.passed
    assert verdict.unreadable == ("addOne(2) -> three",)
    assert verdict.text.splitlines() == [
        "• [docstring] addOne has no docstring.",
        "• [naming] addOne is not snake_case; name it add_one.",
        "• [exceptions] Line 4: a bare except also catches Ctrl-C and exit; name the exception.",
        "• [unfinished] Line 3 is marked as unfinished: # TODO add",
        "• [execution] addOne(1): expected 2, got 1",
        "Could not read this example (write it like f(1) == 2): addOne(2) -> three",
        "Your examples, as I read them:",
        "• addOne(1) == 2",
    ]


@pytest.mark.parametrize(
    ("code", "check"),
    [
        ("def f(:", "syntax"),
        ("return 1", "syntax"),
        ("\0", "syntax"),
        pytest.param("#" * 200_001, "syntax", id="too long"),
        ("f = lambda n: None", "function"),
        (function("pass"), "unfinished"),
        (function("..."), "unfinished"),
        (function("raise NotImplementedError('later')"), "unfinished"),
    ],
)
async def test_rejections(review, code, check):
    verdict = await review(code, "f(1) == None")
    assert not verdict.passed
    assert verdict.findings[0].check == check


async def test_no_false_alarms(review):
    code = function(
        "def inner(): return '# TODO'  # the todo list\n    return n and inner()", "def _helper(): return 1"
    )
    verdict = await review(code, "f(1) == '# TODO'")
    assert (verdict.passed, verdict.risks, verdict.advice) == (True, (), ())


@pytest.mark.parametrize(
    ("old", "new"),
    [("parseHTTPResponse", "parse_http_response"), ("getIDs", "get_ids"), ("_Is_Ok", "_is_ok"), ("합계", "합계")],
)
def test_snake_case(old, new):
    assert snake_case(old) == new


@pytest.mark.parametrize(
    ("body", "example", "finding"),
    [
        ("return [n + 0.2]", "f(0.1) == [0.3]", None),
        ("return {'a': n + 0.2}", "assert f(0.1) == {'a': 0.3}", None),
        ("return n", '>>> f("a")\n"a"', None),
        ("print(n)", ">>> f('hi there')\nhi there", None),
        ("return {}[n]", "f(1) raises LookupError", None),
        ("return n + 1.0", "f(10**12) == 10**12", "f(10**12): expected 1000000000000, got 1000000000001.0"),
        ("return n", "assert 2 == f(1)", "f(1): expected 2, got 1"),
        ("return n", "assert not f('가')", "f('가'): expected False, got '가'"),
        ("return n", "f(1) raises ValueError", "f(1): expected it to raise ValueError, got 1"),
        ("return {}[n]", "f(1) -> 2", "f(1): expected 2, but it raised KeyError: 1 (line 4)"),
        ("raise SystemExit(0)", "f(1) -> 2", "f(1): expected 2, but it raised SystemExit: 0 (line 4)"),
        ("raise OSError('a\\n• b')", "f(1) -> 2", "f(1): expected 2, but it raised OSError: a • b (line 4)"),
    ],
)
async def test_examples(review, body, example, finding):
    verdict = await review(function(body), example)
    assert [found.text for found in verdict.findings] == ([finding] if finding else [])


async def test_examples_outlive_a_rename(review):
    code = 'def add_one(n):\n    """Adds."""\n    return n + 1'
    verdict = await review(code, "addOne(1) == 2", "addOne(2) == 3")
    assert verdict.text.startswith("This pass rests on your 2 examples.")


async def test_a_correct_class_passes_as_it_is(review):
    code = "class Counter:\n    def __init__(self):\n        self.n = 0\n"
    code += "    def addOne(self):\n        self.n += 1\n        return self.n\n"
    assert (await review(code, "Counter().addOne() == 1")).outcome == "passed"


async def test_a_missing_package_is_not_a_rejection(review):
    verdict = await review(function("return pandas.Series(n).sum()", "import pandas"), "f([1]) == 1")
    assert (verdict.outcome, verdict.missing, verdict.faults) == ("unchecked", ("pandas",), ())


@pytest.mark.parametrize("tests", ["", "def test_nothing():\n    assert True"])
async def test_nothing_executed_does_not_pass(review, tests):
    verdict = await review(function("return n"), tests=tests, language="ko")
    assert (verdict.passed, verdict.untested) == (False, True)
    assert verdict.outcome == "unchecked"
    assert "확인할 수 없습니다" in verdict.text


async def test_many_failures_are_counted(review):
    verdict = await review(function("return n"), *(f"f({n}) == -1" for n in range(25)))
    assert verdict.findings[-1].text == "Further failures, not shown: 15."


async def test_nothing_passes_without_the_execution_check():
    async with Reviewer(Options(checks=("syntax",))) as reviewer:
        verdict = await reviewer.review(Submission(code=function("return n"), examples=("f(1) == 1",)))
    assert not verdict.passed
    assert "Not executed" in verdict.text
