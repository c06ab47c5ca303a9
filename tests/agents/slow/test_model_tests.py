"""The model brain, in conversations whose every review starts pytest in the sandbox."""

import pytest

from tests.agents.chain.conftest import urls
from tests.agents.chain.test_chain import GOOD, WRONG
from tests.agents.chain.test_model import ASK, BAD_TEST, TESTS, begin, routed, said, served
from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.host import data_of

__all__ = ["begin", "served", "urls"]


async def test_question_draft_rework_change_and_approval(begin):
    changed = GOOD.replace("a + b", "sum((a, b))")
    thread, seen = await begin(
        "combine two values. add(1, 2) == 3",
        route=[f"Sure: {routed(question='Numbers, as in add(7, 7) == 0?')}", routed()],
        code=[f"Here you go:\n{fenced(WRONG, 'python')}\nEnjoy!", GOOD, changed],
    )
    assert "Numbers" in thread.asked("question")
    await thread.reply("plain numbers")
    assert "A model wrote this code" in thread.asked("approval")
    assert thread.verdicts == [(1, False), (2, True)]
    verdict = next(each.text for each in thread.task.history.values() if each.mark.get("kind") == "verdict")
    assert verdict in seen["code"][1]
    assert all(words in seen["code"][0] for words in ("combine two values", "plain numbers", "add(1, 2) == 3"))
    await thread.reply("use the sum builtin", approved=False)
    assert changed in thread.asked("approval")
    assert all("def add(a, b): ..." in prompt and "return" not in prompt.lower() for prompt in seen["tests"])
    await thread.reply(approved=True)
    data = data_of(thread.task)
    assert (data["code"], data["diff"], data["draft"]["examples"]) == (changed, "", ["add(1, 2) == 3"])
    assert (sum(map(len, seen.values())), data["summary"]["tokens"]) == (7, 840)
    assert thread.result().endswith("Reworks 2 · Reviews 3 · Brain openai · Calls 7 · Cost $0.00014")


async def test_pasted_code_is_reviewed_first_and_keeps_its_tests(begin):
    thread, seen = await begin(f"```{WRONG}\n\n\n{TESTS}```", code=[f"{WRONG} + 0\ndef test_small(): pass", GOOD])
    card = thread.asked("approval")
    assert thread.verdicts == [(1, False), (2, False), (3, True)]
    assert all(words in card for words in ("-    return a - b\n+    return a + b", "a model rewrote", TESTS))
    assert not seen["tests"]


@pytest.mark.parametrize("code", [[GOOD], [GOOD, f"{GOOD} + 0"]], ids=["stands by it", "fiddles"])
async def test_a_wrong_test_is_dropped_aloud_and_the_code_reviewed_again(begin, code):
    thread, _ = await begin(f"{ASK}. add(1, 2) == 3", code=code, tests=[f"{TESTS}\n{BAD_TEST}"])
    assert "test_mistaken" in thread.asked("approval")
    assert said(thread, "setting these aside") == 1
    assert [passed for _, passed in thread.verdicts] == [False] * len(code) + [True]


async def test_without_examples_tests_get_a_second_opinion(begin):
    thread, seen = await begin(ASK, tests=[BAD_TEST, TESTS])
    assert "test_mistaken" in thread.asked("approval")
    assert thread.verdicts == [(1, False), (2, True)]
    assert "a + b" not in seen["tests"][1]


async def test_wrong_code_does_not_pass_by_losing_its_tests(begin):
    thread, _ = await begin(ASK, code=[WRONG], tests=[f"from solution import add\n{GOOD}\n{TESTS}"])
    assert "unchanged" in thread.refusal()
    assert thread.verdicts == [(1, False)]


async def test_reworks_stop_at_the_cap(begin):
    thread, _ = await begin(f"{ASK}. add(1, 2) == 3", code=[f"{WRONG} - {n}" for n in range(9)])
    assert "rework limit" in thread.refusal()
    assert len(thread.verdicts) == 4
