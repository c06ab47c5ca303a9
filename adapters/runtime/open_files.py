"""The limit on open files. Each streaming task holds a connection, and many systems start a process with 1,024."""

import asyncio
import errno
import logging
import os
import resource
from contextlib import suppress

log = logging.getLogger(__name__)

# The second is for macOS, which may refuse more although its hard limit is infinite.
_WANTED_LIMITS = (1 << 20, 10_240)
_SPARE_FILES = 8
_CHECK_SECONDS = 1
_REPEAT_SECONDS = 60


def raise_limit() -> None:
    """Raises the soft limit as far as the hard one allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED_LIMITS:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


def _is_running_out(limit: int) -> bool:
    try:
        lowest_free = os.open(os.devnull, os.O_RDONLY)
    except OSError as error:
        return error.errno in (errno.EMFILE, errno.ENFILE)
    os.close(lowest_free)
    return 0 <= limit - lowest_free <= _SPARE_FILES


async def report_shortage() -> None:
    """Says in the log whenever files run out.

    The failures themselves do not: one looks like an agent that is down, and the event loop drops a connection that it
    cannot accept without a word.
    """
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if _is_running_out(limit):
            log.error(
                "too many open files (the limit is %d), so new connections fail;"
                " raise the hard limit with `ulimit -Hn`, or LimitNOFILE under systemd",
                limit,
            )
            await asyncio.sleep(_REPEAT_SECONDS)
