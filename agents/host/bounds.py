"""How long a caller will wait for its answer, and how many model calls it allows.

A send states them at the top of `params`, in `params.metadata` or in the message's `metadata`, in that order of
precedence. After the seconds, a blocking call returns the task as working and a stream closes, while the work goes on.
A task that needs more turns, retries and delegates included, ends as rejected. An answer that states them starts a new
count.
"""

from math import ceil

from threadesk.adapters.runtime.jsontext import Json

SECONDS = "max_response_seconds"
TURNS = "max_turns"
_HIGHEST = {SECONDS: 600, TURNS: 100}


def stated(*places: object) -> Json:
    """Each bound from the first place that has a positive number for it, clamped."""
    found: Json = {}
    for place in places:
        if not isinstance(place, dict):
            continue
        for name, highest in _HIGHEST.items():
            value = place.get(name)
            if isinstance(value, int | float) and not isinstance(value, bool) and value > 0:
                clamped = max(1, min(value, highest))
                found.setdefault(name, ceil(clamped) if name == TURNS else clamped)
    return found
