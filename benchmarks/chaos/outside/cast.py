"""Plays the second cast: participants arrive at a steady rate, while the bot and the outside agents fail."""

import argparse
import asyncio
import json
import random
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Protocol

import psycopg

from benchmarks.chaos.outside import tally
from benchmarks.chaos.outside.agents import OutsideAgent
from benchmarks.chaos.outside.callers import tally as callers_tally
from benchmarks.chaos.outside.callers.programs import CALLERS, HOST, cast_programs
from benchmarks.chaos.outside.people import Person
from benchmarks.chaos.outside.tally import Case
from benchmarks.chaos.scene import Finding, Report, Scene, set_scene

LAST_FAULTS_SECONDS = 15  # for which the faults go on after the last arrival
PATIENCE = 90  # seconds from when all is up again until what is left counts as stuck
BOT_CALM = (3, 10)  # seconds between one kill of the bot and the next

_CHANNELS_AT_REST = """
    SELECT r.channel FROM runs r JOIN threads t ON t.id = r.thread_id GROUP BY r.channel
    HAVING count(r.ended) = count(*) AND max(r.cancel_owed) = 0 AND max(t.head - t.flushed) = 0
"""


class Participant(Protocol):
    """A person or a program with one job to have done."""

    async def live(self, is_over: Callable[[str, float], bool]) -> None: ...


class Lookout:
    """Tells participants when the bot has nothing more to say in their channel, so that they can leave."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._at_rest: set[str] = set()
        self._looked_at = 0.0

    def is_over(self, channel: str, since: float) -> bool:
        return self._looked_at > since and channel in self._at_rest

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            started = time.time()
            with suppress(psycopg.OperationalError, sqlite3.OperationalError):  # the database is down
                rows = await asyncio.to_thread(self._scene.query, "bot", _CHANNELS_AT_REST)
                self._at_rest = {channel for (channel,) in rows}
                self._looked_at = started


async def play(options: argparse.Namespace, folder: Path) -> Report:
    both = (True, False)
    agents = [OutsideAgent(folder, streams=streams, lists=lists) for streams in both for lists in both]
    host = OutsideAgent(folder, streams=True, lists=True, name=HOST.name)  # it never fails, so its runs stay open
    everyone = [*agents, host]
    async with AsyncExitStack() as stack:
        for agent in everyone:
            stack.push_async_callback(agent.kill)
        await asyncio.gather(*(agent.start() for agent in everyone))
        addresses = {agent.name: agent.balancer.url for agent in everyone}
        scene = await stack.enter_async_context(set_scene(options, folder, addresses, CALLERS))
        scene.faults.balancers += [agent.balancer for agent in agents]
        people = [Person(scene.slack, number, scene.chance(number), agents) for number in range(options.tasks)]
        programs = cast_programs(scene, host)
        await _live(scene, agents, people, programs)
        trail = await scene.audit()
        cases = _cases(agents, people, trail, options.window)
        calls = [program.case(trail) for program in programs]
    findings = []
    for case in cases:
        findings += _keep_evidence(folder, case, tally.findings(case))
    for call in calls:
        findings += _keep_evidence(folder, call, callers_tally.findings(call))
    figures = {"faults": scene.faults.count} | _figures(cases) | _figures_of_calls(calls)
    return Report(tally.KINDS + callers_tally.KINDS, findings, figures)


def _keep_evidence(folder: Path, case: Case | callers_tally.Case, findings: Iterable[Finding]) -> list[Finding]:
    found = list(findings)
    if found:
        (folder / f"{case.job}.json").write_text(json.dumps(asdict(case) | {"findings": found}, indent=1))
    return found


async def _live(
    scene: Scene, agents: list[OutsideAgent], people: list[Participant], programs: list[Participant]
) -> None:
    options = scene.options
    faults = scene.faults
    over = asyncio.Event()
    lookout = Lookout(scene)
    async with asyncio.TaskGroup() as group:
        watching = group.create_task(lookout.watch())
        troubles = [group.create_task(faults.network(over)), group.create_task(faults.kills(over, BOT_CALM))]
        for agent in agents:
            chance = random.Random(f"{options.seed} {agent.name}")
            troubles.append(group.create_task(agent.restarts(over, options.outage, chance, faults.count)))
        lives = []
        for number, person in enumerate(people):
            troubles.append(group.create_task(scene.crash_database_before(number)))
            first = number * len(programs) // len(people)
            last = (number + 1) * len(programs) // len(people)
            for participant in (person, *programs[first:last]):
                lives.append(group.create_task(participant.live(lookout.is_over)))
            await asyncio.sleep(1 / options.rate)
        await asyncio.sleep(LAST_FAULTS_SECONDS)
        over.set()
        await asyncio.wait(troubles)
        await asyncio.wait(lives, timeout=PATIENCE + options.window)
        for task in (watching, *lives):
            task.cancel()


def _cases(agents: list[OutsideAgent], people: list[Person], trail: list[dict], window: float) -> list[Case]:
    rows = defaultdict(list)
    for row in trail:
        rows[row["channel"]].append(row)
    lines = defaultdict(list)
    states = {}
    for agent in agents:
        states |= agent.task_states()
        for line in agent.journal():
            lines[line.job].append(line)
    return [
        Case(
            job=each.job,
            agent=each.agent.name,
            agent_lists=each.agent.lists,
            window=window,
            witness=each.witness(),
            trail=rows[each.channel],
            journal=lines[each.job],
            task_states={line.task: states[line.task] for line in lines[each.job]},
        )
        for each in people
    ]


def _figures(cases: list[Case]) -> dict[str, object]:
    outcomes = Counter(card.outcome for case in cases for card in case.witness.cards)
    return {
        "journal": Counter(line.event for case in cases for line in case.journal),
        "cards": outcomes,
        "cannot tell": outcomes["unknown"],
        "Retry offered": sum(case.witness.retries_offered for case in cases),
        "Retry pressed": sum(case.witness.retries for case in cases),
    }


def _figures_of_calls(calls: list[callers_tally.Case]) -> dict[str, object]:
    return {
        "programs' plans": Counter(call.plan for call in calls),
        "programs told": Counter(status for call in calls for status in call.told),
        "reused keys refused": sum(reply.code == 409 for call in calls for reply in call.replies),
    }
