"""A long run's steps, votes on its result, and its session's status."""

import asyncio
import json

import pytest

from tests.bot.slack.test_live import calls, status, streaming, tidy, write
from tests.support.conversation import REQUESTER, TEAMMATE, eventually
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.a2a.quirks.tool_names import NewToolCalls
from threadesk.adapters.a2a.types import THREADESK, Artifact, Message, Part, Task
from threadesk.adapters.playground import feedback_buttons, shown, tasks
from threadesk.adapters.playground.model import PARTNER, team_of
from threadesk.adapters.runtime.metrics import REGISTRY
from threadesk.bot.core import dispatcher
from threadesk.bot.slack.outbox import flush
from threadesk.bot.slack.preview import live, streams
from threadesk.bot.store import audit


@pytest.fixture
def brisk(monkeypatch):
    for module, name in [(live, "SLOW"), (live, "GATHER"), (flush, "SLOW"), (dispatcher, "SOON")]:
        monkeypatch.setattr(module, name, 0.02)


def delegate(task, by, to, skill):
    task.move("working", "", metadata={THREADESK: {"kind": "delegated", "by": by, "to": to, "skill": skill}})


def call_tool(task, name, call_id):
    data = {"id": call_id, "name": name, "args": {"password": "hunter2"}}
    task.move("working", "", {"data": data, "metadata": {"adk_type": "function_call"}})


async def test_steps_share_one_message_which_goes_with_the_result(brisk, office, slack):
    thread, task = await office.request()
    delegate(task, "manager", "worker", "write")
    await thread.sees("manager asks worker")
    delegate(task, "worker", "reviewer", "review")
    task.verdict("off by *one*", 1, False)
    delegate(task, "worker", "reviewer", "review")
    assert tasks(await thread.sees("Round 1: rejected")) == [
        ("manager asks worker: write", "in_progress"),
        ("worker asks reviewer: review", "complete"),
        ("Round 1: rejected by reviewer", "error"),
        ("worker asks reviewer: review", "in_progress"),
    ]
    assert len(thread.posts) == 2
    task.finish("result")
    await tidy(office)
    assert [text.splitlines()[-1] for text in thread.texts] == ["off by *one*", "result"]


async def test_tools_show_by_name_alone(brisk, office, slack):
    thread, task = await office.request()
    await office.attached()
    for number, name in enumerate(["search", "search", "<!channel>"]):
        call_tool(task, name, str(number))
    expected = [("helper uses search (2 times)", "complete"), ("helper uses <!channel>", "in_progress")]
    post = await thread.sees("channel")
    assert (tasks(post), "<" in post["text"]) == (expected, False)
    rows = await office.database.all("SELECT data FROM timeline")
    assert "hunter2" not in json.dumps([rows, slack.calls], default=str)


async def test_many_steps_cost_few_calls_and_a_limit_on_edits_delays_no_result(brisk, office, slack, monkeypatch):
    monkeypatch.setattr(dispatcher, "SOON", 0.5)  # any brisker, a slow database would use up a minute's edits
    thread, task = await office.request()
    for number in range(200):
        delegate(task, "manager", "worker", f"part {number}")
    assert len(tasks(await thread.sees("part 199"))) == 12
    slack.fail("chat.update", "429", retry_after=600)
    before = len(calls(slack, "chat.update"))
    delegate(task, "manager", "worker", "last")
    await slack.until(lambda: len(calls(slack, "chat.update")) > before)
    task.finish("result")
    await tidy(office)
    assert (thread.texts, len(calls(slack, "chat.postMessage"))) == (["result"], 2)


async def test_a_quick_answer_with_steps_costs_one_call(office, slack, agent):
    def react(task, _):
        delegate(task, "manager", "worker", "write")
        call_tool(task, "search", "1")
        task.finish("result")

    agent.react = react
    thread, _ = await office.request()
    await tidy(office)
    assert [name for name, _ in slack.calls if name.startswith(("chat.", "agents."))] == ["chat.postMessage"]
    assert list(feedback_buttons(thread.posts[0])) == ["Helpful", "Not helpful"]


async def test_refused_blocks_leave_the_steps_and_the_result_as_text(brisk, office, slack):
    slack.refuse_blocks("plan", "task_card", "context_actions")
    thread, task = await office.request()
    delegate(task, "manager", "worker", "write")
    assert not tasks(await thread.sees("manager asks worker: write"))
    task.finish("**result**")
    await tidy(office)
    assert [(shown(post), post.get("files")) for post in thread.posts] == [("result", None)]


def test_a_call_counts_once_and_only_in_its_own_turn():
    def call(name):
        return Part(data={"id": name, "name": name}, metadata={"kagent_type": "function_call"})

    result = Part(data={"id": "a", "name": "a", "response": {}}, metadata={"kagent_type": "function_response"})
    history = [Message("1", (call("old"),), "agent"), Message("2", ()), Message("3", (call("a"), result), "agent")]
    task = Task(artifacts={"x": Artifact("x", [call("a"), call("b"), call("adk_request_confirmation")])})
    new_calls = NewToolCalls()
    assert [each.mark["name"] for each in new_calls.of(task, history)] == ["a", "b"]
    task.artifacts["x"].chunks.append(call("c"))
    assert [each.mark["name"] for each in new_calls.of(task, [])] == ["c"]


def standing_votes():
    def count(name, vote):
        return REGISTRY.get_sample_value(name, {"agent": "helper", "vote": vote}) or 0

    return [count("threadesk_votes_total", v) - count("threadesk_votes_withdrawn_total", v) for v in ("up", "down")]


async def test_each_person_has_one_vote_and_it_costs_no_call(office, slack, agent):
    agent.react = lambda task, _: task.finish("result")
    thread, _ = await office.request()
    await tidy(office)
    up, down = standing_votes()
    calls_before = len(slack.calls)
    for user, positive in [(REQUESTER, True), (REQUESTER, True), (TEAMMATE, True), (REQUESTER, False)]:
        await slack.give_feedback(thread.posts[0], positive=positive, user=user)
    await office.idle()
    assert (standing_votes(), len(slack.calls)) == ([up + 1, down + 1], calls_before)
    await office.engine.store.prune(0)
    trail = [each async for each in audit.trail(office.database, None, None, None, None)]
    votes = [(each["user"], each["helpful"]) for each in trail if each["event"] == "vote"]
    assert votes == [(REQUESTER, True), (TEAMMATE, True), (REQUESTER, False)]


async def test_a_vote_on_a_deleted_run_is_dropped_in_silence(office, slack, agent):
    agent.react = lambda task, _: task.finish("result")
    thread, _ = await office.request()
    await tidy(office)
    await office.engine.store.expire_audit(0)
    before = (standing_votes(), len(slack.calls))
    await slack.give_feedback(thread.posts[0])
    assert (standing_votes(), len(slack.calls)) == before


async def test_a_waiting_session_is_suspended_until_its_run_ends_even_across_a_restart(brisk, office, slack):
    thread, task = await streaming(office)
    task.ask("Deploy?", APPROVAL)
    await slack.until(lambda: calls(slack, "chat.delete"))
    await status(slack, thread, "suspended")
    await office.restart()
    await office.skip(10**7)
    await status(slack, thread, "active")


async def test_processing_is_renewed(brisk, office, slack, monkeypatch):
    monkeypatch.setattr(live, "RENEW", 0.05)
    await office.request()
    await slack.until(lambda: len(calls(slack, live.SET_STATUS)) >= 3)
    assert {call["status"] for call in calls(slack, live.SET_STATUS)} == {"processing"}


@pytest.mark.parametrize("code", ["not_authorized", "messaging_processing_failed"])
async def test_one_refusal_does_not_turn_a_feature_off(brisk, office, slack, code):
    for method in (live.SET_STATUS, streams.START):
        slack.fail(method, code)
    _, task = await office.request()
    write(task, "one")
    await asyncio.gather(*(eventually(lambda m=m: calls(slack, m)) for m in (live.SET_STATUS, streams.START)))
    thread, _ = await streaming(office)
    await status(slack, thread, "processing")


async def test_a_stream_names_its_readers_team(brisk, closed_office, slack):
    await closed_office.start(policies=[{"external": True}])
    thread, task = await closed_office.request(user=PARTNER)
    write(task, "one")
    await thread.sees("one")
    assert calls(slack, streams.START)[0]["recipient_team_id"] == team_of(PARTNER) != team_of(REQUESTER)
