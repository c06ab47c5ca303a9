"""Lets tests and pages wait for the workspace to change."""

import asyncio
import contextlib
from collections.abc import Callable

# A condition may also look at something outside the playground, which wakes nobody.
RECHECK_SECONDS = 0.1


class Changes:
    """A signal for every change. `next` is set by the next one, and then replaced."""

    def __init__(self) -> None:
        self.next = asyncio.Event()

    def notify(self) -> None:
        self.next.set()
        self.next = asyncio.Event()

    async def until[T](self, condition: Callable[[], T | None], seconds: float) -> T:
        """Waits until the condition is truthy, and returns its value. Raises TimeoutError after `seconds`."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self.next.wait(), RECHECK_SECONDS)
        return value
