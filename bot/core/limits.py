"""What one person may ask for: a message's size, new requests a minute, open runs, and replies in a queue."""

import math

from threadesk.adapters.jobs.periodic import MINUTE
from threadesk.bot.core.change import Change
from threadesk.bot.core.records import Request, Run
from threadesk.bot.core.refusal import Refusal

# `open_at_most` only rises, so ending a run costs nothing. It is set right when it passes the limit.
_TALLY = f"""
    INSERT INTO tallies (person, since, requests, open_at_most) VALUES (?, ?, 1, 1)
    ON CONFLICT (person) DO UPDATE SET
        since = CASE WHEN abs(excluded.since - tallies.since) < {MINUTE} THEN tallies.since ELSE excluded.since END,
        requests = CASE WHEN abs(excluded.since - tallies.since) < {MINUTE} THEN tallies.requests + 1 ELSE 1 END,
        open_at_most = tallies.open_at_most + 1
    RETURNING since, requests, open_at_most
"""


class OverLimit(Refusal):
    """It undoes the request, and with it the count."""


def check_size(change: Change, request: Request) -> None:
    if len(request.text) > (most := change.config.limits.request_characters):
        raise OverLimit("limits.too_long", length=f"{len(request.text):,}", limit=f"{most:,}")


async def check_queue(change: Change, run: Run) -> None:
    [row] = await change.sql.all("SELECT count(*) AS queued FROM inputs WHERE queued_for = ?", run.id)
    if row["queued"] >= (most := change.config.limits.queued_replies):
        raise OverLimit("limits.queue_full", limit=f"{most:,}")


async def count(change: Change, run: Run, *, refusable: bool = True) -> None:
    """Counts a run just begun. Call it last: the person's row stays locked until the commit, on every replica."""
    limits, person = change.config.limits, run.requester
    [tally] = await change.sql.all(_TALLY, person, change.now)
    if not refusable:
        return
    if tally["requests"] > limits.requests_per_minute:
        seconds = min(math.ceil(tally["since"] + MINUTE - change.now), MINUTE)
        raise OverLimit("limits.too_fast", limit=f"{limits.requests_per_minute:,}", seconds=seconds)
    if tally["open_at_most"] > limits.open_runs:
        [tally] = await change.sql.all(
            "UPDATE tallies SET open_at_most = (SELECT count(*) FROM runs WHERE ended IS NULL AND requester = ?)"
            " WHERE person = ? RETURNING open_at_most",
            *(person, person),
        )
        if tally["open_at_most"] > limits.open_runs:
            raise OverLimit("limits.too_many_open", limit=f"{limits.open_runs:,}")
