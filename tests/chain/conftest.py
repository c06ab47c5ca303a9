from contextlib import AsyncExitStack

import pytest

from tests.host.serving import calling, in_process
from threadesk.config.agent import AgentConfig
from threadesk.config.files import PACKAGED, load


async def start(stack, home, name, delegate=None, **changes):
    """A real agent from its packaged YAML, on a free port."""
    config = load(AgentConfig, PACKAGED / f"{name}.yaml")
    delegates = [peer.model_copy(update={"url": delegate}) for peer in config.delegates]
    config = config.model_copy(update={"port": 0, "delegates": delegates, **changes})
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
