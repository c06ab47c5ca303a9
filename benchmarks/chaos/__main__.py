"""`python -m benchmarks.chaos [--postgres] [--http] [--tasks N] [--seed N]`. Exits with 1 unless every count is 0."""

import argparse
import asyncio
import json
import random
import shutil
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

import psycopg
import uvloop

from benchmarks.chaos import tally
from benchmarks.chaos.faults import Faults
from benchmarks.chaos.people import Person
from benchmarks.fleet import Fleet, Member
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground

AT_ONCE = 24  # requests on their way to a card
PATIENCE = 120  # seconds after which a step counts as stuck


async def _audit(bot: Member) -> list[dict]:
    command = Path(sys.executable).with_name("threadesk")
    audit = await asyncio.create_subprocess_exec(command, "audit", env=bot.env, stdout=asyncio.subprocess.PIPE)
    return [json.loads(line) for line in (await audit.communicate())[0].splitlines()]


async def _live(people: list[Person], faults: Faults, database: Server | None) -> None:
    turn, over = asyncio.Semaphore(AT_ONCE), asyncio.Event()
    crashes = {len(people) * third // 3 for third in (1, 2)} if len(people) > 200 else {len(people) // 2}

    async def act(person: Person) -> None:
        with suppress(TimeoutError):
            async with turn, asyncio.timeout(PATIENCE):
                if database and person.number in crashes:
                    await faults.restart(database)
                await person.ask()
            await asyncio.wait_for(person.decide(), PATIENCE)

    trouble = asyncio.gather(faults.network(over), faults.kills(over))
    await asyncio.gather(*map(act, people))
    over.set()
    await trouble


async def main(options: argparse.Namespace, folder: Path) -> int:
    async with AsyncExitStack() as stack:
        database = stack.enter_context(Server()) if options.postgres else None
        slack = await stack.enter_async_context(Playground())
        slack.delivery.retry_delays = (0, 10, 50)  # Slack's three retries, six times as fast
        env = slack.env(not options.http) | {"THREADESK_APPROVAL_SECONDS": str(options.window)}
        fleet = Fleet(folder, 2, env | {"DATABASE_URL": database.url}) if database else Fleet(folder, 1, env)
        await (await stack.enter_async_context(fleet)).start()
        slack.events_url = f"{fleet.balancers['bot'].url}/slack/events" if options.http else None

        def query(name: str, sql: str) -> list[tuple]:
            if database:
                connection = psycopg.connect(database.url, options=f"-c search_path=threadesk_{name}")
            else:
                connection = sqlite3.connect(fleet.members[0].folder / f"{name}.db")
            with closing(connection):
                return connection.execute(sql).fetchall()

        people = [Person(slack, n, random.Random(f"{options.seed} {n}"), options.window) for n in range(options.tasks)]
        faults, started = Faults(slack, fleet, random.Random(options.seed)), time.monotonic()
        await _live(people, faults, database)
        until = time.monotonic() + PATIENCE
        while tally.unsettled(query) and time.monotonic() < until:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        found = list(tally.findings(people, await _audit(fleet.members[0]), query))
    for kind, detail in found[:40]:
        print(f"{kind}: {detail}", file=sys.stderr)
    report = vars(options) | {"seconds": round(time.monotonic() - started), "faults": faults.count}
    report |= {"outcomes": Counter(each.outcome for each in people), "retries": sum(each.retries for each in people)}
    print(json.dumps(report | dict.fromkeys(tally.KINDS, 0) | Counter(kind for kind, _ in found)))
    return 1 if found else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two replicas of everything, and database crashes")
    parser.add_argument("--http", action="store_true", help="Slack over HTTP, not Socket Mode")
    parser.add_argument("--tasks", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--window", type=float, default=20, help="seconds to approve")
    folder = Path(tempfile.mkdtemp(prefix="threadesk-chaos-"))
    if uvloop.run(main(parser.parse_args(), folder)):
        sys.exit(f"The logs are in {folder}")
    shutil.rmtree(folder)
