"""`python -m benchmarks.streams [--streams N] [--database-url URL]`: people's inputs while thousands of tasks stream.

The bot, on default settings, and the agent are processes of their own. Streams are opened, held, and then all ended at
once. Throughout, one person after another mentions the bot and approves its card. Every ack is timed.
"""

import argparse
import asyncio
import gc
import json
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count

import aiohttp
import uvloop

from benchmarks.stage import Stage, cpu_seconds, staged
from tests.support.ports import free_port
from threadesk.adapters.playground import NotAcknowledged, Playground, buttons, shown

STREAMS_PER_CHANNEL = 5
OPENERS = 16  # mentions that await their ack at one time
PERSON_SECONDS = 0.2  # between two people who ask for something
PATIENCE = 180  # seconds for all streams to open, and again for all answers to be posted


async def until(condition: Callable[[], object], every: float) -> bool:
    """Polls, since the playground's own wait would look again at each of thousands of changes."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(every)
    return True


def summary(seconds: list[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    shares = {"p50_ms": 0.5, "p99_ms": 0.99, "max_ms": 1}
    ranks = {name: min(int(share * len(ordered)), len(ordered) - 1) for name, share in shares.items()}
    return {"count": len(ordered)} | {name: round(1000 * ordered[rank], 1) for name, rank in ranks.items()}


@asynccontextmanager
async def streaming_agent(chunk_seconds: float) -> AsyncIterator[tuple[str, aiohttp.ClientSession]]:
    port = free_port()
    command = (sys.executable, "-u", "-m", "benchmarks.streaming_agent", str(port), str(chunk_seconds))
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        await process.stdout.readline()  # it says that it is listening
        url = f"http://127.0.0.1:{port}"
        async with aiohttp.ClientSession(url, raise_for_status=True) as session:
            yield url, session
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


class Scene:
    def __init__(self, slack: Playground, stage: Stage, agent: aiohttp.ClientSession, streams: int) -> None:
        self.slack = slack
        self.stage = stage
        self.agent = agent
        self.streams = streams
        self.phase = ""
        self.phases: dict[str, dict[str, float]] = {}
        self.timings: dict[str, list[float]] = defaultdict(list)
        self.people: list[asyncio.Task[bool]] = []
        self.answered: set[str] = set()  # the keys of streams
        self._calls_read = 0

    async def play(self, hold_seconds: float) -> dict[str, object]:
        arrivals = asyncio.create_task(self._let_people_in())
        with self._measuring("opening"):
            await self._open_streams()
        with self._measuring("holding"):
            await asyncio.sleep(hold_seconds)
        with self._measuring("ending"):
            await self.agent.post("/finish")
            await until(self._are_all_answered, every=0.1)
        arrivals.cancel()
        served = sum(await asyncio.gather(*self.people))
        with self._measuring("tidying"):
            await until(lambda: not self._leftovers(), every=1)
        return await self._report(served)

    @contextmanager
    def _measuring(self, phase: str) -> Iterator[None]:
        bot = self.stage.root
        self.phase = phase
        started = time.monotonic()
        cpu_before = cpu_seconds(bot)
        yield
        self.phases[phase] = {
            "seconds": round(time.monotonic() - started, 1),
            "bot_cpu_seconds": round(cpu_seconds(bot) - cpu_before, 1),
            "bot_rss_mb": bot.memory_info().rss >> 20,
        }

    async def _timed(self, name: str, action: Awaitable[object]) -> None:
        timings = self.timings[f"{name}, {self.phase}"]
        started = time.monotonic()
        with suppress(NotAcknowledged):  # which takes Slack's three seconds, and so shows
            await action
        timings.append(time.monotonic() - started)

    async def _open_streams(self) -> None:
        channels = [self.slack.add_channel() for _ in range(1 + self.streams // STREAMS_PER_CHANNEL)]
        numbers = iter(range(self.streams))

        async def open_some() -> None:
            for number in numbers:
                mention = self.slack.say(channels[number % len(channels)], f"@threadesk stream s{number}")
                await self._timed("ack of a stream's mention", mention)

        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*(open_some() for _ in range(OPENERS)))
                while (await self._agent_counts())["open"] < self.streams:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)

    async def _let_people_in(self) -> None:
        for number in count():
            await asyncio.sleep(PERSON_SECONDS)
            self.people.append(asyncio.create_task(self._ask_and_approve(f"p{number}")))

    async def _ask_and_approve(self, key: str) -> bool:
        """Says whether the person got the answer."""
        slack = self.slack
        channel = slack.add_channel()

        def cards() -> list[dict]:
            return [message for message in slack.messages(channel) if "Approve" in buttons(message)]

        def is_answered() -> bool:
            return any(f"DONE-{key}" in shown(message) for message in slack.messages(channel))

        await self._timed("ack of a mention", slack.say(channel, f"@threadesk ask {key}"))
        await self._timed("from that ack to the card", until(cards, every=0.02))
        if not cards():
            return False
        await self._timed("ack of a click", slack.click(cards()[0], "Approve"))
        await self._timed("from that ack to the answer", until(is_answered, every=0.02))
        return is_answered()

    def _are_all_answered(self) -> bool:
        for method, args in self.slack.calls[self._calls_read :]:
            if method == "chat.postMessage":
                self.answered.update(re.findall(r"DONE-(s\d+)", shown(args)))
        self._calls_read = len(self.slack.calls)
        return len(self.answered) == self.streams

    def _posts(self) -> list[dict]:
        messages = (message for channel in self.slack.channels.values() for message in channel.messages.values())
        return [message for message in messages if message.get("user") == self.slack.bot_user]

    def _leftovers(self) -> int:
        """Previews and notices that still stand. Each stream leaves its answer, and each person a card and one."""
        return max(0, len(self._posts()) - self.streams - 2 * len(self.people))

    async def _agent_counts(self) -> dict[str, int]:
        return await (await self.agent.get("/counts")).json()

    async def _report(self, served: int) -> dict[str, object]:
        answers = Counter(key for post in self._posts() for key in re.findall(r"DONE-(s\d+)", shown(post)))
        acks = [each for name, seconds in self.timings.items() if name.startswith("ack") for each in seconds]
        agent_counts = await self._agent_counts()
        return {
            "streams": self.streams,
            "peak_open": agent_counts["peak"],
            "finished_exactly_once": sum(times == 1 for times in answers.values()),
            "people_served": f"{served} of {len(self.people)}",
            "messages_left_over": self._leftovers(),
            "all_acks": summary(acks),
            **{name: summary(seconds) for name, seconds in sorted(self.timings.items())},
            **self.phases,
            "agent": agent_counts,
            "slack_calls": Counter(method for method, _ in self.slack.calls),
            "warnings_and_errors": len(re.findall(r"WARNING|ERROR", self.stage.log, re.IGNORECASE)),
        }


async def main(options: argparse.Namespace) -> None:
    gc.disable()  # a collection here would count as the bot's delay
    async with Playground() as slack, streaming_agent(options.chunk_seconds) as (url, agent):
        env = {"THREADESK_AGENT_URL": url}
        if options.database_url:
            env["THREADESK_SCHEMA"] = f"streams_{int(time.time())}"
        async with staged(slack, "bot", database_url=options.database_url, http=options.http, env=env) as stage:
            report = await Scene(slack, stage, agent, options.streams).play(options.hold_seconds)
            for name, figures in report.items():
                print(f"{name}: {json.dumps(figures)}")
            if report["warnings_and_errors"]:
                print(stage.log[-2000:], file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=5000)
    parser.add_argument("--hold-seconds", type=float, default=30, help='from 45 on, every run gets "still working"')
    parser.add_argument("--chunk-seconds", type=float, default=4)
    parser.add_argument("--database-url", help="PostgreSQL, where it makes a schema and leaves it; else SQLite")
    parser.add_argument("--http", action="store_true", help="in place of Socket Mode")
    uvloop.run(main(parser.parse_args()))
