import pytest
from hypothesis import given
from hypothesis import strategies as st

from threadesk.agents.code.examples import Example, called_names, find_examples, parse_example


@pytest.mark.parametrize(
    ("text", "examples", "prose"),
    [
        ("Check it: f(1) == 2, f(2) -> 3 and `f(3) → 4`", ["f(1) == 2", "f(2) -> 3", "f(3) → 4"], "Check it:"),
        ("```\nassert f(1) == 2\nassert not g('a, b')\n```", ["assert f(1) == 2", "assert not g('a, b')"], ""),
        ("```f(1) == 2```", ["f(1) == 2"], ""),
        (">>> f(1)\n2\n>>> f(2)\n3\nthanks", [">>> f(1)\n2", ">>> f(2)\n3"], "thanks"),
        ("f(-1) raises ValueError when negative", ["f(-1) raises ValueError"], "when negative"),
        ("• f([1,\n  2]) == 1.5\n2. f(1) returns 'a; b'.", ["f([1,\n  2]) == 1.5", "f(1) returns 'a; b'"], ""),
        ("add(1, 2)는 3이어야 해요", ["add(1, 2)는 3"], ""),
        ("assert f(1) == 2 or f(1) == 3", ["assert f(1) == 2 or f(1) == 3"], ""),
        ("2 == f(1)\nf(1)[0].real == 2\nf() -> 1", ["2 == f(1)", "f(1)[0].real == 2", "f() -> 1"], ""),
        ("print(f(1))  # 2", ["print(f(1))  # 2"], ""),
    ],
)
def test_examples_are_found_as_typed(text, examples, prose):
    assert find_examples(text) == (examples, prose)
    assert all(map(parse_example, examples))


@pytest.mark.parametrize(
    "text",
    [
        "Write add(a, b) -> int",
        "add(a: int, b: int = 0) returns their sum",
        "I assert that it works",
        "parse() raises ValueError on bad input",
        "now() returns the time",
        "로그인 검증 함수(간단한 것)를 만들어줘",
    ],
)
def test_prose_is_not_an_example(text):
    assert find_examples(text) == ([], text)


@pytest.mark.parametrize("text", ["f(1) == [1, 2", "f(1 == 2", "f(1) -> the sum", "f(1) == 2 * n", "assert f(1) -> 2"])
def test_what_cannot_be_read_is_kept_whole(text):
    assert find_examples(text) == ([text], "")
    assert parse_example(text) is None


@pytest.mark.parametrize(
    ("typed", "example"),
    [
        ("f(“a”) == ‘b’", Example("equals", 'f("a")', "'b'")),
        ("f('“a”') -> true", Example("equals", "f('“a”')", "True")),
        ("f(0) -> ZeroDivisionError", Example("raises", "f(0)", "ZeroDivisionError")),
        (">>> f(0)\nTraceback (most recent call last):\n  ...\nKeyError: 0", Example("raises", "f(0)", "KeyError")),
        ("f(1) != 2", Example("runs", "assert f(1) != 2")),
    ],
)
def test_meaning(typed, example):
    assert parse_example(typed) == example


def test_called_names_leave_out_wrappers():
    assert called_names(["sorted(addAll([1])) == [1]", "sum([1]) -> 1", "f(1 =="]) == {"addAll", "sum"}


values = st.recursive(st.none() | st.integers() | st.text("ab ,;#'\"()=->\\가", max_size=6), st.lists, max_leaves=4)


@given(st.lists(st.tuples(values, values), min_size=1, max_size=3), st.sampled_from([", ", "\n", "; ", " and "]))
def test_any_literals_survive(pairs, separator):
    typed = [f"f({argument!r}) == {expected!r}" for argument, expected in pairs]
    assert find_examples("See: " + separator.join(typed)) == (typed, "See:")


@given(st.lists(st.sampled_from([*"()[]'`\n.,#1 \0", "f(", "==", "->", ">>> ", "assert ", "raises ", "... "])))
def test_junk_never_raises(pieces):
    examples, _ = find_examples("".join(pieces))
    assert all(examples)
    assert called_names(examples) <= {"f", "raises"}
