"""The outside agents as processes: starting them, taking them down, and reading what they left."""

import asyncio
import itertools
import os
import random
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.chaos.outside import journal
from benchmarks.chaos.outside.journal import JOURNAL, RELEASES, REVISIONS, TASKS, Line
from benchmarks.fleet import Balancer, Member
from tests.support.paths import ROOT
from threadesk.adapters.a2a.wire.identity import IDENTITY


class OutsideAgent:
    """Its balancer can cut its connections, and refuses new ones while it is down."""

    def __init__(self, folder: Path, *, streams: bool, lists: bool, name: str = "") -> None:
        self.name = name or f"{'streamed' if streams else 'polled'}-{'listing' if lists else 'unlisted'}"
        self.lists = lists
        self._folder = folder / self.name
        self._revisions = self._folder / REVISIONS
        self._revisions.mkdir(parents=True)
        (self._folder / RELEASES).mkdir()
        self._process = Member(self.name, self._folder)
        self.balancer = Balancer([self._process.port])
        flags = [flag for flag, is_set in (("--streams", streams), ("--lists", lists)) if is_set]
        self._process.args = ("benchmarks.chaos.outside.server", str(self._process.port), self.balancer.url, *flags)
        self._process.env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}
        self._is_up = False

    async def start(self) -> None:
        await self._process.start()
        await self._process.ready()
        while any(self._revisions.iterdir()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self._is_up = True
        await self.balancer.open()

    async def kill(self) -> None:
        self._is_up = False
        self.balancer.close()
        await self._process.kill()

    async def revise(self, job: str) -> None:
        """Has it change a job's prompt. Once this returns, no client can read the old one from it."""
        wish = self._revisions / job
        wish.touch()
        while self._is_up and wish.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    def release(self, job: str) -> None:
        (self._folder / RELEASES / job).touch()

    def run_id(self, job: str) -> str | None:
        """What the bot calls the job's run, once the request has arrived."""
        messages = (line.message for line in self.journal() if line.job == job)
        return next((message["metadata"][IDENTITY]["run_id"] for message in messages), None)

    async def restarts(self, over: asyncio.Event, longest: float, chance: random.Random, count: Counter[str]) -> None:
        """Kills it again and again. One outage in four is the `longest`, and the others are short."""
        shares = chance.sample((0, 0.05, 0.2, 1), 4)
        for share in itertools.cycle(shares):
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), chance.uniform(3, 8 + longest / 4))
            if over.is_set():
                return
            await self.kill()
            count["agent restarts"] += 1
            count["longest outages"] += share == 1
            await asyncio.sleep(share * longest)
            await self.start()

    def journal(self) -> list[Line]:
        return journal.read(self._folder / JOURNAL)

    def task_states(self) -> dict[str, str]:
        """By task id, in words such as `completed` and `input_required`."""
        with closing(sqlite3.connect(self._folder / TASKS)) as connection:
            rows = connection.execute("SELECT id, json_extract(status, '$.state') FROM tasks").fetchall()
        return {task_id: state.removeprefix("TASK_STATE_").lower() for task_id, state in rows}
