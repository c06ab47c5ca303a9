"""Many open streams leave the event loop and their agent room for other work."""

import asyncio
from collections import Counter

from threadesk.adapters.a2a import cross_checks
from threadesk.adapters.a2a.cross_checks import SilenceWatch
from threadesk.adapters.a2a.turn import Turn
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.turnstile import PER_ROUND, background_turn

EVENT = ("", {})


def watch(snapshot=None, patience_seconds=600):
    return SilenceWatch(Turn(Task("task"), name_pause=lambda _: ""), snapshot, patience_seconds, "")


async def stream(news):
    await news.wait()
    yield EVENT


async def test_streams_that_end_together_take_turns_and_a_fresh_one_goes_first(monkeypatch):
    news = asyncio.Event()
    heard = []

    async def listen(name, its_watch):
        await its_watch.next_event(stream(news))
        heard.append(name)

    monkeypatch.setattr(cross_checks, "FRESH_SECONDS", -1)
    watches = {number: watch() for number in range(200)}
    monkeypatch.setattr(cross_checks, "FRESH_SECONDS", 600)
    watches["fresh"] = watch()
    listeners = asyncio.gather(*(listen(name, each) for name, each in watches.items()))
    await asyncio.sleep(0)
    news.set()
    by_round = Counter()
    while not listeners.done():
        before = len(heard)
        await asyncio.sleep(0)
        by_round[len(heard) - before] += 1
    assert max(by_round) <= PER_ROUND + 1
    assert heard.index("fresh") <= PER_ROUND
    assert [name for name in heard if name != "fresh"] == list(range(200))


async def test_a_cancelled_wait_holds_nobody_up():
    waits = [asyncio.create_task(background_turn()) for _ in range(10 * PER_ROUND)]
    await asyncio.sleep(0)
    for wait in waits[:-1]:
        wait.cancel()
    await waits[-1]
    assert waits[-2].cancelled()


async def test_a_silent_stream_is_polled_later_the_more_streams_are_open(monkeypatch):
    monkeypatch.setattr(cross_checks, "POLLS_PER_SECOND", 1 / 600)
    news = asyncio.Event()
    polled = []
    first_poll = asyncio.Event()

    async def snapshot(task):
        polled.append(task)
        first_poll.set()
        await asyncio.Future()

    watches = [watch(snapshot, patience_seconds=0.001) for _ in range(100)]
    listeners = asyncio.gather(*(each.next_event(stream(news)) for each in watches))
    await first_poll.wait()
    news.set()
    assert await listeners == [EVENT] * 100
    assert len(polled) == 1  # the first, which began to listen alone
