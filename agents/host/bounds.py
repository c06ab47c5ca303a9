"""How long a caller will wait for its answer, and how many model calls it allows."""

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
