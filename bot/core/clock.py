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
        if when < self._set_for:
            self._set_for = when
            moment = datetime.fromtimestamp(when, UTC)
            options = {"id": "alarm", "replace_existing": True, "misfire_grace_time": None, "max_instances": 2}
            self._scheduler.add_job(self._fire, "date", run_date=moment, **options)

    async def _fire(self) -> None:
        self._set_for = math.inf
        await self._ring()

    async def __aenter__(self) -> Self:
        self._scheduler.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._scheduler.shutdown(wait=False)
