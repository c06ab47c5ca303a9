"""Housekeeping that repeats in the background, and that may wait or be missed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

log = logging.getLogger(__name__)

MINUTE = 60
HOUR = 3600
DAY = 86400
FIRST_RUN_SECONDS = MINUTE  # seconds before the first run; recovery has the start to itself


async def give_way() -> None:
    """Lets other work go on between two small steps of housekeeping.

    A mere yield would let a request advance by only one await for each step.
    """
    await asyncio.sleep(0.002)


@asynccontextmanager
async def repeating(name: str, action: Callable[[], Awaitable[None]], seconds: float) -> AsyncIterator[None]:
    """Runs `action` in the background while the context is open, with `seconds` between two runs."""

    async def repeat() -> None:
        await asyncio.sleep(FIRST_RUN_SECONDS)
        while True:
            try:
                await action()
            except Exception:
                log.exception("%s failed; next try in %g s", name, seconds)
            await asyncio.sleep(seconds)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
