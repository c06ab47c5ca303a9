"""Keeps calls within Slack's rates: a post a second in each channel, and whatever a 429 asks for."""

import asyncio
import heapq
import itertools
import time
from collections import deque

INTERVAL = 1.0  # seconds between two posts in a channel, on average
BURST = 5  # posts that may go at once
POST = "chat.postMessage"
_EVERY_CHANNEL = ""
_PRUNE_ABOVE = 1024  # channels

type _QueuedPost = tuple[float, int, asyncio.Future[None]]  # its rank, its order of arrival, and what it waits on


class Pacer:
    """Decides when each call may go. Its times are those of the monotonic clock."""

    def __init__(self) -> None:
        self._booked: dict[str, float] = {}  # by channel: when its posts so far will have been paid for
        self._queues: dict[str, list[_QueuedPost]] = {}  # by channel: a heap
        self._held: dict[tuple[str, str], float] = {}  # by method and channel: when the wait after a 429 ends
        self._taken: dict[str, deque[float]] = {}  # by method: when its latest rationed calls were made
        self._arrivals = itertools.count()
        self._prune_above = _PRUNE_ABOVE

    def has_room(self, channel: str) -> bool:
        """Whether a post now would leave the whole burst for those that matter more."""
        return max(self._booked.get(channel, 0), self._held_until(POST, channel)) <= time.monotonic()

    async def turn(self, method: str, channel: str, rank: float = 0) -> None:
        """Waits until the call may go. Of the posts that wait for a channel, the one with the lowest rank goes next."""
        if method != POST:
            await self._wait_out_hold(method, channel)
            return
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        queue = self._queues.setdefault(channel, [])
        heapq.heappush(queue, (rank, next(self._arrivals), turn))
        if len(queue) == 1:
            self._release(channel)
        await turn

    async def _wait_out_hold(self, method: str, channel: str) -> None:
        while True:
            wait = self._held_until(method, channel) - time.monotonic()
            if wait <= 0:
                return
            await asyncio.sleep(wait)

    def _release(self, channel: str) -> None:
        """Lets go the channel's posts that fit now, and sets a timer for the rest."""
        queue = self._queues[channel]
        now = time.monotonic()
        while queue:
            booked = max(self._booked.get(channel, now), now) + INTERVAL
            allowed_at = max(booked - BURST * INTERVAL, self._held_until(POST, channel))
            if allowed_at > now:
                asyncio.get_running_loop().call_later(allowed_at - now, self._release, channel)
                return
            _, _, turn = heapq.heappop(queue)
            if not turn.cancelled():
                self._booked[channel] = booked
                turn.set_result(None)
        del self._queues[channel]
        if len(self._booked) > self._prune_above:
            self._forget_idle_channels(now)

    def _forget_idle_channels(self, now: float) -> None:
        self._booked = {channel: until for channel, until in self._booked.items() if until > now}
        self._prune_above = max(_PRUNE_ABOVE, 2 * len(self._booked))

    def wait(self, method: str, per_minute: int | None = None) -> float:
        """Seconds until a call fits, with at most `per_minute` of them taken in any minute."""
        allowed_at = self._held_until(method, _EVERY_CHANNEL)
        taken = self._taken.get(method, ())
        if per_minute and len(taken) >= per_minute:
            allowed_at = max(allowed_at, taken[-per_minute] + 60)
        return max(0, allowed_at - time.monotonic())

    def take(self, method: str, per_minute: int | None = None) -> float:
        """Like `wait`, and counts the call if it fits now."""
        wait = self.wait(method, per_minute)
        if per_minute and not wait:
            self._taken.setdefault(method, deque(maxlen=per_minute)).append(time.monotonic())
        return wait

    def hold(self, method: str, channel: str, seconds: float) -> None:
        """Holds a method back after a 429.

        Posts are limited per channel, until a second channel shows that the workspace's limit was met.
        """
        now = time.monotonic()
        self._held = {key: until for key, until in self._held.items() if until > now}
        if method != POST:
            self._held[method, _EVERY_CHANNEL] = now + seconds
            return
        held_elsewhere = any(held_method == POST and place != channel for held_method, place in self._held)
        scope = _EVERY_CHANNEL if held_elsewhere else channel
        self._held[POST, scope] = now + seconds
        # Slack's burst is spent, whatever our count says.
        self._booked[channel] = max(self._booked.get(channel, 0), now + seconds + (BURST - 1) * INTERVAL)

    def _held_until(self, method: str, channel: str) -> float:
        return max(self._held.get((method, channel), 0), self._held.get((method, _EVERY_CHANNEL), 0))
