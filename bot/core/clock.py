"""The alarm clock. Deadlines live in the database; APScheduler only rings for the earliest."""

import math
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Self

from apscheduler.schedulers.asyncio import AsyncIOScheduler


class Clock:
    def __init__(self, ring: Callable[[], Awaitable[None]]) -> None:
        self._ring = ring
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._set_for = math.inf

    def ring_by(self, when: float) -> None:
        """Sets the alarm, unless it is set for earlier."""
        if when >= self._set_for:
            return
        self._set_for = when
        self._scheduler.add_job(
            self._fire,
            "date",
            run_date=datetime.fromtimestamp(when, UTC),
            id="alarm",
            replace_existing=True,
            misfire_grace_time=None,
            max_instances=2,
        )

    async def _fire(self) -> None:
        self._set_for = math.inf
        await self._ring()

    async def __aenter__(self) -> Self:
        self._scheduler.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._scheduler.shutdown(wait=False)
