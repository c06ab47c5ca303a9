import pytest

from threadesk.adapters.playground import buttons, shown
from threadesk.bot.model.events import Note, Outage, Progress, Recovered, Slow


@pytest.fixture
async def working(office):
    thread, task = await office.request()
    await office.attached()
    [run] = await office.desk.queries.recent_runs(float("inf"), 1)

    async def happen(*events):
        async with office.engine.dispatcher.unit_of_work() as unit:
            for event in events:
                unit.append(await unit.lock_run(run), event)

    return thread, task, happen


async def test_no_later_row_displaces_the_notice_and_recovery_takes_it_down(working, slack):
    thread, _, happen = working
    await happen(Outage("refused"), Progress("helper", "step 2"), Slow(), Note("helper", "a note"))
    await thread.sees("a note")
    assert buttons(await thread.sees("refused")) == ["Stop"]
    await happen(Recovered())
    await slack.until(lambda: len(thread.posts) == 1)
    assert "a note" in thread.texts[0]


async def test_a_second_outage_outlives_the_first(working, slack):
    thread, task, happen = working
    await happen(Outage("first cause"))
    await thread.sees("first cause")
    await happen(Recovered(), Outage("second cause"))
    await slack.until(lambda: ["second cause" in text for text in thread.texts] == [True])
    task.finish("done")
    await slack.until(lambda: thread.texts == ["done"])


async def test_an_outage_that_is_over_costs_no_call(working, slack):
    thread, _, happen = working
    await happen(Outage("refused"), Recovered(), Note("helper", "a note"))
    await thread.sees("a note")
    assert [method for method, _ in slack.calls if method.startswith("chat.")] == ["chat.postMessage"]


async def test_a_notice_whose_response_was_lost_is_taken_down_too(working, slack):
    thread, _, happen = working
    slack.fail("chat.postMessage", "drop")
    await happen(Outage("refused"))
    await thread.sees("refused")
    await happen(Recovered())
    await slack.until(lambda: not any("refused" in shown(post) for post in thread.posts))
