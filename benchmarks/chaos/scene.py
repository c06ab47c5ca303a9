"""What every cast plays in: Slack, the bot on its database, and their faults."""

import argparse
import asyncio
import json
import random
import secrets
import sqlite3
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from benchmarks.chaos.faults import Faults
from benchmarks.fleet import Fleet
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground
from threadesk.config import edges

type Finding = tuple[str, str]  # its kind, and the evidence


@dataclass
class Report:
    """What a cast hands back."""

    kinds: tuple[str, ...]  # of finding that it looked for
    findings: list[Finding]
    figures: dict[str, object]  # that are no faults


@dataclass(frozen=True)
class Caller:
    """A name under which programs may use the HTTP API."""

    name: str
    approver: str
    collect_seconds: float = 600
    token: str = field(default_factory=secrets.token_urlsafe)


@dataclass
class Scene:
    options: argparse.Namespace
    slack: Playground
    fleet: Fleet
    faults: Faults
    database: Server | None
    channels: dict[str, str]  # by the name of their caller

    def chance(self, who: int | str) -> random.Random:
        """The dice of one participant."""
        return random.Random(f"{self.options.seed} {who}")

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
    options: argparse.Namespace, folder: Path, outside: Mapping[str, str] | None = None, callers: Sequence[Caller] = ()
) -> AsyncIterator[Scene]:
    """Starts the bot before the built-in chain, or else before the `outside` agents, given as name and address."""
    async with AsyncExitStack() as stack:
        database = stack.enter_context(Server()) if options.postgres else None
        slack = await stack.enter_async_context(Playground())
        slack.delivery.retry_delays = (0, 10, 50)  # Slack's three retries, six times as fast
        env = slack.env(not options.http) | {"THREADESK_APPROVAL_SECONDS": str(options.window)}
        if database:
            env["DATABASE_URL"] = database.url
        env |= {edges.token_from(caller.name): caller.token for caller in callers}
        channels = {caller.name: slack.add_channel() for caller in callers}
        settings = _settings_for(callers, channels)
        fleet = await stack.enter_async_context(Fleet(folder, 2 if database else 1, env, outside, settings))
        await fleet.start()
        if options.http:
            slack.events_url = f"{fleet.balancers['bot'].url}/slack/events"
        yield Scene(options, slack, fleet, Faults(slack, fleet, random.Random(options.seed)), database, channels)


def _settings_for(callers: Sequence[Caller], channels: dict[str, str]) -> dict[str, object]:
    if not callers:
        return {}
    return {
        "callers": [
            {"name": caller.name, "channel": channels[caller.name], "collect_seconds": caller.collect_seconds}
            for caller in callers
        ],
        "policies": [{"agents": [caller.name], "approvers": [caller.approver]} for caller in callers],
    }
