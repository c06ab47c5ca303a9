"""A language's name at the top of a code block, from Slack's composer to the agents' reading."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bot.slack.text.test_incoming import message, part, text
from threadesk.adapters.playground.mrkdwn import encode, parse
from threadesk.agents.code.request import read
from threadesk.bot.slack.text import typed

CODE = "def add(a, b):\n    return a + b"


def composed(block, **fields):
    return typed(message(part("preformatted", text(block), **fields)), "UBOT")


@pytest.mark.parametrize(
    ("language", "code"),
    [("python", CODE), ("SQL", "select 1"), ("json", "{\n}"), ("c++", "int a;"), ("go", "package a\nfunc b() {}")],
)
def test_a_language_goes_back_onto_the_fence(language, code):
    expected = f"```{language}\n{code}\n```"
    assert composed(f"{language}\n{code}") == expected
    assert composed(f"{language} \r\n{code}") == expected
    assert composed(code, language=language) == expected
    assert composed(f"{language}\n{code}", language=language.lower()) == expected


@pytest.mark.parametrize(
    "block",
    [
        "python",
        "python\njava\nrust",
        "python main.py\nls -l",
        "python = 3\nprint(python)",
        "python in (a, b)",
        "text\nthe first row\nthe second row",
        "go\nstop here",
        "total\n1 2 3",
        "42\n43 44",
    ],
)
def test_a_first_line_of_code_or_data_stays(block):
    assert composed(block) == f"```\n{block}\n```"
    for request in read(composed(block)), read(f"```{block}```"):
        assert block.split("\n")[0] in request.prose + request.code


def test_the_language_field_takes_no_line_and_cannot_break_the_fence():
    assert composed("python\n>>> 1 + 1", language="console") == "```console\npython\n>>> 1 + 1\n```"
    assert composed("a", language="x\n```") == "```\na\n```"


@given(
    before=st.sampled_from(["", " ", "\n"]),
    language=st.sampled_from(["python", "Python", "PYTHON", "py", "python3", "python3.12", "py3", "text", "js"]),
    after=st.sampled_from(["\n", " \n", "\xa0\n", "\t\n", "\n\n"]),
    code=st.sampled_from([CODE, f"import os\n{CODE}", f"py = 1\n{CODE}", f"#comment\n{CODE}"]),
    newline=st.sampled_from(["\n", "\r\n"]),
)
def test_the_code_is_the_same_by_every_way_in(before, language, after, code, newline):
    words = f"review\n```{before}{language}{after}{code}```\nadd(1, 2) == 3".replace("\n", newline)
    wire = encode(words)
    for arrived in words, typed({"text": wire}, "UBOT"), typed({"blocks": [parse(wire)]}, "UBOT"):
        request = read(arrived)
        assert (request.prose, request.code, request.examples) == ("review", code, ("add(1, 2) == 3",))


def test_python_on_the_same_line_as_the_code():
    assert read(composed(f"python {CODE}")).code == CODE
