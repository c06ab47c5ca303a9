"""Parses messages, each once, and large ones away from the event loop."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from threadesk.agents.code.request import CodeRequest, read

_LARGE = 1_000  # characters; less takes a few milliseconds at most


async def off_loop_if_large[Result](size: int, work: Callable[[], Result]) -> Result:
    """Does work on `size` characters of text, in a thread unless it is quick."""
    return await asyncio.to_thread(work) if size > _LARGE else work()


@lru_cache(maxsize=32)
def parsed(text: str, earlier_code: str) -> CodeRequest:
    """Remembers the newest messages, since a node runs again from its top after each answer."""
    return read(text, earlier_code)


async def read_message(text: str, earlier_code: str = "") -> CodeRequest:
    return await off_loop_if_large(len(text) + len(earlier_code), lambda: parsed(text, earlier_code))
