import pytest

from tests.support.office import Office
from tests.support.scripted_agent import ScriptedAgent
from threadesk.adapters.playground import Playground


@pytest.fixture
async def slack():
    async with Playground() as playground:
        playground.delivery.retry_delays = (0, 0.1, 0.5)
        yield playground


@pytest.fixture
async def agent():
    scripted = ScriptedAgent()
    await scripted.start()
    yield scripted
    await scripted.stop()


@pytest.fixture
async def closed_office(slack, agent, tmp_path):
    office = Office(slack, agent, tmp_path)
    yield office
    await office.stop()


@pytest.fixture
async def office(closed_office):
    await closed_office.start()
    return closed_office
