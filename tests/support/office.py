"""The real bot in this process, between the playground and a scripted agent."""

import asyncio
import os
from unittest.mock import patch

import yaml

from tests.support.conversation import Conversation, eventually
from tests.support.databases import database_env, query
from tests.support.ports import free_port
from threadesk.bot.service import serving


class Office:
    def __init__(self, slack, agent, home):
        self.slack, self.agent, self.home = slack, agent, home
        self.config, self.env, self._serving = {}, {}, None

    async def start(self, socket_mode=False, **config):
        self.config |= config
        agents = [{"name": "helper", "url": self.agent.url, "patience_seconds": 0.2}]
        (self.home / "bot.yaml").write_text(yaml.safe_dump({"agents": agents, "web_port": 0} | self.config))
        self.port = free_port()
        self.slack.events_url = None if socket_mode else f"http://127.0.0.1:{self.port}/slack/events"
        env = {"THREADESK_HOME": str(self.home), "THREADESK_CONFIG": str(self.home), "PORT": str(self.port)}
        starting = serving("127.0.0.1")
        with patch.dict(os.environ, env | database_env(self.home) | self.slack.env(socket_mode) | self.env):
            bot = await starting.__aenter__()
        self.desk = bot.desk
        self.engine = bot.engine
        self.database = bot.database
        self._serving = starting

    async def stop(self):
        if self._serving:
            await self._serving.__aexit__(None, None, None)
        self._serving = None

    async def restart(self, **config):
        await self.stop()
        await self.start(**config)

    async def request(self, text="do it", **options):
        """A mention, and the task that it became."""
        thread = await Conversation.begin(self.slack, text, **options)
        task, _ = await self.agent.next()
        return thread, task

    async def attached(self):
        """Waits until the bot has stored what each agent said to its last message."""
        await eventually(lambda: self._none("runs WHERE state = 'working' AND delivery != 'done'"))

    async def shown(self):
        """Waits until the bot knows that each prompt is on screen, so that a reply counts as typed after it."""
        await eventually(lambda: self.database.one("SELECT 1 FROM prompts"))
        await eventually(lambda: self._none("prompts WHERE shown_at IS NULL"))

    async def idle(self):
        """Waits until the bot has nothing left to send or post, so that a test can say what did not happen."""

        async def quiet():
            busy = "runs WHERE state = 'working' OR cancel_owed = 1"
            return await self._none(busy) and await self._none("threads WHERE flushed < head")

        await eventually(quiet)

    async def skip(self, seconds):
        """Makes every prompt that much older, so that no test has to be quicker than a short window."""
        await self.write(f"UPDATE prompts SET opened = opened - {seconds}, deadline = deadline - {seconds}")
        await self.write(f"UPDATE runs SET due = due - {seconds} WHERE state = 'waiting'")
        if self._serving:
            await self.engine.sweep_soon()

    async def write(self, sql):
        """Off the loop, which the bot needs in order to release its own lock on the database."""
        await asyncio.to_thread(query, self.home, "bot", sql)

    async def _none(self, rows):
        return not await self.database.one(f"SELECT 1 FROM {rows}")
