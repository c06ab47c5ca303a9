"""`python -m benchmarks.startup [--postgres] [--rounds N]`: `threadesk up` to ready, against its libraries' import."""

import argparse
import asyncio
import json
import sys
import time
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.stage import cpu_seconds, staged
from tests.support.postgres import Server
from threadesk.adapters.playground import Playground

IMPORT = "import a2a.server.routes, langgraph.graph"


async def _import_seconds() -> float:
    started = time.monotonic()
    if await (await asyncio.create_subprocess_exec(sys.executable, "-c", IMPORT)).wait():
        raise SystemExit(f"This failed: {IMPORT}")
    return time.monotonic() - started


async def main(rounds: int, database_url: str | None) -> None:
    seconds, cpu = defaultdict(list), defaultdict(lambda: defaultdict(list))
    async with Playground() as slack:
        for number in range(rounds):
            seconds["import"].append(await _import_seconds())
            with TemporaryDirectory(prefix="threadesk-startup-") as home:
                for start in ("first", "later"):
                    env = {"THREADESK_SCHEMA": f"round{number}"}
                    async with staged(slack, home=Path(home), database_url=database_url, env=env) as stage:
                        seconds[start].append(stage.seconds_to_ready)
                        for name, process in stage.family().items():
                            cpu[start][name].append(cpu_seconds(process))
    unit = median(seconds.pop("import"))
    print(json.dumps({"import_seconds": round(unit, 2)}))
    for start, each in seconds.items():
        figures = {"start": start, "seconds": round(median(each), 2), "times_import": round(median(each) / unit, 2)}
        print(json.dumps(figures | {"cpu_seconds": {name: round(median(c), 2) for name, c in cpu[start].items()}}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with Server() if options.postgres else nullcontext() as server:
        uvloop.run(main(options.rounds, server and server.url))
