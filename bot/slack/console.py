"""Wires Bolt to the orchestrator, over Socket Mode or HTTP."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from aiohttp import web
from slack_bolt.async_app import AsyncAck, AsyncApp

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.ledger import Console
from threadesk.bot.core.orchestrator import Orchestrator
from threadesk.bot.core.records import Ask, Run, Thread
from threadesk.bot.health import Health
from threadesk.bot.slack.client.api import SlackApi, SlackRefused
from threadesk.bot.slack.client.files import Files
from threadesk.bot.slack.client.people import People
from threadesk.bot.slack.inbound.clicks import Clicks
from threadesk.bot.slack.inbound.commands import Commands
from threadesk.bot.slack.inbound.messages import CONSOLE, Messages
from threadesk.bot.slack.inbound.quoting import Quoting
from threadesk.bot.slack.inbound.receiver import Receiver
from threadesk.bot.slack.inbound.shortcuts import SEND, Shortcuts
from threadesk.bot.slack.inbound.socket import socket_mode
from threadesk.bot.slack.outbox.flush import Outbox
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.outbox.parking import Parking
from threadesk.bot.slack.preview.live import Live
from threadesk.bot.slack.views.cards import private_card
from threadesk.bot.slack.views.dialogs import CALLBACK
from threadesk.bot.slack.views.home import Home
from threadesk.config.files import ConfigError
from threadesk.config.slack import SlackConfig


def _listen(app: AsyncApp, messages: Messages, commands: Commands, clicks: Clicks, shortcuts: Shortcuts) -> None:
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
        session = await stack.enter_async_context(
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30), cookie_jar=aiohttp.DummyCookieJar())
        )
        api = SlackApi(config.bot_token, config.api_url, session)
        try:
            me = await api.call("auth.test")
        except SlackRefused as error:
            raise ConfigError(f"Slack refused SLACK_BOT_TOKEN: {error.code}.") from None
        private, bot_user = Notices(api), me["user_id"]
        commands = Commands(desk, private, bot_user, me["url"])
        desk.directory = people = People(api, me)
        home, live = Home(desk, api, private, people, me["url"]), Live(desk, api, me)
        shortcuts, parking = Shortcuts(desk, api, private, bot_user), Parking(desk, private, me["url"])
        messages = Messages(desk, private, me)

        async def on_message(event: Json) -> None:
            await messages.on_message(event)
            parking.on_message(event)

        app = Receiver(config, api, me, on_message)
        _listen(app, messages, commands, Clicks(desk, private, home), shortcuts)
        _listen_to_tabs(app, home, live)
        outbox = Outbox(desk, api, private, bot_user, live, parking)

        def show_privately(thread: Thread, run: Run, ask: Ask) -> None:
            private.tell(Recipient(run.requester, thread.channel, thread.root), *private_card(ask, run.language))

        quote = Quoting(api, bot_user).quote
        desk.attach(CONSOLE, Console(outbox.flush, Files(api).fetch, live.watch, quote, show_privately))
        stack.callback(asyncio.create_task(parking.keep_trying()).cancel)

        if config.app_token:
            health.checks.append(await stack.enter_async_context(socket_mode(app, config.app_token)))
        else:
            public.router.add_post("/slack/events", app.on_request)
        yield
