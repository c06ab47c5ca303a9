"""`python -m benchmarks.scale [--postgres]`: 10,000 open prompts and 100,000 finished runs, against a new store.

Both installations run side by side and are timed in turn, so that other load falls on them alike.
"""

import argparse
import asyncio
import json
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
import psycopg
import uvloop

from benchmarks.seeding import seed
from benchmarks.stage import Stage, cpu_seconds, pasted, staged
from tests.support.postgres import Server
from threadesk.adapters.jobs.periodic import FIRST_RUN_SECONDS
from threadesk.adapters.playground import Playground, buttons, shown

ROUNDS, STARTS = 15, 3
SETTLE = 5  # seconds after a start in which the sandbox is still being made ready


@dataclass
class Installation:
    slack: Playground
    home: Path
    database_url: str | None
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def up(self) -> AbstractAsyncContextManager[Stage]:
        return staged(self.slack, home=self.home, database_url=self.database_url)

    async def prompt(self, text: str) -> dict:
        """Makes a request in a new channel, and returns its card."""
        await self.slack.say(channel := self.slack.add_channel(), f"@threadesk {text}")
        return await self._post(channel, lambda post: buttons(post) and re.match(r"\w+ asks", shown(post)))

    async def approve(self, card: dict) -> None:
        started = time.monotonic()
        await self.slack.click(card, "Approve")
        self.seconds["click to ack"].append(time.monotonic() - started)
        await self._post(card["channel"], lambda post: post is not card and "Reworks" in shown(post))
        self.seconds["click to result"].append(time.monotonic() - started)

    async def _post(self, channel: str, holds: Callable[[dict], object]) -> dict:
        return await self.slack.until(lambda: next(filter(holds, self.slack.messages(channel)), None), 60)

    async def timed(self, name: str, act: Awaitable[object], shows: Callable[[], object]) -> None:
        started, before = time.monotonic(), shows()
        await act
        await self.slack.until(lambda: shows() != before)
        self.seconds[name].append(time.monotonic() - started)

    async def use(self, number: int) -> None:
        slack = self.slack
        await self.approve(await self.prompt(pasted(number)))
        channel = (await self.prompt(pasted(number)))["channel"]
        await self.timed("App Home", slack.open_home(), lambda: sum(call[0] == "views.publish" for call in slack.calls))
        for word in ("status", "cancel"):
            await self.timed(f"/desk {word}", slack.slash(channel, f"/desk {word}"), lambda: len(slack.private()))
        await asyncio.sleep(0.1)  # for the cancel to reach the agents

    async def originals(self) -> list[str]:
        """The threads of a finished run, an approval and a question, with enough other cards to fill any list."""
        async with self.up():
            await self.approve(finished := await self.prompt(pasted(0)))
            approvals = [await self.prompt(pasted(number)) for number in range(20)]
            question = await self.prompt(pasted(0).rpartition("\n")[0])  # which pauses two agents
        self.seconds.clear()
        return [f"{card['channel']}:{card['thread_ts']}" for card in (finished, approvals[0], question)]

    def server_cpu_seconds(self) -> float:
        with psycopg.connect(self.database_url) as connection:
            server = psutil.Process(connection.info.backend_pid).parent()
            total = sum(server.cpu_times()[:4])  # with the children that have ended
            for child in server.children():
                with suppress(psutil.NoSuchProcess):
                    total += cpu_seconds(child)
        return total

    async def idle(self, stage: Stage, seconds: float) -> dict[str, float]:
        def used() -> dict[str, float]:
            server = {"postgres": self.server_cpu_seconds()} if self.database_url else {}
            return {name: cpu_seconds(process) for name, process in stage.family().items()} | server

        await asyncio.sleep(SETTLE)
        before = used()
        await asyncio.sleep(seconds)
        return {name: 100 * (after - before[name]) / seconds for name, after in used().items()}


def _print(measure: str, empty: dict[str, float], full: dict[str, float], compared: str) -> None:
    for name, base in empty.items():
        change = full[name] / base if compared == "times" else full[name] - base
        row = {"empty": base, "full": full[name], compared: change}
        print(json.dumps({measure: name} | {key: round(value, 2) for key, value in row.items()}), flush=True)


async def main(options: argparse.Namespace) -> None:
    async with AsyncExitStack() as stack:
        both = [
            Installation(
                await stack.enter_async_context(Playground()),
                Path(stack.enter_context(TemporaryDirectory(prefix="threadesk-scale-"))),
                stack.enter_context(Server()).url if options.postgres else None,
            )
            for _ in range(2)
        ]
        await both[0].originals()
        questions = options.open // 2
        counts = (options.finished, options.open - questions, questions)
        copies = dict(zip(await both[1].originals(), counts, strict=True))
        print(json.dumps({"seconds_to_seed": round(seed(both[1].home, both[1].database_url, copies))}), flush=True)
        for each in both * STARTS:
            async with each.up() as stage:
                each.seconds["start-up"].append(stage.seconds_to_ready)
        stages = [await stack.enter_async_context(each.up()) for each in both]
        idle = await asyncio.gather(*(each.idle(stage, options.idle) for each, stage in zip(both, stages, strict=True)))
        _print("idle_percent_of_a_core", *idle, "more")
        for number in range(ROUNDS):
            for each in both:
                await each.use(number)
        _print("rss_mb", *({n: p.memory_info().rss / 1e6 for n, p in s.family().items()} for s in stages), "more")
        _print("median_ms", *({name: 1000 * median(s) for name, s in each.seconds.items()} for each in both), "times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--open", type=int, default=10_000)
    parser.add_argument("--finished", type=int, default=100_000)
    parser.add_argument(
        "--idle", type=float, default=FIRST_RUN_SECONDS + 5, help="seconds; the default takes in the first chores"
    )
    uvloop.run(main(parser.parse_args()))
