"""Every call in a message is an example, a doubt, or plainly no claim."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.code import messages
from threadesk.agents.code.examples import Example, as_read, called_names, find_claims, identity, parse_example
from threadesk.agents.code.request import read

MESSAGES = messages.FIRST + messages.SECOND


def examples_and_prose(text):
    claims = find_claims(text)
    assert not claims.doubts
    return list(claims.examples), claims.prose


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: message.text)
def test_no_message_is_misread_in_silence(message):
    request = read(message.text)
    assert messages.misreading(message, request.examples, [doubt.call for doubt in request.doubts]) == []
    assert request.doubts or not message.vague
    assert all(parse_example(reading) for doubt in request.doubts for reading in doubt.readings)


@pytest.mark.parametrize(
    "text", ["f(0) is 200. That is absurd, f(1) -> 101", "f(0) == 100, expected 101 but f(1) is 201"]
)
def test_words_that_may_belong_to_either_of_two_calls_get_a_question(text):
    assert "f(0)" in [doubt.call for doubt in read(text).doubts]


def test_few_clear_messages_get_a_question():
    clear = [message for message in MESSAGES if not message.vague]
    asked = [message.text for message in clear if read(message.text).doubts]
    assert len(asked) <= len(clear) / 6, asked


@pytest.mark.parametrize(
    ("text", "example"),
    [
        ("is_leap(1900) returns True, should be False", "is_leap(1900) == False"),
        ("median([1,2,3,4]) -> 3 (should be 2.5)", "median([1,2,3,4]) == 2.5"),
        ("is_leap(1900) True 나오는데 False가 맞아요", "is_leap(1900) == False"),
        ("median([1,2,3]) == 2 works, but I expect median([1,2,3,4]) to be 2.5", "median([1,2,3,4]) == 2.5"),
        ("fixed it, is_leap(1900) is False now", "is_leap(1900) == False"),
        ("check_age(-1) raises an error", "check_age(-1) raises Exception"),
        (">>> f(1)\n3\n\nshould be 2", "f(1) == 2"),
        ("Input: 1\nOutput: 3\nExpected: 2", "f(1) == 2"),
        ("| x | y | got | expected |\n|--|--|--|--|\n| 1 | 2 | 4 | 3 |", "f(1, 2) == 3"),
        ("f(1) returns 3. f(1) should be 2", "f(1) == 2"),
    ],
)
def test_a_clear_report_gives_the_wanted_value(text, example):
    request = read(text, earlier_code="def f(x): ...")
    assert (as_read(request.examples[-1]), request.doubts) == (example, ())


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("it still says median([1,2,3,4]) returns 3, why?", ("median([1,2,3,4]) != 3", "median([1,2,3,4]) == 3")),
        ("Why does f(1) return 3?", ("f(1) != 3", "f(1) == 3")),
        ("this is garbage. f(1) returns 3", ("f(1) == 3", "f(1) != 3")),
        ("wrong results:\n>>> f(1)\n3", ("f(1) != 3", "f(1) == 3")),
        ("f(1) is about 2.5", ("assert abs(f(1) - 2.5) <= 0.05", "f(1) == 2.5")),
        ("f(500) = 1,000", ("f(500) == 1000",)),
        *((text, ()) for text in ("f(1) is wrong", "f(1) -> the sum", "f(1)은 짝수여야 해", "f(1 == 2")),
        *((text, ()) for text in ("input: 1, output: 2", "rev(abc) == 'cba'", "assert result == 2", "s.pop() == 1")),
    ],
)
def test_a_doubt_offers_its_readings(text, readings):
    request = read(text)
    assert request.examples == ()
    assert [doubt.readings for doubt in request.doubts] == [readings]


@pytest.mark.parametrize(
    "text",
    [
        *("f(1) is False now", "f(2) in production", "f(1) is wrong", ">>> f(1) is wrong", "assert f(2) in production"),
        *("f(1) == [1, 2", "f(1) == 2 * n", "f(1) == 2 - n", "f(1) -> 2024-10-12", "f(1)은 2 이상", "f(1) == 2 or so"),
        *("state = broken\nf(state) == 1", "f(1) ⇒ 2 (1 + 1)", "f(1) -> 1, 2", "f(1) == 2\nf(1) == 3"),
    ],
)
def test_neither_prose_nor_half_a_value_is_run(text):
    assert read(text).examples == ()


@pytest.mark.parametrize(
    "text",
    [
        *("Write add(a, b) -> int", "add(a: int, b: int = 0) returns their sum", "I assert that it works", "n = 3"),
        *(
            "parse() raises ValueError on bad input",
            "now() returns the time",
            "f(x) should be fast",
            "f(x)는 빨라야 해",
        ),
        *("로그인 검증 함수(간단한 것)를 만들어줘", "input: a list, output: an int", "is_even(n) is True if n is even"),
    ],
)
def test_prose_stays_prose(text):
    assert examples_and_prose(text) == ([], text)


@pytest.mark.parametrize(
    ("text", "examples", "prose"),
    [
        ("Check it: f(1) == 2, f(2) -> 3 and `f(3) → 4`", ["f(1) == 2", "f(2) -> 3", "f(3) → 4"], "Check it:"),
        ("```\nassert f(1) == 2\nassert not g('a, b')\n```", ["assert f(1) == 2", "assert not g('a, b')"], ""),
        ("```f(1) == 2```", ["f(1) == 2"], ""),
        (">>> f(1)\n2\n>>> f(2)\n3\nthanks", [">>> f(1)\n2", ">>> f(2)\n3"], "thanks"),
        ("f(-1) raises ValueError when negative", ["f(-1) raises ValueError"], "when negative"),
        ("• f([1,\n  2]) == 1.5\n2. f(1) returns 'a; b'.", ["f([1,\n  2]) == 1.5", "f(1) returns 'a; b'"], ""),
        ("add(1, 2)는 3이어야 해요", ["add(1, 2) == 3"], ""),
        ("assert f(1) == 2 or f(1) == 3", ["assert f(1) == 2 or f(1) == 3"], ""),
        ("2 == f(1)\nf(1)[0].real == 2\nf() -> 1", ["2 == f(1)", "f(1)[0].real == 2", "f() -> 1"], ""),
        ("print(f(1))  # 2", [">>> print(f(1))\n2"], ""),
        ("s = Stack(); s.push(1); s.pop() == 1", ["s = Stack()", "s.push(1)", "s.pop() == 1"], ""),
        ("`s = Stack()` / `s.push(1)` / `s.pop() == 1`", ["s = Stack()", "s.push(1)", "s.pop() == 1"], ""),
        ("x = await f(1)\nawait g(x) > 2", ["x = await f(1)", "await g(x) > 2"], ""),
    ],
)
def test_examples_are_found(text, examples, prose):
    assert examples_and_prose(text) == (examples, prose)
    assert all(map(parse_example, examples))


@pytest.mark.parametrize(
    ("typed", "example"),
    [
        ("f(“a”) == ‘b’", Example("equals", 'f("a")', "'b'")),
        ("f('“a”') -> true", Example("equals", "f('“a”')", "True")),
        ("f(0) -> ZeroDivisionError", Example("raises", "f(0)", "ZeroDivisionError")),
        (">>> f(0)\nTraceback (most recent call last):\n  ...\nKeyError: 0", Example("raises", "f(0)", "KeyError")),
        ("f(1) != 2", Example("runs", "assert f(1) != 2")),
        ("await f(1) == 2", Example("equals", "await f(1)", "2")),
        ("Stack().pop() raises IndexError", Example("raises", "Stack().pop()", "IndexError")),
    ],
)
def test_meaning(typed, example):
    assert parse_example(typed) == example
    assert parse_example(as_read(typed)) == example


def test_identity_is_the_call():
    same = ["f(1,b=2)", "assert f(1, b=2) == 3", ">>> f(1, b = 2)\n3", "f(1, b=2) != 4", "f(1,b=2) raises KeyError"]
    assert set(map(identity, same)) == {"f(1, b=2)"}
    assert set(map(identity, ["s = Stack()", "s.push(1)", "s.pop() == 1", "f(xs) == 1"])) == {""}


def test_called_names_leave_out_wrappers():
    assert called_names(["sorted(addAll([1])) == [1]", "sum([1]) -> 1", "f(1 =="]) == {"addAll", "sum"}


values = st.recursive(st.none() | st.integers() | st.text("ab ,;#'\"()=->\\가", max_size=6), st.lists, max_leaves=4)


@settings(derandomize=True)
@given(st.lists(st.tuples(values, values), min_size=1, max_size=3), st.sampled_from([", ", "\n", "; ", " and "]))
def test_any_literals_survive(pairs, separator):
    typed = [f"f{index}({argument!r}) == {expected!r}" for index, (argument, expected) in enumerate(pairs)]
    assert examples_and_prose("See: " + separator.join(typed)) == (typed, "See:")


JUNK = [*"()[]'`\n.,#1 \0|*?:", "f(", "f(1)", "==", "->", ">>> ", "assert ", "raises ", "... ", "should ", "x = ", "는"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(JUNK)))
def test_junk_gives_only_examples_that_can_be_read(pieces):
    claims = find_claims("".join(pieces))
    assert all(map(parse_example, claims.examples))
    assert all(parse_example(reading) for doubt in claims.doubts for reading in doubt.readings)


CLAUSES = [
    *("{call} == {right}", "{call} -> {right}", "{call} should be {right}", "{call}은 {right}이어야 해요"),
    *("{call} returns {wrong}, should be {right}", "{call} -> {wrong} (should be {right})", "{call} is not {wrong}"),
    *("{call} should be {right} not {wrong}", "{call}: expected {right}, got {wrong}", "I get {call} = {wrong}"),
    *("{call} gives {wrong} instead of {right}", "{call} gives {right} instead of {wrong} now, fixed"),
    *("why is {call} == {wrong}?", "{call} returns {wrong} which is wrong", "bug: {call} -> {wrong}"),
    *("{call} must not be {wrong}", "{call} == {wrong}\nshould be {right}", "expected {right} but {call} is {wrong}"),
    *("{call} was {wrong} now {right}", "{call} is {wrong}. That is absurd", "I don't expect {call} to be {wrong}"),
    *("{call} {wrong} 나오는데 {right}가 맞아요", "{call}은 {wrong}가 아니라 {right}", "{call}은 {wrong}이면 안 돼요"),
    *("{call} 왜 {wrong} 나와요?", "~{call} == {wrong}~", "{right} is what I want from {call}"),
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    opening=st.sampled_from(
        ["", "hi, ", "review this\n", "Write a function. ", "fixed it. ", "e.g. ", "확인 부탁해요\n"]
    ),
    clauses=st.lists(st.tuples(st.sampled_from(CLAUSES), st.sampled_from(["{}", "`{}`"])), min_size=1, max_size=4),
    separator=st.sampled_from([", ", ". ", "\n", "\n\n", "; ", " and ", "\n- ", " but "]),
)
def test_no_call_is_dropped_and_no_wrong_value_is_expected(opening, clauses, separator):
    parts = [
        clause.format(call=dress.format(f"f({index})"), right=100 + index, wrong=200 + index)
        for index, (clause, dress) in enumerate(clauses)
    ]
    request = read(opening + separator.join(parts))
    seen = {identity(example) for example in request.examples} | {doubt.call for doubt in request.doubts}
    assert seen == {f"f({index})" for index in range(len(parts))}
    true = {f"f({index}) {claim}" for index in range(4) for claim in (f"== {100 + index}", f"!= {200 + index}")}
    assert set(map(as_read, request.examples)) <= true
