import json

import aiohttp
import pytest

from tests.agents.host.conftest import journal, solo  # noqa: F401
from tests.bot.conftest import agent, closed_office, office, slack  # noqa: F401


@pytest.fixture
async def local(closed_office):  # noqa: F811
    """Posts to the local API, and returns the status and the body."""
    async with aiohttp.ClientSession() as session:

        async def post(path, body):
            address = json.loads((closed_office.home / "console.json").read_text())
            headers = {"Authorization": f"Bearer {address['token']}"}
            data = aiohttp.StringPayload(body if isinstance(body, str) else json.dumps(body))
            async with session.post(f"{address['url']}/api/{path}", data=data, headers=headers) as response:
                return response.status, await response.json()

        yield post
