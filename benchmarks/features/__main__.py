"""`python -m benchmarks.features [--postgres]` prints a Markdown table.

A time is the median of three tries. CPU is their mean, over Threadesk's processes, a terminal command included.
Slack takes a post a second in a channel, so each try has a channel of its own, and the verdicts and turns of a Slack
thread are timed until they are stored, not until they are posted.
"""

import argparse
import asyncio
import os
import re
import secrets
import time
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from benchmarks.features.callers import Api, Approve, Callers, Program
from benchmarks.features.cases import CHAINED, RELAYED, TRIES, Case, Trial
from benchmarks.features.interfaces import A2A, PATIENCE, Interface, Slack, Terminal, Web
from benchmarks.stage import Stage, cpu_seconds, staged
from tests.support.postgres import Server
from tests.support.scripted_agent import ScriptedAgent
from threadesk.adapters.playground import Playground
from threadesk.config.edges import token_from

_OVER_HTTP = "Slack, HTTP"  # the one interface that needs a start of its own


def _cpu(stage: Stage) -> float:
    seconds = sum(os.times()[2:4])  # of the commands that have ended
    for process in (stage.root, *stage.root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            seconds += cpu_seconds(process) + sum(process.cpu_times()[2:4])
    return seconds


async def _time(stage: Stage, case: Case, trial: Trial, size: int) -> tuple[float, float]:
    """Milliseconds on the clock, and of CPU."""
    work, walls = await case.prepare(trial, size), []
    cpu = _cpu(stage)
    for _ in range(TRIES):
        await asyncio.sleep(case.rest)
        began = time.perf_counter()
        await asyncio.wait_for(work(), PATIENCE)
        walls.append(time.perf_counter() - began)
    return 1000 * median(walls), 1000 * (_cpu(stage) - cpu) / TRIES


async def _rows(
    options: argparse.Namespace, cases: list[Case], database: str | None, *, chain: bool, http: bool
) -> None:
    async with AsyncExitStack() as stack:
        agent = ScriptedAgent()
        await agent.start()
        stack.push_async_callback(agent.stop)
        slack = await stack.enter_async_context(Playground())
        callers = Callers(slack)
        token = secrets.token_urlsafe()
        env = {"THREADESK_SCHEMA": f"b{secrets.token_hex(4)}"}
        if chain:
            env[token_from("bot")] = token
        else:
            env["THREADESK_AGENT_URL"] = agent.url
            env |= callers.configure(Path(stack.enter_context(TemporaryDirectory(prefix="threadesk-features-"))))
        command = "up" if chain else "bot"
        stage = await stack.enter_async_context(staged(slack, command, database_url=database, http=http, env=env))
        session = await stack.enter_async_context(aiohttp.ClientSession(raise_for_status=True))
        web = Web(stage, session)
        people = Slack(_OVER_HTTP if http else "Slack, Socket Mode", slack, web)
        ways: list[Interface | Program] = [people]
        if not http:
            ways += [Terminal(stage), web]
            if chain:
                ways.append(A2A(stage.urls["manager"], token, session))
            else:
                url = stage.urls["bot"]
                ways += [Api(callers, people, url, session), Approve(callers, people, url, Terminal(stage))]
        first = (CHAINED if chain else RELAYED)[0]
        await (await first.prepare(Trial(ways[0], web, agent, Random(0)), first.small))()  # to warm up
        for case in cases:
            for way in (each for each in ways if isinstance(each, case.ways) and options.way.search(each.name)):
                trial, sizes = Trial(way, web, agent, Random(options.seed)), (case.small, case.small * options.times)
                (small, small_cpu), (large, large_cpu) = [await _time(stage, case, trial, size) for size in sizes]
                print(
                    f"| {case.name} | {sizes[0]:,} → {sizes[1]:,} {case.unit} | {way.name}"
                    f" | {small:,.0f} | {large:,.0f} | {large / small:.1f} | {small_cpu:,.0f} → {large_cpu:,.0f} |",
                    flush=True,
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL server")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--times", type=int, default=10, help="how much larger the large input is")
    parser.add_argument("--only", default="", help="a pattern for the names of features")
    parser.add_argument("--way", type=re.compile, default="", help="a pattern for the names of interfaces")
    options = parser.parse_args()
    print("| Feature | Input | Interface | Small, ms | Large, ms | Ratio | CPU, ms |\n|---|---|---|--:|--:|--:|--:|")
    with ExitStack() as stack:
        database = stack.enter_context(Server()).url if options.postgres else None
        for cases in (RELAYED, CHAINED):
            chosen = [case for case in cases if re.search(options.only, case.name, re.IGNORECASE)]
            transports = (True, False) if options.way.search(_OVER_HTTP) else (False,)
            for http in transports if chosen else ():
                asyncio.run(_rows(options, chosen, database, chain=cases is CHAINED, http=http))


main()
