"""How long a caller will wait for its answer, and how many model calls it allows."""

from math import ceil

from threadesk.adapters.runtime.jsontext import Json

SECONDS, TURNS = "max_response_seconds", "max_turns"
_MOST = {SECONDS: 600, TURNS: 100}


def stated(*places: object) -> Json:
    """Each bound from the first place that has a positive number for it, clamped."""
    found: Json = {}
    for place in places:
        for name, most in _MOST.items():
            value = place.get(name) if isinstance(place, dict) else None
            if isinstance(value, int | float) and not isinstance(value, bool) and value > 0:
                clamped = max(1, min(value, most))
                found.setdefault(name, ceil(clamped) if name == TURNS else clamped)
    return found
