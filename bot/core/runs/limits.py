"""How much may be asked: a message's size, replies in a queue, open runs, and everything counted by the minute."""

import math

from threadesk.adapters.jobs.periodic import MINUTE
from threadesk.bot.model.errors import OverLimit, Refusal
from threadesk.bot.model.records import Run
from threadesk.bot.model.requests import Request
from threadesk.bot.store.unit_of_work import UnitOfWork

REFUSALS_PER_MINUTE = 10  # told to one person at a limit, so that a loop does not use up the console's calls
_AMPLE_ROOM = 500  # under a limit: more than all replicas' connections could take meanwhile


def check_size(unit: UnitOfWork, request: Request) -> None:
    most = unit.config.limits.request_characters
    length = len(request.text) + len(request.quoted)
    if length > most:
        raise OverLimit("limits.too_long", length=f"{length:,}", limit=f"{most:,}")


async def check_queue(unit: UnitOfWork, run: Run) -> None:
    most = unit.config.limits.queued_replies
    if await unit.count_queued_replies(run.id) >= most:
        raise OverLimit("limits.queue_full", limit=f"{most:,}")


async def check_new_run(unit: UnitOfWork, run: Run) -> None:
    """Counts a run just begun against its requester's limits. Call it last, since it locks the person's tally."""
    limits = unit.config.limits
    known = unit.tally_as_read(run.requester)
    if known and min(limits.requests_per_minute - known.requests, limits.open_runs - known.open_at_most) > _AMPLE_ROOM:
        unit.count_new_run(run.requester)
        return
    tally = await unit.tally(run.requester, opens_run=True)
    if tally.requests > limits.requests_per_minute:
        seconds = min(math.ceil(tally.since + MINUTE - unit.now), MINUTE)
        raise OverLimit("limits.too_fast", limit=f"{limits.requests_per_minute:,}", seconds=seconds)
    if tally.open_at_most > limits.open_runs and await unit.recount_open_runs(run.requester) > limits.open_runs:
        raise OverLimit("limits.too_many_open", limit=f"{limits.open_runs:,}")


async def is_within_rate(unit: UnitOfWork, subject: str, per_minute: int) -> bool:
    """Counts one more of something, and says whether its minute had room for that."""
    tally = await unit.tally(subject)
    return tally.requests <= per_minute


async def may_tell(unit: UnitOfWork, user: str, refusal: Refusal) -> bool:
    if not isinstance(refusal, OverLimit):
        return True
    return await is_within_rate(unit, f"refused:{user}", REFUSALS_PER_MINUTE)
