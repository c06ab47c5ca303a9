"""Plays the first cast: people ask the built-in chain for reviews, while each of its processes is killed in turn."""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.chaos.chain import tally
from benchmarks.chaos.chain.people import Person
from benchmarks.chaos.scene import Report, Scene, set_scene

AT_ONCE = 24  # requests on their way to a card
PATIENCE = 120  # seconds after which a step counts as stuck


async def play(options: argparse.Namespace, folder: Path) -> Report:
    async with set_scene(options, folder) as scene:
        people = [Person(scene.slack, number, scene.chance(number), options.window) for number in range(options.tasks)]
        await _live(scene, people)
        until = time.monotonic() + PATIENCE
        while tally.unsettled(scene.query) and time.monotonic() < until:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        findings = list(tally.findings(people, await scene.audit(), scene.query))
    figures = {
        "faults": scene.faults.count,
        "outcomes": Counter(person.outcome for person in people),
        "retries": sum(person.retries for person in people),
    }
    return Report(tally.KINDS, findings, figures)


async def _live(scene: Scene, people: list[Person]) -> None:
    turn = asyncio.Semaphore(AT_ONCE)
    over = asyncio.Event()

    async def act(person: Person) -> None:
        with suppress(TimeoutError):
            async with turn, asyncio.timeout(PATIENCE):
                await scene.crash_database_before(person.number)
                await person.ask()
            await asyncio.wait_for(person.decide(), PATIENCE)

    trouble = asyncio.gather(scene.faults.network(over), scene.faults.kills(over))
    await asyncio.gather(*map(act, people))
    over.set()
    await trouble
