import ast
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from threadesk.agents.code.request import CodeRequest, read
from threadesk.agents.manager.interpret import is_thanks, is_vague

CODE = '''import math

def area(r):
    """The area.

    Of a circle."""
    if r < 0:  # it's meaningless
        raise ValueError("negative")

    return math.pi * r**2

def label(r):
    return f'{area(r):.1f}\''''
CURLED = CODE.replace('"negative"', "“negative”").replace('"""The', "“”“The").replace('."""', ".”“”")
INDENTED = textwrap.indent(CODE, "    ")


@pytest.mark.parametrize(
    "pasted",
    [
        f"```{CODE}```",
        f"``` {CODE} ```",
        f"```\n{CODE}\n```",
        f"```python\n{CODE}\n```",
        f"```py {CODE}```",
        f"````Python\n{CODE}````",
        f"```\n{INDENTED}\n```",
        f"```{INDENTED}```",
        f"```{INDENTED.lstrip()}```",
        f"```{CODE.replace(' ', chr(0xA0))}```",
        f"```{CURLED}```",
        CODE,
        INDENTED,
        CURLED,
        CODE.replace("    ", "\xa0 \xa0 "),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_code_reads_the_same_however_it_is_pasted(pasted, newline):
    text = f"Please review this:\n{pasted}\narea(0) == 0\nThanks".replace("\n", newline)
    request = read(text)
    assert (request.code, request.examples) == (CODE, ("area(0) == 0",))
    assert request.prose.split() == ["Please", "review", "this:", "Thanks"]


@pytest.mark.parametrize(
    "text",
    [
        "check def f(x): return x\nf(1) == 1",
        "check `def f(x): return x` with `f(1) == 1`",
        "```def f(x): return x\nf(1) == 1```",
        "```def f(x): return x``` ```f(1) == 1```",
        "f(1) == 1 ```def f(x): return x",
    ],
)
def test_examples_are_found_around_and_inside_the_code(text):
    assert (read(text).code, read(text).examples) == ("def f(x): return x", ("f(1) == 1",))


@pytest.mark.parametrize("example", ["assert f(1) == 1", "f(1) -> 1", ">>> f(1)\n1", "f(None) raises TypeError"])
def test_an_example_that_trails_the_code_leaves_it(example):
    assert read(f"```def f(x):\n    return +x\n\n{example}```") == CodeRequest(
        "", "def f(x):\n    return +x", (example,)
    )


def test_a_thousand_examples_are_all_found():
    typed = tuple(f"f({n}) == {n}" for n in range(1000))
    assert read(", ".join(typed)).examples == read("\n".join(typed)).examples == typed


def test_blocks_are_joined():
    request = read("```import re``` and ```def f(): return re``` then ```def test_f(): assert f()```")
    assert request.code == "import re\n\n\ndef f(): return re\n\n\ndef test_f(): assert f()"


def test_quotes_and_spaces_inside_strings_are_data():
    code = 'def f():\n    return "“a”\xa0b"'
    assert read(f"```{code}```").code == code
    assert read('```def f():\n    return "“a”" + “it’s”```').code == 'def f():\n    return "“a”" + "it’s"'


@pytest.mark.parametrize("fence", ["```", ""])
@pytest.mark.parametrize("code", ["def f(x)\n    return x", "def f(x:\n    return x", "def f(x):\nreturn x"])
def test_broken_code_is_kept_for_the_reviewer(code, fence):
    request = read(f"{fence}{code}{fence}\nf(1) == 1")
    assert (request.code, request.examples) == (code, ("f(1) == 1",))


@pytest.mark.parametrize("text", ["import duties calculator", "write def add(a, b) for me", "# Title\nsort a list"])
def test_prose_is_not_taken_for_code(text):
    assert read(text).code == ""


@given(
    st.lists(st.sampled_from(["```", "`", "def f(x):", "\n", "    ", "f(1)", "==", "“", '"""', "#", "\0", "가", "("]))
)
def test_any_text_can_be_read(pieces):
    request = read("".join(pieces))
    assert not request.code or "def f" in request.code


@given(st.text(st.characters(exclude_characters="`", exclude_categories=["Cs"]), max_size=20))
def test_valid_code_is_never_altered(value):
    code = f"def f():\n    return {value!r}"
    assert ast.literal_eval(ast.parse(read(f"```{code}```").code).body[0].body[0].value) == value


@pytest.mark.parametrize(
    "text",
    ["abc", "hi", "help", "", "?", "write me a function please", "review this code", "함수 만들어줘", "안녕하세요"],
)
def test_vague(text):
    assert is_vague(read(text), follows=False)


@pytest.mark.parametrize(
    "text", ["reverse a string", "a slugify function", "로그인 검증 함수를 만들어줘", "def f(): return 1"]
)
def test_clear(text):
    assert not is_vague(read(text), follows=False)


def test_thanks():
    for text in ("thanks", "Thank you so much!", "great, that works", "감사합니다!", "👍", ":+1:"):
        assert is_thanks(read(text)), text
    for text in ("thanks, now rename it to g", "help", "ok f(1) == 2", "good morning"):
        assert not is_thanks(read(text)), text
