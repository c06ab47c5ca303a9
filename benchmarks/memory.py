"""`python -m benchmarks.memory [--sqlite] [--idle SECONDS]`: what `threadesk up` holds after twenty reviews.

It starts on an empty database, so the figures include whatever the migrations leave behind. Linux only.

The kernel divides a library's pages among all the processes that use it, so other Python processes lower PSS.
`alone_mb` does not depend on them: it is the anonymous memory, and each mapped file once.
"""

import argparse
import asyncio
import json
import re
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path

import psutil
import psycopg
import uvloop

from benchmarks.stage import Stage, pasted, staged
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground, shown

APPLICATION = "memory-benchmark"  # marks our connections
WAVES = (1, 1, 1, 8, 8)  # reviews at once; the one with tests runs beside the last wave
WITH_TESTS = '''```def add(a, b):
    """Add two numbers."""
    return a + b```
```import pytest


@pytest.mark.parametrize("a", [1, 2])
def test_add(a):
    assert add(a, 3) == a + 3```'''


def _processes(stage: Stage) -> dict[str, psutil.Process]:
    family = stage.family()
    sandboxes = family["reviewer"].children(recursive=True)
    return family | {f"sandbox {number}": process for number, process in enumerate(sandboxes, 1)}


def _share_of_anonymous(process: psutil.Process) -> int:
    """In bytes. Only forks of one template share such pages, and they are all ours."""
    totals = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
    [kilobytes] = re.findall(r"^Pss_Anon: +(\d+)", totals, re.MULTILINE)
    return int(kilobytes) << 10


def _megabytes(size: float) -> int:
    return round(size / 1e6)


def memory_of(stage: Stage) -> dict[str, object]:
    """PSS by process and in all, and what the processes would take on a host of their own."""
    pss = {}
    anonymous = 0
    files: dict[str, int] = defaultdict(int)
    for name, process in _processes(stage).items():
        try:
            mappings = process.memory_maps()
            anonymous += _share_of_anonymous(process)
        except (psutil.NoSuchProcess, OSError):  # a spare sandbox host has just ended
            continue
        pss[name] = sum(mapping.pss for mapping in mappings)
        for mapping in mappings:
            files[mapping.path] = max(files[mapping.path], mapping.rss - mapping.anonymous)
    return {
        "pss_mb": _megabytes(sum(pss.values())),
        "alone_mb": _megabytes(anonymous + sum(files.values())),
        "pss_mb_by_process": {name: _megabytes(size) for name, size in pss.items()},
    }


async def _review(slack: Playground, request: str) -> None:
    channel = slack.add_channel()
    await slack.say(channel, f"@threadesk {request}")
    await slack.until(lambda: any("asks for approval" in shown(post) for post in slack.messages(channel)), 120)


async def _review_twenty(slack: Playground) -> None:
    numbers = iter(range(sum(WAVES)))
    waves = [[pasted(next(numbers)) for _ in range(size)] for size in WAVES]
    waves[-1].append(WITH_TESTS)
    for wave in waves:
        await asyncio.gather(*(_review(slack, request) for request in wave))


async def _count_connections(url: str, counts: list[int]) -> None:
    query = "SELECT count(*) FROM pg_stat_activity WHERE application_name = %s"
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
        while True:
            cursor = await connection.execute(query, [APPLICATION])
            counts.extend(await cursor.fetchone())
            await asyncio.sleep(0.02)


async def main(database_url: str | None, idle_seconds: float) -> None:
    counts = [0]

    def report(moment: str, stage: Stage) -> None:
        connections = {"connections": counts[-1], "peak_connections": max(counts)}
        print(json.dumps({"moment": moment} | connections | memory_of(stage)), flush=True)

    counting = database_url and asyncio.create_task(_count_connections(database_url, counts))
    env = {"PGAPPNAME": APPLICATION}
    async with Playground() as slack, staged(slack, database_url=database_url, env=env) as stage:
        report("ready", stage)
        await _review_twenty(slack)
        report("after the reviews", stage)
        await asyncio.sleep(idle_seconds)
        report("idle", stage)
    if counting:
        if counting.done():
            counting.result()  # it failed, so the counts are not to be trusted
        counting.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL")
    parser.add_argument("--idle", type=float, default=35, help="seconds of rest before the last figures")
    options = parser.parse_args()
    with nullcontext() if options.sqlite else Server() as server:
        uvloop.run(main(server and server.url, options.idle))
