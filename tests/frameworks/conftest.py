"""A test that takes `agent` runs once for each framework, or for those that its `frameworks` mark names."""

import pytest

from tests.frameworks import oauth
from tests.frameworks.model import Model
from tests.frameworks.running import FRAMEWORKS, SERVED, Servers
from tests.loopback import served
from tests.support.office import Office
from threadesk.adapters.playground import Playground


def pytest_generate_tests(metafunc):
    if "agent" not in metafunc.fixturenames:
        return
    mark = metafunc.definition.get_closest_marker("frameworks")
    names = mark.args if mark else FRAMEWORKS
    # One worker takes all the tests of a framework, so that each server starts once.
    cases = [pytest.param(name, marks=pytest.mark.xdist_group(SERVED[name].program.environment)) for name in names]
    metafunc.parametrize("agent", cases, indirect=True)


@pytest.fixture(scope="session")
def shared_model():
    return Model()


@pytest.fixture
def model(shared_model):
    yield shared_model
    shared_model.reset()


@pytest.fixture(scope="session")
async def servers(shared_model, tmp_path_factory):
    async with (
        served(shared_model.routes()) as model_url,
        served(oauth.routes()) as oauth_url,
        Servers(tmp_path_factory.mktemp("servers"), model_url, oauth_url) as running,
    ):
        yield running


@pytest.fixture
async def agent(request, servers, model):
    return await servers.agent(request.param)


@pytest.fixture
async def slack():
    async with Playground() as playground:
        playground.delivery.retry_delays = (0, 0.1, 0.5)
        playground.delivery.connect_timeout = 60
        yield playground


@pytest.fixture
async def office(slack, agent, tmp_path):
    """The bot, told nothing about its agent but the address."""
    office = Office(slack, agent, tmp_path)
    await office.start(agents=[{"name": "shop", "url": agent.url}])
    yield office
    await office.stop()
