"""The model brain through the three real agents. Only the model's server is scripted."""

import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from langgraph.graph import START, StateGraph

from tests.agents.chain.conftest import start
from tests.agents.chain.test_chain import GOOD, UNTIDY, WRONG, Thread
from tests.agents.host.serving import calling
from tests.support.scripted_model import ScriptedModel
from threadesk.agents.host import Agent, Assignment, Skill, State
from threadesk.config.agent import AgentConfig
from threadesk.config.files import PACKAGED, load
from threadesk.config.peers import PeerConfig

ASK = "write a function that adds two numbers"
TESTS = "def test_small():\n    assert add(2, 2) == 4"
BAD_TEST = "def test_mistaken():\n    assert add(2, 3) == 6"
ROLES = {"You take requests": "route", "You write one": "code", "You write tests": "tests"}


def routed(skill="implement_function", question=""):
    return json.dumps({"skill": skill, "question": question})


class Script:
    """Replies for each kind of call, in order. The last one repeats."""

    def __init__(self, **replies):
        self.replies = {"route": [routed()], "code": [GOOD], "tests": [TESTS], **replies}
        self.seen = {role: [] for role in ROLES.values()}

    def __call__(self, request):
        texts = [message["content"] for message in request["messages"]]
        role = next(role for opening, role in ROLES.items() if texts[0].startswith(opening))
        self.seen[role].append("\n".join(texts))
        return self.replies[role][min(len(self.seen[role]), len(self.replies[role])) - 1]


@asynccontextmanager
async def translator(options):
    async def translate(state, runtime):
        return {"outcome": {"state": "completed", "text": f"Bonjour, for: {runtime.context.text}"}}

    graph = StateGraph(State, context_schema=Assignment).add_node(translate).add_edge(START, "translate")
    yield Agent("Translates.", [Skill("to_french", "Translate", "Puts text into French.")], graph)


async def chain(stack, home, urls, env, **worker_changes):
    worker = await start(stack, home, "worker", urls["reviewer"], env, **worker_changes)
    other = await start(stack, home, "reviewer", graph=f"{__name__}:translator", accepts_from=["manager"])
    delegates = [PeerConfig(name="worker", url=worker), PeerConfig(name="reviewer", url=other)]
    url = await start(stack, home, "manager", worker, env, delegates=delegates)
    return await stack.enter_async_context(calling("manager", url))


@pytest.fixture(scope="module")
async def served(urls, tmp_path_factory):
    async with ScriptedModel() as model, AsyncExitStack() as stack:
        yield model, await chain(stack, tmp_path_factory.mktemp("model"), urls, model.env)


@pytest.fixture
def begin(served):
    async def begin(text, **replies):
        served[0].respond, thread = Script(**replies), Thread(served[1])
        await thread.send(text)
        return thread, served[0].respond.seen

    return begin


def said(thread, words):
    return sum(words in message.text for message in thread.task.history.values() if message.mark)


async def test_what_the_rules_know_costs_no_call(begin):
    thread, seen = await begin(f"check this one ```{UNTIDY}``` addUp(1, 2) == 3")
    await thread.reply("rename add_up to plus", approved=False)
    assert "Calls 0" in thread.asked("approval")
    await thread.reply(approved=True)
    await thread.send("thanks")
    assert not any(seen.values())


async def test_a_model_cannot_pass_by_rewriting_a_doctest(begin):
    pasted = WRONG.replace('sum."""', 'sum.\n\n    >>> add(1, 2)\n    3\n    """')
    thread, _ = await begin(f"```{pasted}```", code=[pasted.replace("    3", "    -1")])
    assert "unchanged" in thread.refusal()


@pytest.mark.parametrize(
    ("reply", "words", "calls"),
    [
        ({"content": GOOD, "finish_reason": "length"}, "cut off", 2),
        ({"refusal": "No."}, "refused", 1),
        ("", "empty", 2),
        ("Addition is a fine thing.", "no usable Python function", 2),
    ],
)
async def test_unusable_output_is_named(begin, reply, words, calls):
    thread, seen = await begin(ASK, route=["not json"], code=[reply])
    assert words in thread.refusal()
    assert (thread.verdicts, len(seen["code"])) == ([], calls)


async def test_missing_tests_and_a_change_that_changes_nothing_are_told(begin):
    thread, _ = await begin(f"{ASK}. add(1, 2) == 3", tests=["I would rather not."])
    assert said(thread, "No tests could be written") == 1
    await thread.reply("make it faster", approved=False)
    assert "no change" in thread.asked("question")


async def test_the_model_chooses_among_the_skills_on_the_cards(begin):
    thread, seen = await begin("say good day as they do in Paris", route=[routed("to_french")])
    assert "Puts text into French." in seen["route"][0]
    assert "was not reviewed" in thread.asked("approval")
    await thread.reply("more formal", approved=False)
    await thread.reply(approved=True)
    assert all(words in thread.result() for words in ("Bonjour", "Paris", "more formal", "Calls 1"))
    thread, _ = await begin("order me a pizza", route=[routed("none")])
    assert "Translate" in thread.refusal()


async def test_without_a_key_the_thread_is_told_once_and_rules_route(urls, tmp_path):
    async with AsyncExitStack() as stack:
        thread = Thread(await chain(stack, tmp_path, urls, {"BRAIN": "openai"}))
        await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
        assert said(thread, "using the rule brain") == 1
        await thread.reply(approved=True)
        await thread.send("please translate good day")
        assert "Bonjour" in thread.asked("approval")
        assert not said(thread, "using the rule brain")
        thread = Thread(thread.peer)
        await thread.send("write a function to translate Klingon")
        assert "no model is connected" in thread.refusal()


async def test_a_workers_cap_is_passed_on(urls, tmp_path):
    budget = load(AgentConfig, PACKAGED / "worker.yaml").budget
    budget = budget.model_copy(update={"per_day": budget.per_day.model_copy(update={"calls": 1})})
    async with ScriptedModel(Script()) as model, AsyncExitStack() as stack:
        thread = Thread(await chain(stack, tmp_path, urls, model.env, budget=budget))
        await thread.send(ASK)
        assert "worker" in thread.refusal()
        assert "Reworks" not in thread.refusal()
        assert len(model.requests) == 2


async def test_a_model_sees_a_request_only_after_its_doubts_are_settled(begin):
    thread, seen = await begin(f"{ASK}. add(1, 2) == 3, add(1, 2) == 4")
    assert "add(1, 2) == 4" in thread.asked("question")
    assert not seen["code"]
    await thread.reply("add(1, 2) == 3")
    thread.asked("approval")
    [prompt] = seen["code"]
    assert "add(1, 2) == 4" not in prompt


async def test_a_model_can_repair_a_class(begin):
    wrong = "class Box:\n    def size(self):\n        return 1"
    thread, _ = await begin(f"```{wrong}```\nBox().size() == 0", code=[wrong.replace("1", "0")])
    assert "return 0" in thread.asked("approval")


async def test_another_language_goes_to_the_model_only_to_be_ported(begin):
    script = "```function add(a, b) {\n  return a + b;\n}```"
    thread, seen = await begin(f"review this {script}")
    assert "JavaScript" in thread.refusal()
    assert not seen["code"]
    thread, seen = await begin(f"port this to Python {script}")
    assert GOOD in thread.asked("approval")
    assert "return a + b;" in seen["code"][0]
