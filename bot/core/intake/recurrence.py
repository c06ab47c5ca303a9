"""When a schedule fires. A rule is five-field cron, or the seconds between firings.

In cron, 0 and 7 are Sunday, and when neither day field starts with `*`, a day that matches either one fires. A time
that daylight saving repeats fires on its first pass only, so `*/15 * * * *` rests during the repeated hour. An interval
counts elapsed time, and does not.
"""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from apscheduler.triggers.cron import CronTrigger

from threadesk.adapters.jobs.periodic import DAY
from threadesk.bot.model.errors import Refusal

SHORTEST_MINUTES = 5
LONGEST_DAYS = 366
WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FIELDS = ((0, 59, ()), (0, 23, ()), (1, 31, ()), (1, 12, _MONTHS), (0, 7, WEEKDAYS))  # lowest, highest and names
_TERM = re.compile(r"(?:\*|([0-9]{1,2}|[a-z]{3})(?:-([0-9]{1,2}|[a-z]{3}))?)(?:/([1-9][0-9]?))?")
_LEAP_YEAR = 2000


class BadSchedule(Refusal):
    """A schedule cannot be read or kept. `entry` names a sentence in the catalogue's area `schedule`."""

    def __init__(self, entry: str, **values: object) -> None:
        super().__init__(f"schedule.{entry}", **values)


def check(rule: str) -> None:
    """Refuses a rule that fires too often, too rarely or never."""
    if rule.isdigit() and int(rule) > LONGEST_DAYS * DAY:
        raise BadSchedule("too_rare", days=LONGEST_DAYS)
    if not rule.isdigit() and not _triggers(rule):
        raise BadSchedule("never")
    if _shortest_gap_minutes(rule) < SHORTEST_MINUTES:
        raise BadSchedule("too_often", minutes=SHORTEST_MINUTES)


def next_firing(rule: str, zone: str, after: float, since: float = 0) -> float:
    """The first firing later than `after`. An interval counts from `since`."""
    if rule.isdigit():
        interval = int(rule)
        start = int(since)  # whole seconds keep the division exact
        firings_so_far = (int(after) - start) // interval
        return float(start + (firings_so_far + 1) * interval)
    triggers = _triggers(rule)
    place = ZoneInfo(zone)
    wall = datetime.fromtimestamp(int(after), place).replace(tzinfo=UTC, fold=0)
    while True:
        wall = min(trigger.get_next_fire_time(None, wall + timedelta(seconds=1)) for trigger in triggers)
        instant = _instant(wall, place)
        if instant > after:
            return instant


def either_day_suffices(rule: str) -> bool:
    """In cron a day need match only the date or the weekday, unless one of those fields starts with a star."""
    return not any(field.startswith("*") for field in rule.split()[2::2])


def _shortest_gap_minutes(rule: str) -> int:
    if rule.isdigit():
        return int(rule) // 60
    minutes, hours, *_ = fields_of(rule)
    times = [hour * 60 + minute for hour in hours for minute in minutes]
    first_of_next_day = times[0] + 24 * 60
    return min(later - earlier for earlier, later in pairwise([*times, first_of_next_day]))


def fields_of(rule: str) -> list[list[int]]:
    """The minutes, hours, days, months and weekdays of a cron rule."""
    return [_values(field, *bounds) for field, bounds in zip(rule.split(), _FIELDS, strict=True)]


def _values(field: str, low: int, high: int, names: tuple[str, ...]) -> list[int]:
    """The numbers that one field of a cron rule stands for."""
    values: set[int] = set()
    try:
        for term in field.split(","):
            values.update(_term_values(term, low, high, names))
    except ValueError:
        raise BadSchedule("bad_field", field=field, low=low, high=high) from None
    return sorted(values)


def _term_values(term: str, low: int, high: int, names: tuple[str, ...]) -> range:
    def number(word: str) -> int:
        return int(word) if word.isdigit() else low + names.index(word)

    found = _TERM.fullmatch(term)
    if found is None:
        raise ValueError(term)
    start, end, step = found.groups()
    first = number(start) if start else low
    last = high
    if end:
        last = number(end)
    elif start and not step:
        last = first
    if names is WEEKDAYS and first > last == 0:  # fri-sun
        last = 7
    if not low <= first <= last <= high:
        raise ValueError(term)
    return range(first, last + 1, int(step or 1))


def _triggers(rule: str) -> list[CronTrigger]:
    """The triggers of a cron rule. They count wall-clock time as if it were UTC; `_instant` adds daylight saving."""
    minutes, hours, days, months, weekdays = fields_of(rule)
    by_date: dict[str, list[int]] = {"day": days}
    by_weekday = {"day_of_week": sorted({(day - 1) % 7 for day in weekdays})}  # APScheduler's 0 is Monday
    alternatives = [by_date, by_weekday] if either_day_suffices(rule) else [by_date | by_weekday]
    date_exists = any(days[0] <= monthrange(_LEAP_YEAR, month)[1] for month in months)
    triggers = []
    for alternative in alternatives:
        if "day" in alternative and not date_exists:
            continue  # APScheduler would search to the year 9999
        fields = {"minute": minutes, "hour": hours, "month": months} | alternative
        lists = {name: ",".join(map(str, values)) for name, values in fields.items()}
        triggers.append(CronTrigger(timezone=UTC, **lists))
    return triggers


def _instant(wall: datetime, zone: ZoneInfo) -> float:
    """When the clocks show a time: at its first pass if they repeat it, and at the end of the gap if they skip it."""
    local = wall.replace(tzinfo=zone)
    while datetime.fromtimestamp(local.timestamp(), zone) != local:
        local += timedelta(minutes=1)
    return local.timestamp()
