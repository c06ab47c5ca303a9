import os
from contextlib import AsyncExitStack
from unittest.mock import patch

import pytest

from tests.agents.host.serving import agent_config, calling, in_process
from tests.support.scripted_model import ScriptedModel


class Journal:
    """Where scripted agents write down their steps."""

    def __init__(self, folder):
        self._path = folder / "journal"
        self._path.touch()

    def count(self, line):
        return self._path.read_text().splitlines().count(line)

    def agent(self, name, *, checkpoints=True, **fields):
        options = {"skill": name, "log": str(self._path), "checkpoints": checkpoints}
        return agent_config(name, "tests.agents.host.graphs:agent", options=options, **fields)


@pytest.fixture
def journal(tmp_path):
    return Journal(tmp_path)


@pytest.fixture
async def chain(journal, tmp_path):
    """The bot's Peer for top, which delegates to mid, which delegates to low."""
    async with AsyncExitStack() as stack:
        delegates = {}
        for name, caller in [("low", "mid"), ("mid", "top"), ("top", "bot")]:
            config = journal.agent(name, accepts_from=[caller], delegates=delegates, checkpoints=name != "low")
            delegates = {name: await stack.enter_async_context(in_process(config, tmp_path))}
        yield await stack.enter_async_context(calling("top", delegates["top"]))


@pytest.fixture
async def solo(journal, tmp_path):
    async with in_process(journal.agent("solo"), tmp_path) as url, calling("solo", url) as peer:
        yield peer


@pytest.fixture
async def model():
    async with ScriptedModel() as model:
        with patch.dict(os.environ, model.env):
            yield model
