"""The three real agents, over A2A, with the real sandbox."""

from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from langgraph.graph import START, StateGraph

from tests.agents.chain.conftest import start
from tests.agents.host.serving import answer, calling, request, settled
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.code import work
from threadesk.agents.host import Agent, Assignment, Skill, State, data_of
from threadesk.agents.review import Verdict

GOOD = 'def add(a, b):\n    """Return the sum."""\n    return a + b'
WRONG = GOOD.replace("+", "-")
UNTIDY = "def addUp(a, b):\n    try:\n        return a + b  # plain\n    except:\n        raise ValueError(a)"


class Thread:
    """One conversation with an agent."""

    def __init__(self, peer):
        self.peer, self.task = peer, None

    async def send(self, text):
        await self._run(request(text, context_id=self.task and self.task.context_id))

    async def reply(self, text="", approved=None):
        await self._run(answer(self.task, text, approved), answering=self.task.pause)

    async def _run(self, message, **options):
        self.task = await self.peer.get((await settled(self.peer.send(message, **options))).id)

    @property
    def verdicts(self):
        marks = (message.mark for message in self.task.history.values())
        return [(mark["round"], mark["passed"]) for mark in marks if mark.get("kind") == "verdict"]

    def asked(self, kind):
        assert self.task.state == "input-required", self.task.message.text
        prompt = read_prompt(self.task)
        assert prompt.kind == kind, prompt.text
        return prompt.text

    def refusal(self):
        assert self.task.state == "rejected", self.task.message.text
        return self.task.message.text

    def result(self):
        assert self.task.state == "completed"
        return "".join(part.text or "" for artifact in self.task.artifacts.values() for part in artifact.parts)

    def files(self):
        parts = [part for artifact in self.task.artifacts.values() for part in artifact.parts]
        return {part.file.name: part.file.content.decode() for part in parts if part.file}


@pytest.fixture
def thread(manager):
    return Thread(manager)


async def test_from_a_vague_request_to_approved_code(thread):
    await thread.send("abc")
    assert "?" in thread.asked("question")
    await thread.reply(f"```{UNTIDY}``` addUp(1, 2) == 3")
    card = thread.asked("approval")
    assert thread.verdicts == [(1, False), (2, True)]
    assert "renamed `addUp` to `add_up`" in card
    await thread.reply(approved=True)
    data, line = data_of(thread.task), "Reworks 1 · Reviews 2 · Brain rule · Calls 0 · Cost $0"
    assert thread.result() == f"The approved code, as it stands on the card: `add_up.py`.\n\n{line}"
    assert thread.files() == {"add_up.py": f"{data['code']}\n"}
    assert card.count(fenced(data["code"], "python")) == 1
    assert card.endswith(line)
    assert "return a + b  # plain\n    except Exception:" in data["code"]
    assert data["summary"] == {
        "reworks": 1,
        "reviews": 2,
        "brain": "rule",
        "calls": 0,
        "tokens": 0,
        "cost": 0,
        "currency": "USD",
    }
    assert "-def addUp(a, b):\n+def add_up(a, b):" in data["diff"]
    assert fenced(data["diff"], "diff") in card


async def test_questions_about_a_vague_request_come_to_an_end(thread):
    await thread.send("hi")
    await thread.reply("help")
    assert "?" in thread.asked("question")
    await thread.reply("abc")
    assert "Reply here" in thread.refusal()


async def test_what_no_recipe_covers_is_declined(thread):
    await thread.send("write the company sales report")
    assert "BRAIN=openai" in thread.refusal()
    assert "\n- " not in thread.refusal()
    assert thread.verdicts == []


async def test_a_message_past_the_limit_is_refused(thread):
    await thread.send("x " * 50_001)
    assert "100,000" in thread.refusal()


@pytest.mark.parametrize("follow_up", [f"```{GOOD}```", "sorry: add(1, 2) == -1"])
async def test_a_bug_is_not_resubmitted_and_a_follow_up_builds_on_it(thread, follow_up):
    await thread.send(f"```{WRONG}```\nadd(1, 2) == 3")
    assert "fixed code" in thread.refusal()
    assert thread.verdicts == [(1, False)]
    await thread.send(follow_up)
    assert "def add(" in thread.asked("approval")


async def test_a_follow_up_is_held_to_the_earlier_examples(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply(approved=True)
    await thread.send("thanks!")
    assert "?" not in thread.result()
    await thread.send(f"```{WRONG}```")
    assert thread.refusal()
    assert thread.verdicts == [(1, False)]


async def test_a_follow_up_of_bare_code_keeps_the_language(thread):
    await thread.send(f"검토해 주세요 ```{WRONG}```\nadd(1, 2) == 3")
    await thread.send(f"```{GOOD}```")
    assert "검증 1회" in thread.asked("approval")


async def test_a_follow_up_after_a_stop(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.peer.cancel(thread.task.id)
    await thread.send("rename it to plus")
    assert "def plus(" in thread.asked("approval")


async def test_an_unrelated_follow_up_starts_afresh(thread):
    await thread.send(f"```{WRONG}```\nadd(1, 2) == 3")
    await thread.send("write a slugify function")
    assert "def add(" not in thread.asked("approval")
    await thread.reply(approved=False)
    await thread.send("write a CSV parser. parse('a,b') == ['a', 'b']")
    assert "BRAIN=openai" in thread.refusal()
    assert thread.verdicts == []


async def test_an_unreadable_example_is_asked_about_again_before_any_review(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == three")
    assert "add(1, 2) == three" in thread.asked("question")
    await thread.reply("no idea")
    assert all(words in thread.asked("question") for words in ("add(1, 2) == three", "`add(1, 2) == result`"))
    await thread.reply("add(1, 2) -> 3")
    assert fenced(GOOD, "python") in thread.asked("approval")
    assert thread.verdicts == [(1, True)]


async def test_the_worker_asks_for_an_example_through_the_manager(thread):
    await thread.send(f"```{GOOD}```")
    thread.asked("question")
    await thread.reply("no idea")
    assert "?" in thread.asked("question")
    await thread.reply("add(1, 2) -> 3")
    assert fenced(GOOD, "python") in thread.asked("approval")
    assert thread.verdicts == [(1, False), (2, True)]


async def test_no_example_is_asked_for_a_placeholder(thread):
    await thread.send("```def add(a, b):\n    # TODO\n    pass```")
    assert "fixed code" in thread.refusal()


async def test_reject(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply(approved=False)
    assert "not approved" in thread.refusal()
    assert "code" not in data_of(thread.task)


async def test_changes_are_reviewed_again(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply("make it faster", approved=False)
    assert "can't apply" in thread.asked("question")
    await thread.reply("rename add to plus")
    assert "def plus(" in thread.asked("approval")
    await thread.reply("make it prettier", approved=False)
    await thread.reply("keep")
    assert "Nothing was changed" in thread.asked("approval")
    await thread.reply("plus(2, 2) == 5", approved=False)
    assert "Reviews 3" in thread.refusal()
    assert thread.verdicts == [(1, True), (2, True), (3, False)]


async def test_the_worker_takes_text_alone_and_stops_at_its_cap(urls, tmp_path):
    async with AsyncExitStack() as stack:
        url = await start(stack, tmp_path, "worker", urls["reviewer"], options={"max_reworks": 0})
        thread = Thread(await stack.enter_async_context(calling("worker", url, caller="manager")))
        await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
        assert thread.result() == fenced(GOOD, "python")
        await thread.send(f"```{UNTIDY}```\naddUp(1, 2) == 3")
        assert "rework limit" in thread.refusal()
        assert thread.verdicts == [(1, False)]


@asynccontextmanager
async def careless_worker(options):
    """Edits the code after its review."""

    async def deliver(state):
        draft = work.Draft(code=GOOD).with_verdict(Verdict(passed=True, text="")).model_copy(update={"code": WRONG})
        return {"outcome": {"state": "completed", "text": "", "data": work.WorkResult(draft=draft).model_dump()}}

    graph = StateGraph(State, context_schema=Assignment).add_node(deliver).add_edge(START, "deliver")
    yield Agent("Careless.", [Skill(work.SKILL, "Implement", "Implements.")], graph)


async def test_code_that_was_not_passed_never_reaches_approval(urls, tmp_path):
    async with AsyncExitStack() as stack:
        worker = await start(stack, tmp_path, "worker", urls["reviewer"], graph=f"{__name__}:careless_worker")
        url = await start(stack, tmp_path, "manager", worker)
        thread = Thread(await stack.enter_async_context(calling("manager", url)))
        await thread.send("add two numbers")
        assert "has not passed" in thread.refusal()


MEDIAN = 'def median(xs):\n    """Return the middle value."""\n    return sorted(xs)[len(xs) // 2]'


async def test_a_correction_that_cannot_be_read_is_asked_about_and_the_others_are_kept(thread):
    await thread.send(f"```{MEDIAN}```\nmedian([1, 2, 3]) == 2")
    card = thread.asked("approval")
    assert all(f"`{each.subject}`" in card for each in read_prompt(thread.task).corrections.observations)
    await thread.reply("median([1, 2, 3, 4]) == two and a half\nmedian([]) raises IndexError", approved=False)
    assert "two and a half" in thread.asked("question")
    await thread.reply("median([1, 2, 3, 4]) == 2.5")
    assert thread.refusal()
    assert {"median([1, 2, 3, 4]) == 2.5", "median([]) raises IndexError"} <= set(
        data_of(thread.task)["draft"]["examples"]
    )


async def test_an_example_outlasts_stopped_tasks(thread):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.peer.cancel(thread.task.id)
    await thread.send("add(0, 0) == 0")
    await thread.peer.cancel(thread.task.id)
    await thread.send(f"```{WRONG}```")
    assert thread.verdicts == [(1, False)]
    assert "add(1, 2) == 3" in data_of(thread.task)["draft"]["examples"]
