"""The approval card and its result, in Slack: risks, tried calls, "That's wrong", and the code as a file."""

from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from langgraph.graph import START, StateGraph

from tests.agents.chain.conftest import start
from tests.agents.host.serving import calling, request, settled
from tests.bot.core.test_tool_calls import fill
from tests.support.conversation import REQUESTER, Conversation
from tests.support.office import Office
from threadesk.adapters.a2a.dialects import read_prompt
from threadesk.adapters.a2a.dialects.structured import find_marked_part
from threadesk.adapters.a2a.prompt import PromptContent
from threadesk.adapters.playground import Playground, buttons, shown
from threadesk.agents.code import proposal, work
from threadesk.agents.host import Agent, Assignment, Skill, State
from threadesk.agents.host.runtime.pauses import APPROVAL
from threadesk.agents.review import Finding, Trial, Verdict
from threadesk.bot.model.corrections import read_corrections
from threadesk.bot.slack.text import markdown
from threadesk.config import edges

MEDIAN = "class Empty(ValueError): ...\n\n\ndef median(xs):\n    return sorted(xs)[len(xs) // 2]"
TRIALS = (Trial(call="median([1, 2, 3, 4])", value="3"), Trial(call="median([])", raised="IndexError"))
RISK = Finding(check="ruff", text="Line 4: SQL is built from a string (S608).")


def passed(trials=TRIALS, **fields):
    verdict = Verdict(passed=True, text="", risks=(RISK,), trials=trials)
    return work.Draft(code=MEDIAN, **fields).with_verdict(verdict)


@asynccontextmanager
async def scripted_worker(options):
    """Passes the same code, and repeats the words of a change or of an answer on the card."""

    async def deliver(state, runtime):
        job = runtime.context
        remark = f"Heard: {job.text}" if job.data["is_change"] else ""
        if "which" in job.text:
            remark = f"Heard: {await job.question('which', 'Which one?', suggestions=('The first', 'The second'))}"
        return {"outcome": {"text": "", "data": work.WorkResult(draft=passed(), remark=remark).model_dump()}}

    graph = StateGraph(State, context_schema=Assignment).add_node(deliver).add_edge(START, "deliver")
    yield Agent("Scripted.", [Skill(work.SKILL, "Implement", "Implements.")], graph)


@asynccontextmanager
async def in_slack(manager_url, home):
    async with Playground() as slack:
        office = Office(slack, type("Manager", (), {"url": manager_url}), home)
        office.env = {edges.token_to("manager"): "bot>manager"}
        await office.start(agents=[{"name": "manager", "url": manager_url}])
        try:
            yield office
        finally:
            await office.stop()


@pytest.fixture(scope="module")
async def scripted(urls, tmp_path_factory):
    home = tmp_path_factory.mktemp("card")
    async with AsyncExitStack() as stack:
        worker = await start(stack, home, "worker", urls["reviewer"], graph=f"{__name__}:scripted_worker")
        yield await start(stack, home, "manager", worker)


@pytest.fixture(scope="module")
async def office(scripted, tmp_path_factory):
    async with in_slack(scripted, tmp_path_factory.mktemp("bot")) as running:
        yield running


async def test_a_wrong_result_becomes_an_example_and_the_approved_code_a_file(office):
    thread = await Conversation.begin(office.slack, "write a median function")
    card = await thread.offered("That's wrong")
    assert buttons(card) == ["Approve", "Reject", "That's wrong", "Request changes"]
    text = shown(card).replace("`", "")
    assert text.index(RISK.text) < text.index("passed review") < text.index("median([1, 2, 3, 4]) gave 3")
    assert "median([]) raised IndexError" in text
    assert "at least one field" in str(await fill(thread, "That's wrong", {}))
    await office.slack.submit({"field0": "2.5", "field1": "ValueError"})
    await thread.sees("Changes requested by")
    second = await thread.sees("Heard: median([1, 2, 3, 4]) == 2.5")
    assert "median([]) raises ValueError" in shown(second)
    await office.slack.click(second, "Approve")
    assert "def median" not in shown(await thread.sees("The approved code"))
    assert [file["name"] for post in thread.posts for file in post.get("files", ())] == ["median.py"]


async def test_the_code_stays_in_the_thread_when_slack_refuses_the_file(office):
    office.slack.fail("files.getUploadURLExternal", "missing_scope")
    thread = await Conversation.begin(office.slack, "write a median function")
    await thread.press("Approve")
    await thread.sees("would not take the file median.py")
    await thread.sees("The approved code")
    assert MEDIAN in shown(await thread.sees("Approved by"))


async def test_a_korean_card_and_its_dialog_are_korean(office):
    thread = await Conversation.begin(office.slack, "중앙값 함수를 만들어줘")
    card = shown(await thread.offered("결과가 틀려요"))
    assert "매니저의 승인 요청" in card
    assert not [word for word in ("manager", "rule", "gave", "raised") if word in card]
    await thread.press("결과가 틀려요")
    dialog = await office.slack.until(lambda: office.slack.modal(REQUESTER))
    assert dialog["close"]["text"] == "취소"
    await office.slack.dismiss()


async def test_a_delegates_question_takes_a_button_or_typed_words(office):
    clicked = await Conversation.begin(office.slack, "write a function, which you ask about")
    await clicked.press("The second")
    await clicked.sees("Heard: The second")
    typed = await Conversation.begin(office.slack, "write a function, which you ask about")
    await typed.sees("choose one, or reply")
    await office.shown()
    await typed.reply("neither of them")
    await typed.sees("Heard: neither of them")


async def test_another_client_sees_the_plain_approval_schema(scripted):
    async with calling("manager", scripted) as manager:
        task = await settled(manager.send(request("write a median function")))
    assert [part.data for part in task.message.parts if part.data is not None] == [APPROVAL]
    assert find_marked_part(task.message, "input_schema")
    assert len(read_prompt(task).corrections.observations) == len(TRIALS)


def test_a_prompt_without_corrections_is_stored_as_before():
    assert "corrections" not in PromptContent(dialect="structured", kind="approval", text="").model_dump_json()


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        ("2.5", "median([]) == 2.5"),
        ("'ValueError'", "median([]) == 'ValueError'"),
        ("== None", "median([]) == None"),
        ("median([]) == 0", "median([]) == 0"),
        ("[1,\n2]", "median([]) == [1, 2]"),
        ("statistics.StatisticsError", "median([]) raises statistics.StatisticsError"),
        ("Empty", "median([]) raises Empty"),
        ("raises Oops", "median([]) raises Oops"),
        ("two and a half", "median([]) == two and a half"),
    ],
)
def test_an_entry_becomes_one_line_of_a_request_for_changes(entry, line):
    corrections = proposal.propose(passed(), "", {}, "en").corrections
    answer = read_corrections(corrections, {"outcome0": " ", "outcome1": entry}, "en")
    assert (answer.approved, answer.text) == (False, line)


def leaves(node):
    if "elements" not in node:
        return [node]
    return [leaf for child in node["elements"] for leaf in leaves(child)]


@pytest.mark.parametrize("value", ["'**a** [b](http://c) <!here>'", "'` **a** `'", "x\n```\n# **a**", "'_a_'", "__a__"])
def test_a_returned_value_stays_text(value):
    afterword = proposal.propose(passed((Trial(call="f('*')", value=value),)), "", {}, "en").afterword
    pieces = [leaf for block in markdown(afterword) for leaf in leaves(block)]
    assert {piece["type"] for piece in pieces} == {"text"}
    assert any(value in piece["text"] for piece in pieces)


def test_the_files_are_named_so_that_the_test_file_runs():
    test_file = "from stats import median\n\n\ndef test_one():\n    assert median([1]) == 1"
    proposed = proposal.propose(passed(test_file=test_file), "", {}, "en")
    assert [file["name"] for file in proposed.files] == ["stats.py", "test_stats.py"]
    assert test_file in proposed.body
