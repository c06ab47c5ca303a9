"""What a thread shows of a streamed answer, and what is left of the work once the run pauses or ends."""

from itertools import accumulate

import pytest

from tests.bot.slack.test_live import brisk, calls, tidy  # noqa: F401
from tests.support.conversation import eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.playground import buttons
from threadesk.bot.core import dispatcher

pytestmark = pytest.mark.usefixtures("brisk")

TOKENS = ["The", " total", " is", " 42", "."]


@pytest.fixture(autouse=True)
def prompt_progress(monkeypatch):
    monkeypatch.setattr(dispatcher, "SOON", 0.02)


def send_artifact(task, key, *parts, append=False):
    task._emit("artifact-update", "artifactUpdate", artifact={"artifactId": key, "parts": parts}, append=append)


def stream(task, way, tokens):
    for token in accumulate(tokens) if way == "cumulative" else tokens:
        if way == "messages":
            task._emit("message", "message", messageId="one", role="ROLE_AGENT", parts=[{"text": token}])
        elif way == "artifact":
            send_artifact(task, "streamed", {"text": token}, append=True)
        else:
            task.move("working", token)


async def timeline(office):
    return [(row["kind"], row["data"]) for row in await office.database.all("SELECT kind, data FROM timeline")]


def offered(thread):
    return [label for post in thread.posts for label in buttons(post)]


@pytest.mark.parametrize(
    ("way", "final_copy"), [("messages", False), ("deltas", False), ("cumulative", True), ("artifact", True)]
)
async def test_a_live_preview_and_then_only_the_answer(office, way, final_copy):
    thread, task = await office.request()
    await office.attached()
    stream(task, way, TOKENS)
    await thread.sees("The total is 42.")
    await eventually(lambda: len(thread.posts) == 1)
    assert "Still writing…" in thread.texts[0]
    if final_copy:
        send_artifact(task, "final", {"text": "The total is 42."})
    task.move("completed")
    await tidy(office)
    assert (thread.texts, offered(thread)) == (["The total is 42."], [])
    assert [kind for kind, _ in await timeline(office)].count("progress") <= 2


async def test_a_first_word_that_was_shown_as_progress_gives_way_to_the_preview(office):
    thread, task = await office.request()
    stream(task, "deltas", TOKENS[:1])
    await thread.offered("Stop")
    stream(task, "deltas", TOKENS[1:])
    await thread.sees("The total is 42.")
    assert (len(thread.posts), offered(thread)) == (1, [])


async def test_a_quick_answer_in_tokens_costs_one_call(office, slack, agent, monkeypatch):
    monkeypatch.setattr("threadesk.bot.slack.preview.live.SLOW", 60)
    monkeypatch.setattr(dispatcher, "SOON", 60)
    thread, task = await office.request()
    stream(task, "deltas", TOKENS)
    task.move("completed")
    await tidy(office)
    assert thread.texts == ["The total is 42."]
    assert [name for name, _ in slack.calls if name.startswith(("chat.", "agents."))] == ["chat.postMessage"]


@pytest.mark.parametrize("end", ["completed", "failed", "input-required"])
async def test_thoughts_and_tool_results_reach_neither_slack_nor_the_timeline(office, slack, end):
    thought = {"text": "hunter2", "metadata": {"adk_thought": True}}
    result = {"data": {"password": "hunter2"}, "metadata": {"adk_type": "function_response"}}
    file = {"raw": "aHVudGVyMg==", "filename": "hunter2.png", "metadata": {"adk_thought": True}}
    thread, task = await office.request()
    await office.attached()
    task.move("working", "Logging in", thought, result)
    await thread.sees("Logging in")
    send_artifact(task, "work", thought, result, file)
    stream(task, "artifact", ["<th", "ink>hunter2</thi", "nk>", "Logged", " in."])
    await thread.sees("Logged in.")
    task.move(end, "<think>hunter2</think>Anything else?", thought)
    await tidy(office)
    await thread.sees("Anything else?")
    assert "hunter2" not in f"{slack.calls} {await timeline(office)}"


@pytest.mark.parametrize("end", ["completed", "failed", "rejected", "canceled", "approval", "stop", "stall", "restart"])
async def test_progress_does_not_outlive_the_work(office, agent, end):
    thread, task = await office.request()
    task.move("working", "Reading the map")
    await thread.offered("Stop")
    if end == "approval":
        task.ask("Deploy?", APPROVAL)
    elif end == "stop":
        await thread.press("Stop")
    elif end == "stall":
        task.send_raw('{"result": {"not": "A2A"}}')
    elif end == "restart":
        await office.stop()
        task.finish("done")
        await office.start()
    else:
        task.move(end, "done")
    await tidy(office)
    assert len(thread.posts) == 1
    assert "Reading the map" not in thread.texts[0]


async def test_the_notice_that_a_run_is_slow_goes_with_the_answer(closed_office):
    await closed_office.start(windows={"response_seconds": 0.1})
    thread, task = await closed_office.request()
    await thread.sees("Still working")
    task.finish("late")
    await tidy(closed_office)
    assert thread.texts == ["late"]


async def test_progress_whose_post_was_never_confirmed_is_removed(office, slack):
    thread, task = await office.request()
    slack.fail("chat.postMessage", "drop")
    task.move("working", "Reading the map")
    await thread.offered("Stop")
    task.finish("done")
    await tidy(office)
    assert thread.texts == ["done"]


async def test_a_restart_after_the_result_still_removes_progress(office, slack):
    thread, task = await office.request()
    task.move("working", "Reading the map")
    await thread.offered("Stop")
    slack.fail("chat.delete", "429", retry_after=60)
    task.finish("done")
    await thread.sees("done")
    await slack.until(lambda: calls(slack, "chat.delete"))
    await office.restart()
    await tidy(office)
    assert thread.texts == ["done"]


async def test_stopping_a_stalled_run_takes_the_buttons_off_its_notice(office, agent):
    agent.drop_responses = 1
    thread, _ = await office.request()
    await thread.offered("Retry")
    await thread.press("Stop")
    await thread.sees("Stopped by")
    await eventually(lambda: not offered(thread))
