import os
from contextlib import AsyncExitStack
from unittest.mock import patch

import pytest

from tests.agents.host.serving import calling, in_process
from threadesk.config.agent import AgentConfig
from threadesk.config.files import PACKAGED, load


async def start(stack, home, name, delegate=None, env=None, **changes):
    """A real agent from its packaged YAML, on a free port. It has a model only if `env` names one."""
    config = load(AgentConfig, PACKAGED / f"{name}.yaml")
    delegates = [peer.model_copy(update={"url": delegate}) for peer in config.delegates]
    config = config.model_copy(update={"port": 0, "delegates": delegates, **changes})
    with patch.dict(os.environ, {"BRAIN": "rule", "OPENAI_API_KEY": "", "OPENAI_BASE_URL": "", **(env or {})}):
        return await stack.enter_async_context(in_process(config, home))


@pytest.fixture(scope="package")
async def urls(tmp_path_factory):
    home = tmp_path_factory.mktemp("chain")
    async with AsyncExitStack() as stack:
        reviewer = await start(stack, home, "reviewer")
        worker = await start(stack, home, "worker", reviewer)
        yield {"reviewer": reviewer, "worker": worker, "manager": await start(stack, home, "manager", worker)}


@pytest.fixture
async def manager(urls):
    async with calling("manager", urls["manager"]) as peer:
        yield peer
