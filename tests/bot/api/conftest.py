import asyncio
from dataclasses import dataclass

import aiohttp
import pytest

from tests.support.conversation import LEAD, Conversation
from threadesk.adapters.playground import buttons, shown

TOKENS = {"ci": "ci-4f9c2b7e1d8a6053aa41", "helper": "helper-93be07d1c5f2846a"}


@dataclass
class Program:
    """One caller's HTTP client."""

    session: aiohttp.ClientSession
    office: object
    token: str

    async def call(self, method, path, **options):
        url = f"http://127.0.0.1:{self.office.port}/v1/{path}"
        async with self.session.request(method, url, headers={"Authorization": f"Bearer {self.token}"}, **options) as r:
            return r.status, await r.json(content_type=None)

    async def post(self, wait=0, **body):
        return await self.call("POST", f"requests?wait={wait}", json={"key": "k", "text": "Deploy?"} | body)

    async def ask(self, wait=0, **body):
        status, outcome = await self.post(wait, **body)
        assert status == 200, outcome
        return outcome

    def waiting(self, **body):
        return asyncio.create_task(self.ask(30, **body))


@dataclass
class Deploys:
    """The callers' channel."""

    slack: object
    id: str

    @property
    def messages(self):
        return self.slack.messages(self.id)

    async def thread(self, words=""):
        root = await self.slack.until(lambda: next((m for m in self.messages if words in shown(m)), None))
        return Conversation(self.slack, self.id, root["ts"])

    async def sees(self, words):
        return await self.slack.until(lambda: next((m for m in self.messages if words in shown(m)), None))

    async def press(self, label, user=LEAD):
        card = await self.slack.until(lambda: next((m for m in self.messages if label in buttons(m)), None))
        await self.slack.click(card, label, user)


@pytest.fixture
def deploys(slack):
    return Deploys(slack, slack.add_channel())


@pytest.fixture
def open_office(closed_office, deploys):
    """Starts the bot with the callers `ci` and `helper`, which is also its agent."""
    closed_office.env = {f"THREADESK_TOKEN_FROM_{name.upper()}": token for name, token in TOKENS.items()}

    async def start(policy=None, **settings):
        callers = [{"name": name, "channel": deploys.id} | settings for name in TOKENS]
        rule = {"agents": list(TOKENS), "approvers": [LEAD]} | (policy or {})
        await closed_office.start(callers=callers, policies=[rule])
        return closed_office

    return start


@pytest.fixture
async def office(open_office):
    return await open_office()


@pytest.fixture
async def ci(closed_office):
    async with aiohttp.ClientSession() as session:
        yield Program(session, closed_office, TOKENS["ci"])


@pytest.fixture
def helper(ci):
    return Program(ci.session, ci.office, TOKENS["helper"])
