"""Whole conversations through the three real agents: doubts, lasting examples, and talk that asks for no code."""

import re

import pytest

from tests.agents.chain.test_chain import GOOD, WRONG, Thread
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.agents.host import data_of

LEAP = 'def is_leap(year):\n    """Whether it is a leap year."""\n    return year % 4 == 0'
HALF_FIXED = f"{LEAP} and year % 100 != 0"
FIXED = f"{HALF_FIXED} or year % 400 == 0"
MEDIAN = 'def median(xs):\n    """The middle value."""\n    return sorted(xs)[len(xs) // 2]'
NOT_EXAMPLE = "That is not an example"


class Conversation(Thread):
    @property
    def buttons(self):
        return read_prompt(self.task).choices

    @property
    def notes(self):
        return "\n".join(each.text for each in self.task.history.values() if each.mark.get("kind") == "note")

    @property
    def verdict_text(self):
        return "\n".join(each.text for each in self.task.history.values() if each.mark.get("kind") == "verdict")

    @property
    def outcomes(self):
        return [passed for _, passed in self.verdicts]

    async def approved_examples(self):
        self.asked("approval")
        await self.reply(approved=True)
        return data_of(self.task)["draft"]["examples"]

    def said(self):
        assert self.task.state == "completed", self.task.message.text
        return self.result() or self.task.message.text


@pytest.fixture
def thread(manager):
    return Conversation(manager)


async def test_contradicting_examples_get_a_question_before_any_review(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3\nadd(1,2) == 4\nadd(0, 0) == 0")
    assert "add(1,2) == 4" in thread.asked("question")
    assert thread.buttons[:2] == ("add(1, 2) == 3", "add(1,2) == 4")
    assert not read_prompt(thread.task).may_be_approval
    assert thread.verdicts == []
    await thread.reply("add(1, 2) == 3")
    assert await thread.approved_examples() == ["add(0, 0) == 0", "add(1, 2) == 3"]


async def test_the_right_value_can_be_typed_alone(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 5\nadd(1, 2) == 4")
    await thread.reply("I'll type the right value")
    assert "`add(1, 2) == result`" in thread.asked("question")
    await thread.reply("3")
    assert await thread.approved_examples() == ["add(1, 2) == 3"]


async def test_long_readings_are_numbered(thread):
    call = f"add('{'a' * 80}', 'b')"
    await thread.send(f"```{GOOD}```\n{call} == 'x'\n{call} == '{'a' * 80}b'")
    assert max(map(len, thread.buttons)) <= 75
    await thread.reply("Reading 2")
    assert thread.outcomes == [True]


async def test_many_doubts_take_one_answer_and_are_named(thread):
    clashes = "\n".join(f"add({n}, 0) == {value}" for n in range(30) for value in (-1, -2))
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3\n{clashes}")
    assert "30 things" in thread.asked("question")
    await thread.reply("Ask me one by one")
    await thread.reply(NOT_EXAMPLE)
    await thread.reply("Leave out this and the rest")
    assert "add(1, 0) == -1" in thread.notes
    assert await thread.approved_examples() == ["add(1, 2) == 3"]


async def test_an_unsettled_doubt_ends_without_a_review_and_loses_nothing(thread):
    await thread.send(f"```{GOOD}```\nadd(0, 0) == 0\nadd(1, 2) == 5\nadd(1, 2) == 4")
    for _ in range(3):
        await thread.reply("hmm")
    assert "without a review" in thread.refusal()
    assert thread.verdicts == []
    await thread.send("add(1, 2) == 3")
    assert await thread.approved_examples() == ["add(0, 0) == 0", "add(1, 2) == 3"]


@pytest.mark.parametrize(
    "complaint", ["it still says median([1,2,3,4]) returns 3, why?", "median([1,2,3,4])는 왜 아직 3이 나와요?"]
)
async def test_a_complaint_replaces_nothing_and_is_answered(thread, complaint):
    await thread.send(f"```{MEDIAN}```\nmedian([1, 2, 3, 4]) == 2.5")
    await thread.send(complaint)
    assert "median([1, 2, 3, 4]) == 2.5" in thread.said()
    assert thread.verdicts == []
    await thread.send(f"```{MEDIAN}  # again```")
    assert thread.outcomes == [False]


async def test_what_may_be_a_report_does_not_replace_unasked(thread):
    await thread.send(f"```{MEDIAN}```\nmedian([1, 2, 3, 4]) == 2.5")
    await thread.send("median([1, 2, 3, 4]) returns 3")
    thread.asked("question")
    await thread.reply(thread.buttons[0])
    assert thread.outcomes == [False]


async def test_a_half_fix_is_held_to_the_earlier_examples(thread):
    await thread.send(f"```{LEAP}```\nis_leap(2000) == True\nis_leap(1900) == False")
    await thread.send(f"fixed it, is_leap(1900) is False now ```{HALF_FIXED}```")
    assert thread.outcomes == [False]
    await thread.send(f"```{FIXED}```")
    assert len(await thread.approved_examples()) == 2


async def test_a_correction_from_the_card_replaces_and_is_named(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply("add(1, 2) == 4\nadd(0, 0) raises ValueError", approved=False)
    assert "add(1, 2) == 3  is now  add(1, 2) == 4" in thread.notes
    assert thread.outcomes == [True, False]


@pytest.mark.parametrize("words", ["drop the add(2,2) example", "forget add(2, 2) == 5", "add(2, 2) 예시는 빼줘"])
async def test_an_example_is_dropped_when_asked(thread, words):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3\nadd(2, 2) == 5")
    await thread.send(words)
    assert "add(2, 2) == 5" in thread.notes
    assert await thread.approved_examples() == ["add(1, 2) == 3"]


@pytest.mark.parametrize("is_change", [True, False])
async def test_the_examples_of_a_function_that_is_gone_are_named(thread, is_change):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    other = f"```{FIXED}```\nis_leap(2000) == True"
    await thread.reply(other if is_change else "", approved=False)
    if not is_change:
        await thread.send(other)
    assert "add(1, 2) == 3" in thread.notes
    assert await thread.approved_examples() == ["is_leap(2000) == True"]


async def test_examples_outlast_stops_a_rename_and_a_version_with_the_old_name(thread):
    await thread.send(f"```{GOOD}```\nadd(0, 0) == 0")
    await thread.reply("rename add to plus", approved=False)
    await thread.reply("plus(1, 2) == 3", approved=False)
    await thread.peer.cancel(thread.task.id)
    await thread.send("plus(5, 0) == 5")
    await thread.peer.cancel(thread.task.id)
    await thread.send(f"```{WRONG}```")
    assert thread.outcomes == [False]
    await thread.send(f"```{GOOD}```")
    assert "def plus" not in thread.asked("approval")
    assert await thread.approved_examples() == ["add(0, 0) == 0", "add(1, 2) == 3", "add(5, 0) == 5"]


@pytest.mark.parametrize("words", ["keep the original", "ok, leave it as it is", "그냥 원래대로 둘게요"])
async def test_keeping_the_code_is_no_error(thread, words):
    await thread.send(f"```{GOOD}```")
    await thread.reply(words)
    assert "not passed review" in thread.said()
    await thread.send("add(1, 2) == 3")
    await thread.reply("make it faster", approved=False)
    await thread.reply(words)
    assert GOOD in thread.asked("approval")
    await thread.reply(approved=False)
    await thread.send(words)
    assert "?" not in thread.said()


async def test_a_korean_thread_is_korean_throughout(thread):
    await thread.send(f"검토해 주세요 ```{GOOD}```\nadd(1, 2) == 3\nadd(1, 2) == 4")
    words = [thread.asked("question"), *thread.buttons[2:]]
    await thread.reply("add(1, 2) == 4")
    await thread.send("add(1, 2) == 3")
    words.append(thread.notes)
    for text in words:
        assert re.search("[가-힣]", text)
        assert not re.search("[A-Za-z]", re.sub("```.*?```", "", text, flags=re.DOTALL))
