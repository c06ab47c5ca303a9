"""Says a schedule's rule in words. They come from the rule and not from what was typed, so a misreading shows."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

from threadesk.bot.core.intake.recurrence import either_day_suffices, fields_of
from threadesk.config.catalogue import Language, say

_MOST_TIMES_LISTED = 12
_INTERVALS = (
    (86400, "schedule.reads_days_apart"),
    (3600, "schedule.reads_hours_apart"),
    (60, "schedule.reads_minutes_apart"),
)


def in_words(rule: str, language: Language) -> str:
    if rule.isdigit():
        return _interval(int(rule), language)
    minutes, hours, *_ = fields_of(rule)
    days = _days(rule, language)
    times = [hour * 60 + minute for hour in hours for minute in minutes]
    if len(times) <= _MOST_TIMES_LISTED:
        return say("schedule.reads_at", language, days=days, times=", ".join(map(_clock, times)))
    gaps = {later - earlier for earlier, later in pairwise(times)}
    if len(gaps) == 1:
        ends = {"first": _clock(times[0]), "last": _clock(times[-1])}
        return say("schedule.reads_evenly", language, days=days, count=gaps.pop(), **ends)
    return say("schedule.reads_unevenly", language, days=days, minutes=_listed(minutes), hours=_listed(hours))


def moment_in_words(moment: float, zone: str, language: Language) -> str:
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    weekday = say("schedule.weekday_names", language).split()[local.isoweekday() % 7]
    return f"{local:%Y-%m-%d} ({weekday}) {local:%H:%M}"


def _interval(seconds: int, language: Language) -> str:
    if seconds == 3600:
        return say("schedule.reads_hourly", language)
    for unit, key in _INTERVALS:
        if seconds > unit and seconds % unit == 0:
            return say(key, language, count=seconds // unit)
    return say("schedule.reads_seconds_apart", language, count=seconds)


def _days(rule: str, language: Language) -> str:
    _, _, dates, months, weekday_numbers = fields_of(rule)
    weekdays = {number % 7 for number in weekday_numbers}
    weekday_names = say("schedule.weekday_names", language).split()
    named = ", ".join(weekday_names[day] for day in (1, 2, 3, 4, 5, 6, 0) if day in weekdays)
    key = _days_key(any_date=len(dates) == 31, any_weekday=len(weekdays) == 7, either=either_day_suffices(rule))
    days = say(key, language, dates=_listed(dates), weekdays=named)
    if len(months) == 12:
        return days
    month_names = say("schedule.month_names", language).split()
    return say("schedule.reads_months", language, days=days, months=", ".join(month_names[each - 1] for each in months))


def _days_key(*, any_date: bool, any_weekday: bool, either: bool) -> str:
    if either:
        return "schedule.reads_daily" if any_date or any_weekday else "schedule.reads_either"
    if any_date:
        return "schedule.reads_daily" if any_weekday else "schedule.reads_weekdays"
    return "schedule.reads_dates" if any_weekday else "schedule.reads_both"


def _clock(minute_of_day: int) -> str:
    return f"{minute_of_day // 60:02}:{minute_of_day % 60:02}"


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))
