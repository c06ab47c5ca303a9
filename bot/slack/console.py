"""Wires Bolt to the orchestrator, over Socket Mode or HTTP."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_bolt.response import BoltResponse
from slack_sdk.web.async_client import AsyncWebClient

from threadesk.adapters.a2a.types import Json
from threadesk.bot.core.ledger import Console
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.health import Health
from threadesk.bot.slack.api import SlackApi, SlackRefused
from threadesk.bot.slack.clicks import Clicks
from threadesk.bot.slack.commands import Commands
from threadesk.bot.slack.dialogs import CALLBACK
from threadesk.bot.slack.files import Files
from threadesk.bot.slack.home import Home
from threadesk.bot.slack.live import Live
from threadesk.bot.slack.messages import CONSOLE, Messages
from threadesk.bot.slack.outbox import Outbox
from threadesk.bot.slack.parking import Parking
from threadesk.bot.slack.people import People
from threadesk.bot.slack.private import Private
from threadesk.bot.slack.quoting import Quoting
from threadesk.bot.slack.shortcuts import SEND, Shortcuts
from threadesk.bot.slack.socket import socket_mode
from threadesk.config.files import ConfigError
from threadesk.config.slack import SlackConfig

log = logging.getLogger(__name__)


def _bolt(config: SlackConfig, api: SlackApi, me: Json) -> AsyncApp:
    identity = AuthorizeResult(
        enterprise_id=me.get("enterprise_id"), team_id=me["team_id"], bot_user_id=me["user_id"], bot_id=me.get("bot_id")
    )

    async def authorize() -> AuthorizeResult:
        return identity

    async def on_error(error: Exception) -> BoltResponse:
        if isinstance(error, BoltUnhandledRequestError):  # unacknowledged, it would only come again
            return BoltResponse(status=200)
        log.error("an input from Slack was not stored, and so not acknowledged", exc_info=error)
        return BoltResponse(status=500)

    for name in ("SLACK_CLIENT_ID", "SLACK_BOT_TOKEN"):  # Bolt would act on these by itself
        os.environ.pop(name, None)
    app = AsyncApp(
        client=AsyncWebClient(base_url=config.api_url, session=api.session),
        authorize=authorize,
        signing_secret=config.signing_secret,
        request_verification_enabled=not config.app_token,
        process_before_response=True,  # the acknowledgement waits for the write
        raise_error_for_unhandled_request=True,
        attaching_conversation_kwargs_enabled=False,
    )
    app.error(on_error)
    return app


def _listen(
    app: AsyncApp, messages: Messages, commands: Commands, clicks: Clicks, shortcuts: Shortcuts, parking: Parking
) -> None:
    @app.event(re.compile("^(app_mention|message)$"))
    async def on_message(event: Json) -> None:
        await messages.on_message(event)
        parking.on_message(event)

    @app.event("agent_session_stopped")
    async def on_stopped(event: Json) -> None:
        await messages.on_stopped(event)

    @app.command(re.compile(""))  # a workspace may have given it another name
    async def on_command(ack: AsyncAck, command: Json) -> None:
        await commands.on_command(command)
        await ack()

    @app.action(re.compile("^desk:"))
    async def on_click(ack: AsyncAck, body: Json, action: Json) -> None:
        await clicks.on_click(body, action)
        await ack()

    @app.message_shortcut(SEND)
    async def on_send(ack: AsyncAck, body: Json) -> None:
        await shortcuts.on_send(body)
        await ack()

    @app.view(CALLBACK)
    async def on_submit(ack: AsyncAck, body: Json, view: Json) -> None:
        await ack(**await clicks.on_submit(body["user"]["id"], view))


def _listen_to_tabs(app: AsyncApp, home: Home, live: Live) -> None:
    @app.event("app_home_opened")
    async def on_opened(event: Json) -> None:
        if event.get("tab") == "home":
            home.show(event["user"])
        elif event.get("tab") == "messages":
            await live.on_messages_tab(event)


@asynccontextmanager
async def slack_console(
    config: SlackConfig, desk: Orchestrator, public: web.Application, health: Health
) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30)))
        api = SlackApi(config.bot_token, config.api_url, session)
        try:
            me = await api.call("auth.test")
        except SlackRefused as error:
            raise ConfigError(f"Slack refused SLACK_BOT_TOKEN: {error.code}.") from None
        private, bot_user, app = Private(api), me["user_id"], _bolt(config, api, me)
        commands = Commands(desk, private, bot_user, me["url"])
        desk.directory = people = People(api, me)
        home, live = Home(desk, api, private, people, me["url"]), Live(desk, api, me)
        shortcuts, parking = Shortcuts(desk, api, private, bot_user), Parking(desk, private, me["url"])
        _listen(app, Messages(desk, private, me), commands, Clicks(desk, private, home), shortcuts, parking)
        _listen_to_tabs(app, home, live)
        outbox = Outbox(desk, api, private, bot_user, live, parking)
        desk.attach(
            CONSOLE, Console(outbox.flush, Files(api).fetch, watch=live.watch, quote=Quoting(api, bot_user).quote)
        )
        stack.callback(asyncio.create_task(parking.keep_trying()).cancel)

        async def on_request(request: web.Request) -> web.Response:
            return await to_aiohttp_response(await app.async_dispatch(await to_bolt_request(request)))

        if config.app_token:
            health.checks.append(await stack.enter_async_context(socket_mode(app, config.app_token)))
        else:
            public.router.add_post("/slack/events", on_request)
        yield
