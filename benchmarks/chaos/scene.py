"""What every cast plays in: Slack, the bot on its database, and their faults."""

import argparse
import asyncio
import json
import random
import sqlite3
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import psycopg

from benchmarks.chaos.faults import Faults
from benchmarks.fleet import Fleet
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground

type Finding = tuple[str, str]  # its kind, and the evidence


@dataclass
class Report:
    """What a cast hands back."""

    kinds: tuple[str, ...]  # of finding that it looked for
    findings: list[Finding]
    figures: dict[str, object]  # that are no faults


@dataclass
class Scene:
    options: argparse.Namespace
    slack: Playground
    fleet: Fleet
    faults: Faults
    database: Server | None

    def chance(self, number: int) -> random.Random:
        """The dice of one participant."""
        return random.Random(f"{self.options.seed} {number}")

    def query(self, name: str, sql: str) -> list[tuple]:
        """Reads the database of the bot, or of a built-in agent."""
        if self.database:
            connection = psycopg.connect(self.database.url, options=f"-c search_path=threadesk_{name}")
        else:
            connection = sqlite3.connect(self.fleet.members[0].folder / f"{name}.db")
        with closing(connection):
            return connection.execute(sql).fetchall()

    async def audit(self) -> list[dict]:
        command = Path(sys.executable).with_name("threadesk")
        env = self.fleet.members[0].env
        process = await asyncio.create_subprocess_exec(command, "audit", env=env, stdout=asyncio.subprocess.PIPE)
        output, _ = await process.communicate()
        if process.returncode:
            raise RuntimeError("`threadesk audit` failed")
        return [json.loads(line) for line in output.splitlines()]

    async def crash_database_before(self, number: int) -> None:
        """Crashes PostgreSQL if it is due at this task: twice in a long run, and once in a short one."""
        tasks = self.options.tasks
        crashes = (tasks // 3, tasks * 2 // 3) if tasks > 200 else (tasks // 2,)
        if self.database and number in crashes:
            await self.faults.restart(self.database)


@asynccontextmanager
async def set_scene(
    options: argparse.Namespace, folder: Path, outside: Mapping[str, str] | None = None
) -> AsyncIterator[Scene]:
    """Starts the bot before the built-in chain, or else before the `outside` agents, given as name and address."""
    async with AsyncExitStack() as stack:
        database = stack.enter_context(Server()) if options.postgres else None
        slack = await stack.enter_async_context(Playground())
        slack.delivery.retry_delays = (0, 10, 50)  # Slack's three retries, six times as fast
        env = slack.env(not options.http) | {"THREADESK_APPROVAL_SECONDS": str(options.window)}
        if database:
            env["DATABASE_URL"] = database.url
        fleet = await stack.enter_async_context(Fleet(folder, 2 if database else 1, env, outside))
        await fleet.start()
        if options.http:
            slack.events_url = f"{fleet.balancers['bot'].url}/slack/events"
        yield Scene(options, slack, fleet, Faults(slack, fleet, random.Random(options.seed)), database)
