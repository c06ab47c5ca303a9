"""The only way to change the bot's records: write first, then start the work that follows from it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from threadesk.adapters.a2a.types import Task
from threadesk.adapters.database import Database
from threadesk.adapters.jobs.local import Job, Jobs
from threadesk.bot.core.attachments import Fetch
from threadesk.bot.core.change import Change
from threadesk.bot.core.directory import Directory
from threadesk.bot.core.masking import Secrets
from threadesk.bot.core.records import Ask, Run, Thread
from threadesk.bot.core.store import Store
from threadesk.config.bot import BotConfig

SOON = 1.5  # seconds for which an unhurried row waits


@dataclass(frozen=True)
class Console:
    """A console that keeps threads elsewhere. The others read the timeline themselves."""

    flush: Job
    fetch: Fetch
    # Entered while a run is with its agent. It yields a function that is shown the task after each piece of news.
    watch: Callable[[Run], AbstractContextManager[Callable[[Task], None]]] | None = None
    quote: Callable[[Thread, str], Awaitable[str]] | None = None  # the thread's messages before a ts
    show_privately: Callable[[Thread, Run, Ask], None] | None = None  # a prompt's private text, to the requester


@dataclass
class Ledger:
    database: Database
    config: BotConfig
    secrets: Secrets
    ring_by: Callable[[float], None]
    drives: dict[str, Jobs] = field(default_factory=dict)  # by console, as are the next two
    flushes: dict[str, Jobs] = field(default_factory=dict)
    consoles: dict[str, Console] = field(default_factory=dict)
    directory: Directory = field(default_factory=Directory)
    _lingering: dict[str, asyncio.Task[None]] = field(default_factory=dict)

    @property
    def read(self) -> Store:
        return Store(self.database, self.config)

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        async with self.database.transaction() as transaction:
            change = Change(transaction, self.config, self.secrets)
            transaction.then = partial(self._start_work, change)
            yield change

    async def _start_work(self, change: Change) -> None:
        for console, thread_id in change.to_flush:
            await self._flush(console, thread_id)
        for console, run_id in change.to_drive:
            await self.drive(console, run_id)
        for console, thread_id in change.to_flush_soon:
            self.flush_soon(console, thread_id)
        if change.alarms:
            self.ring_by(min(change.alarms))

    async def drive(self, console: str, run_id: str) -> None:
        """A run waits for a process that has its console, which alone can check its people and fetch its files."""
        if console in self.drives:
            await self.drives[console].start(run_id)

    def flush_soon(self, console: str, thread_id: str) -> None:
        if console in self.consoles and thread_id not in self._lingering:
            self._lingering[thread_id] = asyncio.create_task(self._linger(console, thread_id))

    async def _linger(self, console: str, thread_id: str) -> None:
        await asyncio.sleep(SOON)
        del self._lingering[thread_id]
        await self._flush(console, thread_id)

    async def _flush(self, console: str, thread_id: str) -> None:
        if console in self.flushes:
            await self.flushes[console].start(thread_id)
