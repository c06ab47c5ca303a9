"""Lets background work onto the event loop a little at a time.

The loop runs all that is ready before it reads a socket again, and storing a person's input takes it several rounds.
If thousands of streams have news at once, each round would last seconds.
"""

import asyncio
from collections import deque
from functools import lru_cache

PER_ROUND = 4


class _Turnstile:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._passed = 0  # in this round of the loop
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def enter(self) -> None:
        if self._passed < PER_ROUND:
            self._count_one()
            return
        turn = self._loop.create_future()
        self._waiting.append(turn)
        await turn

    def _count_one(self) -> None:
        if not self._passed:
            self._loop.call_soon(self._begin_round)
        self._passed += 1

    def _begin_round(self) -> None:
        self._passed = 0
        while self._waiting and self._passed < PER_ROUND:
            turn = self._waiting.popleft()
            if not turn.cancelled():
                turn.set_result(None)
                self._count_one()


_turnstile_of = lru_cache(maxsize=4)(_Turnstile)


async def background_turn() -> None:
    """Returns at once, unless this round of the loop has had its share of background work. Callers keep their order."""
    await _turnstile_of(asyncio.get_running_loop()).enter()
