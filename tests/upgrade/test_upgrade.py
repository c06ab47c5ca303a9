import pytest

from tests.support.conversation import LEAD, TEAMMATE, eventually
from tests.support.databases import query
from tests.support.stack import GOOD
from tests.upgrade.fixture import AGENTS, CARD_CHANNEL, DATA, ENGINE, HOSTED, ask_as_caller, load, up
from threadesk.adapters.playground import Playground, buttons, shown

REVIEWS = ("question", "approval", "running")


def states(home, name, table):
    return sorted(state for (state,) in query(home, name, f"SELECT state FROM {table}"))


async def finish_callers_request(slack, url):
    """The key finds the old request, the old signature counts, and the old copy of the card still works."""
    [old_copy] = slack.messages(CARD_CHANNEL)
    assert (await ask_as_caller(url))["status"] == "pending"
    await slack.click(old_copy, "Approve", user=TEAMMATE)
    outcome = await ask_as_caller(url, wait=60)
    assert (outcome["status"], outcome["approvers"]) == ("approved", [LEAD, TEAMMATE])
    assert outcome["arguments"] == {"version": "1.4.2"}
    await slack.until(lambda: not any("Approve" in buttons(post) for post in slack.messages(CARD_CHANNEL)), 60)
    assert [post["ts"] for post in slack.messages(CARD_CHANNEL)] == [old_copy["ts"]]


async def finish_hosted_graph(thread, home):
    """The tool call runs, and its turn joins the conversation that the first turn left."""
    await thread.press("Approve")
    await thread.sees("Refunded $65.00 for order 1043", 60)
    await eventually(lambda: query(home, HOSTED, "SELECT version FROM conversations") == [(2,)], 60)
    [(conversation,)] = query(home, HOSTED, "SELECT state FROM conversations")
    assert b"teapot" in conversation and b"kettle" in conversation
    assert states(home, HOSTED, "tasks") == ["completed"] * 2


@pytest.mark.parametrize("version", sorted(folder.name for folder in DATA.iterdir()))
async def test_what_a_version_left_open_is_finished(version, tmp_path):
    async with Playground() as slack:
        threads = load(DATA / version / ENGINE, tmp_path, slack)
        old_runs = states(tmp_path, "bot", "runs")
        open_runs = [state for state in old_runs if state != "completed"]
        assert open_runs == ["waiting"] * (len(threads) - 1) + ["working"]
        assert all("working" in states(tmp_path, name, "tasks") for name in AGENTS)
        old_card = await threads["approval"].offered("Approve")

        async with up(slack, tmp_path) as (_, url):
            await slack.click(old_card, "Approve")
            await threads["question"].reply(GOOD)
            for name in ("running", "question"):
                await threads[name].press("Approve")
            if version != "0.1":  # which had neither callers nor hosted graphs
                await finish_callers_request(slack, url)
                await finish_hosted_graph(threads["hosted"], tmp_path)
            await eventually(lambda: states(tmp_path, "bot", "runs") == ["completed"] * len(old_runs))
            await eventually(lambda: not query(tmp_path, "bot", "SELECT id FROM threads WHERE flushed < head"))

    assert (await threads["approval"].sees("Approved by"))["ts"] == old_card["ts"]
    for name in REVIEWS:
        thread = threads[name]
        assert [sum(words in text for text in thread.texts) for words in ("· passed", "Approved by")] == [1, 1]
        assert "add.py" in shown(thread.posts[-1])
    for name in AGENTS:  # nothing was begun again
        assert states(tmp_path, name, "tasks") == ["completed"] * 3
