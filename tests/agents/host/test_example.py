"""A new skill as one graph file and one line of configuration."""

import shutil
from contextlib import AsyncExitStack

import pytest

from tests.agents.host.serving import ROOT
from tests.support.conversation import Conversation
from tests.support.stack import launched
from threadesk.adapters.playground import Playground
from threadesk.agents.host.loading import open_agent
from threadesk.bot.cli.supervisor import supervise
from threadesk.config.agent import load_agent
from threadesk.config.files import PACKAGED, ConfigError
from threadesk.config.peers import PeerConfig

LINE = "  - {name: wordcount, graph: wordcount.py}\n"


def add_line(home, line):
    (folder := home / "threadesk").mkdir()
    packaged = (PACKAGED / "manager.yaml").read_text()
    (folder / "manager.yaml").write_text(packaged.replace("delegates:\n", f"delegates:\n{line}"))
    return folder


async def test_the_documented_example_runs_under_up(tmp_path):
    assert LINE in (ROOT / "docs/writing-agents.md").read_text()
    shutil.copy(ROOT / "docs/examples/wordcount.py", add_line(tmp_path, LINE))
    async with Playground() as slack, launched(tmp_path, "up", env=slack.env()) as stack:
        slack.delivery.connect_timeout = 60
        thread = await Conversation.begin(slack, "word count: the quick brown fox")
        await thread.sees("Words: 4", 60)
        await thread.press("Approve")
        await thread.sees("Approved by")
        known = {name for name in stack.variables("wordcount") if "_TOKEN" in name or "_URL_OF_" in name}
        assert known == {"THREADESK_TOKEN_FROM_MANAGER"}
        assert not [name for name in stack.variables("worker") if "WORDCOUNT" in name]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("{name: extra}", "either url or graph"),
        ("{name: extra, graph: extra.txt}", "graph"),
        ("{name: reviewer, graph: extra.py}", "the name reviewer is taken"),
    ],
)
async def test_a_mistake_in_the_line_is_named(tmp_path, monkeypatch, line, complaint):
    monkeypatch.setenv("THREADESK_CONFIG", str(add_line(tmp_path, f"  - {line}\n")))
    with pytest.raises(ConfigError, match=complaint):
        await supervise([PeerConfig(name="manager", url="http://127.0.0.1")], bot_command=None, env={})


async def test_a_graph_file_is_sought_beside_its_yaml(tmp_path, monkeypatch):
    monkeypatch.setenv("THREADESK_CONFIG", str(folder := add_line(tmp_path, LINE)))
    with pytest.raises(ConfigError, match=f"cannot load {folder}/wordcount.py"):
        await open_agent(load_agent("manager").delegates[0].as_agent("manager"), AsyncExitStack())
