import pytest

from tests.support.conversation import eventually
from tests.support.databases import query
from tests.support.stack import GOOD
from tests.upgrade.fixture import AGENTS, DATA, ENGINE, load, up
from threadesk.adapters.playground import Playground, shown


def states(home, name, table):
    return sorted(state for (state,) in query(home, name, f"SELECT state FROM {table}"))


@pytest.mark.parametrize("version", sorted(folder.name for folder in DATA.iterdir()))
async def test_what_a_version_left_open_is_finished(version, tmp_path):
    async with Playground() as slack:
        threads = load(DATA / version / ENGINE, tmp_path, slack)
        assert states(tmp_path, "bot", "runs") == ["waiting", "waiting", "working"]
        assert all("working" in states(tmp_path, name, "tasks") for name in AGENTS)
        old_card = await threads["approval"].offered("Approve")

        async with up(slack, tmp_path):
            await slack.click(old_card, "Approve")
            await threads["question"].reply(GOOD)
            for name in ("running", "question"):
                await threads[name].press("Approve")
            await eventually(lambda: states(tmp_path, "bot", "runs") == ["completed"] * 3)
            await eventually(lambda: not query(tmp_path, "bot", "SELECT id FROM threads WHERE flushed < head"))

    assert (await threads["approval"].sees("Approved by"))["ts"] == old_card["ts"]
    for thread in threads.values():
        assert [sum(words in text for text in thread.texts) for words in ("· passed", "Approved by")] == [1, 1]
        assert "add.py" in shown(thread.posts[-1])
    for name in AGENTS:  # nothing was begun again
        assert states(tmp_path, name, "tasks") == ["completed"] * 3
