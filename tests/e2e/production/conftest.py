import pytest

from tests.e2e.production.deployment import Deployment, new_database
from tests.support import postgres
from threadesk.adapters.playground import Playground


@pytest.fixture(scope="session")
def server():
    if not postgres.programs():
        pytest.skip("needs PostgreSQL's programs")
    with postgres.Server(durable=False) as running:
        yield running


@pytest.fixture
def database(server):
    """The direct address of an empty database."""
    return new_database(server)


@pytest.fixture
async def slack():
    async with Playground() as playground:
        playground.delivery.retry_delays = (0, *[1] * 30)
        playground.delivery.connect_timeout = 60
        yield playground


@pytest.fixture
async def deployment(slack, database, tmp_path):
    async with Deployment(slack, tmp_path, database) as running:
        yield running
