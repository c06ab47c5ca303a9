import contextlib

import aiohttp
import pytest
from aiohttp import web
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from tests.adapters.playground.app import listen
from threadesk.adapters.playground import Playground


@pytest.fixture
async def slack():
    async with Playground(examples=[("Say hello", "@threadesk hello")]) as playground:
        playground.delivery.retry_delays = (0, 0, 0)
        yield playground


@pytest.fixture
async def client(slack):
    async with aiohttp.ClientSession() as session:
        yield AsyncWebClient(slack.bot_token, slack.env()["SLACK_API_URL"], session=session, retry_handlers=[])


@contextlib.asynccontextmanager
async def running(slack, client, mode):
    """Connects the small Bolt app, and yields the requests that reach it."""
    secret = slack.env(socket_mode=False)["SLACK_SIGNING_SECRET"]
    app = AsyncApp(client=client, signing_secret=secret, process_before_response=True)
    requests = listen(app)
    async with contextlib.AsyncExitStack() as stack:
        if mode == "socket":
            handler = AsyncSocketModeHandler(app, slack.env()["SLACK_APP_TOKEN"])
            stack.push_async_callback(handler.close_async)
            await handler.connect_async()
        else:
            runner = web.AppRunner(app.web_app(), shutdown_timeout=0.1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            slack.events_url = f"http://127.0.0.1:{runner.addresses[0][1]}/slack/events"
        yield requests


@pytest.fixture(params=["socket", "http"])
async def requests(request, slack, client):
    async with running(slack, client, request.param) as seen:
        yield seen
