"""Code and tests are found in a model's reply, however it is dressed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.chain.test_chain import GOOD, WRONG
from threadesk.agents.code.examples import parse
from threadesk.agents.worker import output


@pytest.mark.parametrize(
    "reply",
    [
        GOOD,
        f"```\n{GOOD}\n```",
        f"```python\n{GOOD}",
        f"Sure!\n\n{GOOD}\n\nThis adds them.",
        f"1. The code:\r\n```py\r\n{GOOD}\r\n```\r\nUse:\n```python\ntotal = add(1, 2)\n```",
        f"You had:\n```python\n{WRONG}\n```\nIt should be:\n```python\n{GOOD}\n```",
        f"<think>```python\ndef plus(): ...\n```</think>\n```python\n{GOOD}\nassert add(1, 2) == 4\n```",
    ],
)
def test_the_code_is_found(reply):
    assert output.code_in(reply) == GOOD


def test_a_demonstration_is_left_out():
    assert output.without_demo(f'{GOOD}\n\nprint(add(1, 2))  # 3\nif __name__ == "__main__":\n    add(1, 1)') == GOOD


def test_tests_cannot_bring_their_own_subject():
    tests = output.tests_in(f"from operator import add\nimport solution\n{GOOD}\nassert add(1, 1) == 2", {"add"})
    assert tests == "def test_case_1():\n    assert add(1, 1) == 2"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([GOOD, "```", "```python", "def test_a():", "    assert 1", "<think>", "é\0", ""])))
def test_any_reply_gives_tests_that_parse(lines):
    reply = "\n".join(lines)
    assert parse(output.tests_in(reply, {"add"}))
    assert "<think>" not in output.signatures(output.code_in(reply))
