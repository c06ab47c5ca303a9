"""One round for one bot: the requests that are made, and the figures that they give."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks.speed import processes
from benchmarks.speed.bot import Bot, Timing

CLIENTS = 32
_DISTANT_SLACK = 0.05  # seconds that each call takes in the last part of a round
_AFTERMATH = 0.5  # seconds in which work that is put off past the answer still counts

P50 = "Answer p50, ms"
RATE = "Tasks/s"
CPU = "CPU, ms a task"
SERVER_CPU = "Server's CPU, ms a task"
ACK = "Ack p99, ms"
DISTANT = "p50 with Slack 50 ms away"
CALLS = "Slack calls"
RSS = "RSS, MB"
COLUMNS = (P50, RATE, CPU, SERVER_CPU, ACK, DISTANT, CALLS, RSS)

type Figures = dict[str, float]  # by column


@dataclass(frozen=True)
class Counts:
    """The requests in each part of a round."""

    warm_up: int = 200
    in_turn: int = 100
    burst: int = 600
    distant: int = 10
    chain_warm_up: int = 15
    chain_in_turn: int = 40


async def measure(bot: Bot, counts: Counts) -> Figures:
    figures = await (_chain if bot.contender.is_chain else _relay)(bot, counts)
    return figures | {RSS: processes.resident_bytes(bot.process) / 1e6}


async def _relay(bot: Bot, counts: Counts) -> Figures:
    await _at_once(bot, "w", counts.warm_up)
    figures = {P50: await _median_in_turn(bot, "s", counts.in_turn)}
    async with _costs(bot, counts.burst, figures):
        started = time.perf_counter()
        burst = await _at_once(bot, "b", counts.burst)
        figures[RATE] = counts.burst / (time.perf_counter() - started)
    figures[ACK] = quantiles([timing.ack_ms for timing in burst], n=100)[98]
    bot.slack.latency = _DISTANT_SLACK
    figures[DISTANT] = await _median_in_turn(bot, "d", counts.distant)
    return figures


async def _chain(bot: Bot, counts: Counts) -> Figures:
    await _median_in_turn(bot, "w", counts.chain_warm_up)
    figures: Figures = {}
    async with _costs(bot, counts.chain_in_turn, figures):
        figures[P50] = await _median_in_turn(bot, "s", counts.chain_in_turn)
    return figures


async def _median_in_turn(bot: Bot, prefix: str, tasks: int) -> float:
    timings = [await bot.ask(f"{prefix}{number}") for number in range(tasks)]
    return median(timing.answer_ms for timing in timings)


async def _at_once(bot: Bot, prefix: str, tasks: int) -> list[Timing]:
    clients = asyncio.Semaphore(CLIENTS)

    async def ask(key: str) -> Timing:
        async with clients:
            return await bot.ask(key)

    return await asyncio.gather(*(ask(f"{prefix}{number}") for number in range(tasks)))


@asynccontextmanager
async def _costs(bot: Bot, tasks: int, figures: Figures) -> AsyncIterator[None]:
    """Adds to the figures what each task of the block cost."""
    before = _used(bot)
    yield
    await asyncio.sleep(_AFTERMATH)
    figures.update({column: (used - before[column]) / tasks for column, used in _used(bot).items()})


def _used(bot: Bot) -> Figures:
    used = {CPU: 1000 * processes.cpu_seconds(bot.process), CALLS: bot.slack.calls}
    if bot.contender.server:
        used[SERVER_CPU] = 1000 * processes.cpu_seconds(bot.contender.server.process)
    return used
