"""What a check finds, and the bound on its time."""

import asyncio
from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from threadesk.config.files import ConfigError

SECONDS = 10.0

type State = Literal["ok", "warn", "skip", "FAIL"]


class Finding(NamedTuple):
    """One line of the doctor's report."""

    state: State
    subject: str
    text: str  # of a failure: the cause, then the fix


async def bounded(subject: str, check: AsyncIterator[Finding], fix: str, seconds: float = 0) -> list[Finding]:
    """What the check found, also when it then ran out of time. `fix` is for that case."""
    seconds = seconds or SECONDS
    found = []
    try:
        async with asyncio.timeout(seconds):
            async for finding in check:
                found.append(finding)
    except TimeoutError:
        found.append(Finding("FAIL", subject, f"No answer in {seconds:g} s. {fix}"))
    except ConfigError as error:
        found.append(Finding("FAIL", subject, str(error)))
    return found
