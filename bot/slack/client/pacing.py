"""Keeps calls within Slack's rates: a post a second in each channel, and whatever a 429 asks for."""

import asyncio
import heapq
import itertools
import time
from collections import deque

INTERVAL, BURST = 1.0, 5
POST = "chat.postMessage"


class Pacer:
    def __init__(self) -> None:
        self._booked: dict[str, float] = {}  # by channel: when its posts so far will have been paid for
        self._queues: dict[str, list[tuple[float, int, asyncio.Future[None]]]] = {}  # by channel: a heap of posts
        self._held: dict[tuple[str, str], float] = {}  # by method and channel, or "" for every channel
        self._taken: dict[str, deque[float]] = {}  # by method: when its latest rationed calls were made
        self._arrivals, self._prune_at = itertools.count(), 1024

    def has_room(self, channel: str) -> bool:
        """Whether a post now would leave the whole burst for those that matter more."""
        return max(self._booked.get(channel, 0), self._held_until(POST, channel)) <= time.monotonic()

    async def turn(self, method: str, channel: str, rank: float = 0) -> None:
        """Of the posts that wait for a channel, the one with the lowest rank goes next."""
        if method != POST:
            while (wait := self._held_until(method, channel) - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)
            return
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(queue := self._queues.setdefault(channel, []), (rank, next(self._arrivals), turn))
        if len(queue) == 1:
            self._release(channel)
        await turn

    def _release(self, channel: str) -> None:
        queue, now = self._queues[channel], time.monotonic()
        while queue:
            booked = max(self._booked.get(channel, now), now) + INTERVAL
            if (wait := max(booked - BURST * INTERVAL, self._held_until(POST, channel)) - now) > 0:
                asyncio.get_running_loop().call_later(wait, self._release, channel)
                return
            if not (turn := heapq.heappop(queue)[-1]).cancelled():
                self._booked[channel] = booked
                turn.set_result(None)
        del self._queues[channel]
        if len(self._booked) > self._prune_at:
            self._booked = {name: until for name, until in self._booked.items() if until > now}
            self._prune_at = max(1024, 2 * len(self._booked))

    def wait(self, method: str, per_minute: int | None = None) -> float:
        """Seconds until a call fits, with at most `per_minute` of them taken in any minute."""
        taken = self._taken.get(method, ())
        free = taken[-per_minute] + 60 if per_minute and len(taken) >= per_minute else 0
        return max(0, max(free, self._held_until(method, "")) - time.monotonic())

    def take(self, method: str, per_minute: int | None = None) -> float:
        """Like `wait`, and counts the call if it fits now."""
        if not (wait := self.wait(method, per_minute)) and per_minute:
            self._taken.setdefault(method, deque(maxlen=per_minute)).append(time.monotonic())
        return wait

    def hold(self, method: str, channel: str, seconds: float) -> None:
        """Posts are limited per channel, until a second channel shows that the workspace's limit was met."""
        now = time.monotonic()
        self._held = {key: until for key, until in self._held.items() if until > now}
        elsewhere = any(held == method and place != channel for held, place in self._held)
        self._held[method, channel if method == POST and not elsewhere else ""] = now + seconds
        if method == POST:  # Slack's burst is spent, whatever our count says
            self._booked[channel] = max(self._booked.get(channel, 0), now + seconds + (BURST - 1) * INTERVAL)

    def _held_until(self, method: str, channel: str) -> float:
        return max(self._held.get((method, channel), 0), self._held.get((method, ""), 0))
