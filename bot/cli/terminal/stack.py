"""Finds the running bot, or runs one without Slack for as long as this command needs it."""

import asyncio
import os
import time
from contextlib import suppress
from typing import Self

import aiohttp

from threadesk.bot.cli.modules import module
from threadesk.bot.cli.supervisor import sole_supervisor, supervise
from threadesk.config.bot import load_bot
from threadesk.config.console import Address, read_address
from threadesk.config.files import ConfigError, home
from threadesk.config.metrics import METRICS_PORT

START_SECONDS = 60
RIVAL_SECONDS = 2  # for a bot that runs alone, and so holds no supervisor's lock, to answer after all
_LOG = "terminal.log"


class Stack:
    def __init__(self, session: aiohttp.ClientSession, *, agents: bool = True) -> None:
        self._session, self._agents = session, agents
        self._own: asyncio.Task[bool] | None = None
        self._borrowed_alone = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._own:
            self._own.cancel()
            await asyncio.gather(self._own, return_exceptions=True)

    async def address(self) -> Address:
        """Of a bot that answers now."""
        began = time.monotonic()
        patience, deadline = RIVAL_SECONDS if self._borrowed_alone else 0, began + START_SECONDS
        while not (address := await self._answering()):
            if time.monotonic() > deadline:
                said = (home() / _LOG).read_text(errors="replace")[-2000:].strip() if self._own else ""
                raise ConfigError(said or f"The bot that uses {home()} does not answer.")
            if self._own and self._own.done() and self._own.result():
                deadline = min(deadline, time.monotonic() + RIVAL_SECONDS)
            elif (not self._own or self._own.done()) and time.monotonic() >= began + patience:
                self._own = asyncio.create_task(self._supervise())
            await asyncio.sleep(0.03)
        if self._own and self._own.done():
            self._own = None
        with sole_supervisor() as nobody_else:
            self._borrowed_alone = nobody_else
        return address

    async def _answering(self) -> Address | None:
        if address := read_address():
            headers = {"Authorization": f"Bearer {address.token}"}
            with suppress(aiohttp.ClientError, TimeoutError):
                async with asyncio.timeout(2), self._session.get(f"{address.url}/api/me", headers=headers) as response:
                    if response.ok and response.content_type == "application/json":
                        return address
        return None

    async def _supervise(self) -> bool:
        """False at once while another supervisor has the data folder; True when a child could not start."""
        with sole_supervisor() as ours:
            if ours:
                delegates, command = load_bot().agents, module("bot", "--no-slack")
                env = {name: value for name, value in os.environ.items() if name != METRICS_PORT}
                with (home() / _LOG).open("w") as log:
                    await supervise(delegates, bot_command=command, env=env, output=log, idle=not self._agents)
            return ours
