"""Wires the Slack console together, and connects it to the desk and to Bolt."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from aiohttp import web
from slack_bolt.async_app import AsyncAck, AsyncApp

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.core.console import Console, OutboxJob
from threadesk.bot.core.desk import Desk
from threadesk.bot.health import Check
from threadesk.bot.model.records import Prompt, Run, Thread
from threadesk.bot.slack.client.api import SlackApi, SlackRefused
from threadesk.bot.slack.client.files import Files
from threadesk.bot.slack.client.people import People
from threadesk.bot.slack.client.token import watching_token
from threadesk.bot.slack.client.visibility import Visibility
from threadesk.bot.slack.copies.copier import Copier
from threadesk.bot.slack.inbound.clicks import Clicks
from threadesk.bot.slack.inbound.commands import Commands
from threadesk.bot.slack.inbound.messages import Messages
from threadesk.bot.slack.inbound.naming import Naming
from threadesk.bot.slack.inbound.quoting import Quoting
from threadesk.bot.slack.inbound.receiver import Receiver
from threadesk.bot.slack.inbound.schedule_drafts import ScheduleDrafts
from threadesk.bot.slack.inbound.shortcuts import SEND, Shortcuts
from threadesk.bot.slack.inbound.socket import socket_mode
from threadesk.bot.slack.outbox.flush import Outbox
from threadesk.bot.slack.outbox.notices import Notices, Recipient
from threadesk.bot.slack.outbox.parking import Parking
from threadesk.bot.slack.preview.live import Live
from threadesk.bot.slack.store import CONSOLE, SlackStore
from threadesk.bot.slack.views.cards import private_card
from threadesk.bot.slack.views.dialogs import CALLBACK
from threadesk.bot.slack.views.home import Home
from threadesk.config.files import ConfigError
from threadesk.config.slack import SlackConfig

_CALL_SECONDS = 30


class SlackConsole:
    """The console's parts. `me` is the bot, as auth.test describes it."""

    def __init__(self, desk: Desk, store: SlackStore, api: SlackApi, me: Json) -> None:
        bot_user = me["user_id"]
        self.notices = Notices(api, Home(desk, me["url"]))
        self.live = Live(desk, store, api, me)
        self._messages = Messages(desk, self.notices, store.copies, me)
        self._commands = Commands(desk, self.notices, bot_user, me["url"])
        self._clicks = Clicks(desk, self.notices)
        visibility = Visibility(api, desk.directory)
        self._shortcuts = Shortcuts(desk, api, self.notices, bot_user, visibility)
        self._schedule_drafts = ScheduleDrafts(desk, self.notices)
        self.parking = Parking(desk, store, self.notices, me["url"])
        self.copier = Copier(desk, store, api, me["url"])
        outbox = Outbox(desk, store, api, self.notices, self.live, self.parking, bot_user, self.copier.note)
        self.registration = Console(
            name=CONSOLE,
            directory=People(api, me),
            outbox=OutboxJob(outbox.flush, store.unflushed_threads),
            fetch_file=Files(api).fetch,
            watch=self.live.watch,
            quote=Quoting(api, bot_user, visibility).quote,
            naming=Naming(api, visibility),
            show_privately=self._show_privately,
        )

    async def on_message(self, event: Json) -> None:
        await self._messages.on_message(event)
        self.parking.on_message(event)

    def listen(self, app: AsyncApp) -> None:
        """Adds a listener for each input but messages. Each acknowledges only once its input is stored."""
        self._schedule_drafts.listen(app)

        @app.event("agent_session_stopped")
        async def on_stopped(event: Json) -> None:
            await self._messages.on_stopped(event)

        @app.event("app_home_opened")
        async def on_opened(event: Json) -> None:
            if event.get("tab") == "home":
                self.notices.show_home(event["user"])
            elif event.get("tab") == "messages":
                self.live.on_messages_tab(event["channel"])

        @app.command(re.compile(""))  # a workspace may have given it another name
        async def on_command(ack: AsyncAck, command: Json) -> None:
            async with self.notices.before_ack():
                await self._commands.on_command(command)
            await ack()

        @app.action(re.compile("^desk:"))
        async def on_click(ack: AsyncAck, body: Json, action: Json) -> None:
            async with self.notices.before_ack():
                await self._clicks.on_click(body, action)
            await ack()

        @app.message_shortcut(SEND)
        async def on_send(ack: AsyncAck, body: Json) -> None:
            async with self.notices.before_ack():
                await self._shortcuts.on_send(body)
            await ack()

        @app.view(CALLBACK)
        async def on_submit(ack: AsyncAck, body: Json, view: Json) -> None:
            await ack(**await self._clicks.on_submit(body["user"]["id"], view))

    def _show_privately(self, thread: Thread, run: Run, prompt: Prompt) -> None:
        self.notices.tell(Recipient(run.requester, thread.channel, thread.root), *private_card(prompt, run.language))


@asynccontextmanager
async def slack_console(
    config: SlackConfig, desk: Desk, store: SlackStore, public: web.Application, readiness: list[Check]
) -> AsyncIterator[None]:
    """Runs the console over Socket Mode, or else over HTTP on the public app. It may add to the readiness checks."""
    async with AsyncExitStack() as stack:
        timeout = aiohttp.ClientTimeout(total=_CALL_SECONDS)
        session = aiohttp.ClientSession(timeout=timeout, cookie_jar=aiohttp.DummyCookieJar())
        api = SlackApi(config.bot_token, config.api_url, await stack.enter_async_context(session))
        try:
            me = await api.call("auth.test")
        except SlackRefused as error:
            raise ConfigError(f"Slack refused SLACK_BOT_TOKEN: {error.code}.") from None
        console = SlackConsole(desk, store, api, me)
        desk.register(console.registration)
        app = Receiver(config, api, me, console.on_message)
        console.listen(app)
        stack.callback(asyncio.create_task(console.parking.keep_trying()).cancel)
        readiness.append(await stack.enter_async_context(watching_token(api, console.parking.on_token_healed)))
        stack.push_async_callback(console.notices.close)
        await stack.enter_async_context(console.live.jobs)
        await stack.enter_async_context(console.copier.jobs)
        stack.callback(asyncio.create_task(console.copier.keep_trying()).cancel)
        if config.app_token:
            readiness.append(await stack.enter_async_context(socket_mode(app, config.app_token)))
        else:
            public.router.add_post("/slack/events", app.on_request)
        yield
