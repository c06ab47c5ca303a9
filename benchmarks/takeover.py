"""`python -m benchmarks.takeover`: seconds from kill -9 of a whole replica until its runs show their cards."""

import asyncio
import random
import tempfile
import time
from pathlib import Path

import uvloop

from benchmarks.chaos.chain.people import Person
from benchmarks.fleet import CHAIN, Fleet
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground

ROUNDS, RUNS = 6, 6


async def main(folder: Path, database: Server) -> None:
    async with Playground() as slack, Fleet(folder, 2, slack.env() | {"DATABASE_URL": database.url}) as fleet:
        await fleet.start()
        for turn in range(ROUNDS + 1):
            people = [Person(slack, turn * RUNS + n, random.Random(n), 0) for n in range(RUNS)]
            for person in people:
                person.opening = "rework"
            cards = asyncio.gather(*(person.ask() for person in people))
            if not turn:  # warms both replicas up
                await cards
                continue
            await slack.until(lambda people=people: any(person.posts for person in people))
            victims, killed = fleet.members[turn % 2 * len(CHAIN) :][: len(CHAIN)], time.monotonic()
            await asyncio.gather(*(member.kill() for member in victims))
            await cards
            print(f"{time.monotonic() - killed:.1f} s", flush=True)
            await asyncio.gather(*(member.start() for member in victims))
            await asyncio.gather(*(member.ready() for member in victims))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        uvloop.run(main(Path(folder), server))
