"""Finds the running bot, or runs one without Slack for as long as this command needs it."""

import asyncio
import os
import time
from contextlib import suppress
from typing import Self

import aiohttp

from threadesk.adapters.runtime.private_files import private_file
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
    """The bot that a command talks to. One that it had to start is stopped on exit."""

    def __init__(self, session: aiohttp.ClientSession, *, agents: bool = True) -> None:
        self._session = session
        self._agents = agents
        self._supervisor: asyncio.Task[bool] | None = None
        self._found_unsupervised = False  # the bot that last answered runs without a supervisor

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._supervisor:
            self._supervisor.cancel()
            await asyncio.gather(self._supervisor, return_exceptions=True)

    async def address(self) -> Address:
        """The address of a bot that answers now. If none does, one is started."""
        began = time.monotonic()
        deadline = began + START_SECONDS
        start_at = began + RIVAL_SECONDS if self._found_unsupervised else began
        while not (address := await self._answering()):
            if time.monotonic() > deadline:
                raise self._no_answer()
            if self._failed_to_start():
                deadline = min(deadline, time.monotonic() + RIVAL_SECONDS)
            elif not self._supervising() and time.monotonic() >= start_at:
                self._supervisor = asyncio.create_task(self._supervise())
            await asyncio.sleep(0.03)
        if not self._supervising():
            self._supervisor = None
        with sole_supervisor() as nobody_else:
            self._found_unsupervised = nobody_else
        return address

    def _supervising(self) -> bool:
        return self._supervisor is not None and not self._supervisor.done()

    def _failed_to_start(self) -> bool:
        return self._supervisor is not None and self._supervisor.done() and self._supervisor.result()

    def _no_answer(self) -> ConfigError:
        """Why no bot answers: the end of our own bot's log, if it wrote one."""
        log_end = ""
        if self._supervisor:
            log_end = (home() / _LOG).read_text(errors="replace")[-2000:].strip()
        return ConfigError(log_end or f"The bot that uses {home()} does not answer.")

    async def _answering(self) -> Address | None:
        """The address in the data folder, if a bot answers there."""
        address = read_address()
        if not address:
            return None
        headers = {"Authorization": f"Bearer {address.token}"}
        with suppress(aiohttp.ClientError, TimeoutError):
            async with asyncio.timeout(2), self._session.get(f"{address.url}/api/me", headers=headers) as response:
                if response.ok and response.content_type == "application/json":
                    return address
        return None

    async def _supervise(self) -> bool:
        """Runs a bot. Returns False at once if another supervisor has the folder, and True if a child cannot start."""
        with sole_supervisor() as ours:
            if not ours:
                return False
            delegates = load_bot().agents
            command = module("bot", "--no-slack")
            env = {name: value for name, value in os.environ.items() if name != METRICS_PORT}
            with private_file(home() / _LOG).open("w") as log:
                await supervise(delegates, bot_command=command, env=env, output=log, idle=not self._agents)
            return True
