import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.conversation import REQUESTER, eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.a2a.types import Artifact, Part, Task
from threadesk.agents.code.request import read
from threadesk.agents.worker.cookbook import recipe_for
from threadesk.bot.core.driver.progress import TaskAnswer
from threadesk.bot.slack.client.pacing import Pacer
from threadesk.bot.slack.outbox import posting
from threadesk.bot.slack.preview import live, streams
from threadesk.config.catalogue import say


@pytest.fixture
def brisk(monkeypatch):
    for module, name in [(live, "SLOW"), (live, "GATHER"), (live, "AGAIN"), (streams, "SETTLE"), (posting, "SETTLE")]:
        monkeypatch.setattr(module, name, 0.02)


def write(task, text, append=True):
    artifact = {"artifactId": "answer", "parts": [{"text": text}]}
    append = append and bool(task.artifacts)
    before = task.artifacts[0]["parts"][0]["text"] if append else ""
    task.artifacts[:] = [artifact | {"parts": [{"text": before + text}]}]
    task._emit("artifact-update", "artifactUpdate", artifact=artifact, append=append)


def calls(slack, method):
    return [args for name, args in slack.calls if name == method]


async def status(slack, thread, wanted):
    await slack.until(lambda: slack.status(thread.channel, thread.root) == wanted)


async def tidy(office):
    await office.idle()
    waiting = "SELECT thread_id FROM runs WHERE state IN ('waiting', 'stalled')"
    stale = f"slack_statuses WHERE status != 'suspended' OR thread_id NOT IN ({waiting})"
    await eventually(lambda: office._none(f"slack_messages WHERE transient = 1 UNION SELECT 1 FROM {stale}"))


async def streaming(office, text="one"):
    thread, task = await office.request()
    write(task, text)
    await thread.sees(text)
    await eventually(lambda: office._none("slack_messages WHERE slot LIKE 'preview:%' AND ts IS NULL"))
    return thread, task


async def test_a_quick_answer_shows_nothing_live(office, slack, agent):
    agent.react = lambda task, _: task.finish("result")
    await office.request()
    await tidy(office)
    assert [name for name, _ in slack.calls if name.startswith(("chat.", "agents."))] == ["chat.postMessage"]


async def test_the_status_follows_the_run(brisk, office, slack):
    thread, task = await office.request()
    await status(slack, thread, "processing")
    task.ask("Deploy?", APPROVAL)
    await status(slack, thread, "suspended")
    await thread.press("Approve")
    await status(slack, thread, "processing")
    slack.fail(live.SET_STATUS, "500")
    task.finish("result")
    await status(slack, thread, "active")


async def test_slacks_stop_button_cancels_and_clears(brisk, office, slack):
    thread, task = await streaming(office)
    await slack.press_stop(thread.channel, thread.root, REQUESTER)
    await tidy(office)
    assert (task.state, slack.status(thread.channel, thread.root), len(thread.posts)) == ("canceled", "active", 1)


async def test_an_app_without_the_feature_asks_once(brisk, office, slack):
    for method in (live.SET_STATUS, streams.START):
        slack.fail(method, "feature_disabled")
    for _ in range(2):
        thread, task = await office.request()
        write(task, "result")
        await slack.until(lambda: calls(slack, streams.START))
        await asyncio.sleep(0.1)  # room for a second try to show itself
        task.move("completed")
        await tidy(office)
        assert thread.texts == ["result"]
    assert (len(calls(slack, live.SET_STATUS)), len(calls(slack, streams.START))) == (1, 1)


async def test_streamed_text_gives_way_to_the_result_after_the_verdicts(brisk, office, slack):
    thread, task = await streaming(office)
    for number in range(50):
        write(task, f" {number}")
    await thread.sees("48 49")
    task.verdict("fine", 1, True)
    task.move("completed")
    await tidy(office)
    assert [text.splitlines()[-1] for text in thread.texts] == ["fine", f"one {' '.join(map(str, range(50)))}"]
    assert len(calls(slack, "chat.appendStream")) < 10


async def test_a_mention_split_across_chunks_stays_text(brisk, office, slack):
    _, task = await streaming(office)
    for number, chunk in enumerate([" <", "!here> <@", "ULEAD> @", "channel"], 1):
        write(task, chunk)
        await slack.until(lambda number=number: len(calls(slack, "chat.appendStream")) == number)
    sent = "".join(args["markdown_text"] for args in calls(slack, "chat.appendStream"))
    assert sent == " &lt;!here&gt; &lt;@\u2060ULEAD&gt; @\u2060channel"


@pytest.mark.parametrize("trouble", ["expiry", "restart", "lost append", "rewrite"])
async def test_a_broken_stream_is_replaced(brisk, office, slack, trouble):
    thread, task = await streaming(office)
    if trouble == "expiry":
        slack.expire_streams()
    elif trouble == "restart":
        await office.restart()
    elif trouble == "lost append":
        slack.fail("chat.appendStream", "drop")
    write(task, " two", append=trouble != "rewrite")
    whole = "two" if trouble == "rewrite" else "one two"
    await slack.until(lambda: len(calls(slack, streams.START)) == 2)
    await thread.sees(whole)
    await status(slack, thread, "processing")
    assert len(thread.posts) == 1
    task.move("completed")
    await tidy(office)
    assert ([text.strip() for text in thread.texts], slack.status(thread.channel, thread.root)) == ([whole], "active")


async def test_a_run_that_ends_while_the_bot_is_down_leaves_nothing_live(brisk, office, slack):
    thread, task = await streaming(office)
    await office.stop()
    write(task, " two")
    task.move("completed")
    await office.start()
    await tidy(office)
    assert (thread.texts, slack.status(thread.channel, thread.root)) == (["one two"], "active")


async def test_a_restart_after_the_result_still_removes_the_preview(brisk, office, slack):
    thread, task = await streaming(office)
    slack.fail("chat.delete", "429", retry_after=60)
    task.move("completed")
    await office.idle()
    await slack.until(lambda: calls(slack, "chat.delete"))
    await office.restart()
    await tidy(office)
    assert thread.texts == ["one"]


async def test_a_stream_whose_start_was_never_answered_is_found(brisk, office, slack):
    slack.fail(streams.START, "drop")
    thread, task = await office.request()
    task.verdict(say("live.writing", "en"), 1, True)
    write(task, "result")
    await thread.sees("result")
    task.move("completed")
    await tidy(office)
    assert [text.splitlines()[-1] for text in thread.texts] == ["Still writing…", "result"]


@pytest.mark.parametrize("method", [streams.START, "chat.appendStream", "chat.stopStream"])
async def test_a_spent_rate_holds_nothing_up(brisk, office, slack, method):
    slack.fail(method, "429", retry_after=600)
    thread, task = await office.request()
    write(task, "one")
    await slack.until(lambda: calls(slack, streams.START))
    write(task, " two")
    await slack.until(lambda: method == streams.START or calls(slack, "chat.appendStream"))
    task.move("completed")
    await tidy(office)
    assert (thread.texts, len(calls(slack, method))) == (["one two"], 1)


def test_a_ration_lasts_a_minute():
    pacer = Pacer()
    waits = [pacer.take(streams.START, 20) for _ in range(21)]
    assert (waits[:20], 0 < waits[20] <= 60) == ([0] * 20, True)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text("<>&@!a ") | st.just("&" * 1500), max_size=6))
def test_a_preview_only_grows_and_fits(chunks):
    task = Task(artifacts={"a": Artifact("a", [])})
    preview, before = streams.Preview(None, TaskAnswer(task)), ""
    for chunk in chunks:
        task.artifacts["a"].chunks.append(Part(text=chunk))
        text = preview.text()
        assert text.startswith(before)
        assert "<" not in text
        assert len(text) <= streams.LONGEST + 1
        before = text


@pytest.mark.parametrize(("configured", "expected"), [(["Ship it"], "Ship it"), ([], "Answers by script.")])
async def test_the_messages_tab_suggests_prompts(closed_office, slack, configured, expected):
    await closed_office.start(suggested_prompts=configured)
    await slack.open_home(REQUESTER, tab="messages")
    [call] = await slack.until(lambda: calls(slack, live.SUGGEST))
    assert [prompt["message"] for prompt in slack.suggested(call["channel_id"])] == [expected]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", ["slug", "duration", "email"])
def test_the_default_prompts_need_no_model(name, language):
    assert recipe_for(read(say(f"live.{name}", language)))
