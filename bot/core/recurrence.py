"""When a schedule fires. A rule is five-field cron, or a number of seconds between firings."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from apscheduler.triggers.cron import CronTrigger

from threadesk.bot.core.refusal import Refusal

SHORTEST_MINUTES, LONGEST_DAYS = 5, 366
WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FIELDS = ((0, 59, ()), (0, 23, ()), (1, 31, ()), (1, 12, _MONTHS), (0, 7, WEEKDAYS))
_TERM = re.compile(r"(?:\*|([0-9]{1,2}|[a-z]{3})(?:-([0-9]{1,2}|[a-z]{3}))?)(?:/([1-9][0-9]?))?")


class BadSchedule(Refusal):
    """Its sentence is in the catalogue's area `schedule`."""


def _values(field: str, low: int, high: int, names: tuple[str, ...]) -> list[int]:
    bad = BadSchedule("bad_field", field=field, low=low, high=high)

    def number(word: str) -> int:
        if not word.isdigit() and word not in names:
            raise bad
        return int(word) if word.isdigit() else low + names.index(word)

    values: set[int] = set()
    for term in field.split(","):
        if not (found := _TERM.fullmatch(term)):
            raise bad
        start, end, step = found.groups()
        first = number(start) if start else low
        last = number(end) if end else first if start and not step else high
        if names is WEEKDAYS and first > last == 0:  # fri-sun
            last = 7
        if not low <= first <= last <= high:
            raise bad
        values.update(range(first, last + 1, int(step or 1)))
    return sorted(values)


def _fields(rule: str) -> list[list[int]]:
    return [_values(field, *bounds) for field, bounds in zip(rule.split(), _FIELDS, strict=True)]


def _triggers(rule: str) -> list[CronTrigger]:
    """They count wall-clock time as if it were UTC, which leaves daylight saving to `_instant`."""
    minutes, hours, days, months, weekdays = _fields(rule)
    by_date: dict[str, list[int]] = {"day": days}
    by_weekday = {"day_of_week": sorted({(day - 1) % 7 for day in weekdays})}  # APScheduler's 0 is Monday
    # In cron either day field suffices, unless one of them starts with a star.
    starred = any(field.startswith("*") for field in rule.split()[2::2])
    choices = [by_date | by_weekday] if starred else [by_date, by_weekday]
    exists = any(days[0] <= monthrange(2000, month)[1] for month in months)  # else APScheduler searches to 9999
    shared = {"minute": minutes, "hour": hours, "month": months}
    return [
        CronTrigger(timezone=UTC, **{name: ",".join(map(str, values)) for name, values in (shared | choice).items()})
        for choice in choices
        if exists or "day" not in choice
    ]


def _instant(wall: datetime, zone: ZoneInfo) -> float:
    """A time that the clocks repeat is its first pass; one that they skip is the end of the gap."""
    local = wall.replace(tzinfo=zone)
    while datetime.fromtimestamp(local.timestamp(), zone) != local:
        local += timedelta(minutes=1)
    return local.timestamp()


def check(rule: str) -> None:
    if rule.isdigit():
        shortest = int(rule) // 60
        if int(rule) > LONGEST_DAYS * 86400:
            raise BadSchedule("too_rare", days=LONGEST_DAYS)
    else:
        if not _triggers(rule):
            raise BadSchedule("never")
        minutes, hours, *_ = _fields(rule)
        times = [hour * 60 + minute for hour in hours for minute in minutes]
        shortest = min(later - earlier for earlier, later in pairwise([*times, times[0] + 24 * 60]))
    if shortest < SHORTEST_MINUTES:
        raise BadSchedule("too_often", minutes=SHORTEST_MINUTES)


def next_firing(rule: str, zone: str, after: float, since: float = 0) -> float:
    """The first firing later than `after`. An interval counts from `since`."""
    if rule.isdigit():
        start = int(since)  # whole seconds keep the division exact
        return float(start + ((int(after) - start) // int(rule) + 1) * int(rule))
    triggers, place = _triggers(rule), ZoneInfo(zone)
    wall = datetime.fromtimestamp(int(after), place).replace(tzinfo=UTC, fold=0)
    while True:
        wall = min(trigger.get_next_fire_time(None, wall + timedelta(seconds=1)) for trigger in triggers)
        if (instant := _instant(wall, place)) > after:
            return instant
