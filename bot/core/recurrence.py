"""When a schedule fires, read from what was typed. A rule is five-field cron, or the seconds between firings."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

from apscheduler.triggers.cron import CronTrigger

from threadesk.bot.core.refusal import Refusal

SHORTEST_MINUTES, LONGEST_DAYS = 5, 366
WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FIELDS = ((0, 59, ()), (0, 23, ()), (1, 31, ()), (1, 12, _MONTHS), (0, 7, WEEKDAYS))
_TERM = re.compile(r"(?:\*|([0-9]{1,2}|[a-z]{3})(?:-([0-9]{1,2}|[a-z]{3}))?)(?:/([1-9][0-9]?))?")

_KOREAN_DAYS = "일월화수목금토"
_DAY = r"(?:sun|mon|tue(?:s)?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:days?)?\b|[일월화수목금토](?:요일)?"
_DAYS = (
    r"(?:(?:every|each|on|weekly\ on|every\ week\ on|weekly)\ |매주\ ?)?"
    r"(?:(?P<weekday>week\ ?days?|평일(?:\ 매일)?|주중)|(?P<weekend>weekends?|주말)|daily|everyday|day|매일|날마다"
    r"|(?:month(?:ly)?\ (?:on\ )?(?:the\ )?|매[월달]\ ?)(?P<date>[0-9]{1,2})(?:st|nd|rd|th|일)"
    rf"|(?P<named>(?:{_DAY})(?:\ ?(?:,\ and|and|to|[,/&~·과와-])?\ ?(?:{_DAY})){{0,6}}))(?:마다|에)?"
)
_TIME = (
    r"(?P<at>at\ )?(?:(?P<noon>noon|정오)|(?P<midnight>midnight|자정)"
    r"|(?:(?P<part>오전|오후|아침|낮|저녁|밤|새벽)\ ?)?(?P<hour>[0-9]{1,2})"
    r"(?P<clock>[:.](?P<minute>[0-9]{2})|시(?:\ ?(?P<bun>[0-9]{1,2})분|\ ?(?P<half>반))?|\ o['’]clock)?"
    r"(?:\ ?(?P<meridiem>[ap])\.?m\.?)?)(?:마다|에)?"
)
_EVERY = r"(?:every|each)\ (?:(?P<count>[0-9]{1,6})\ ?)?(?P<unit>s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)"
_INTERVALS = (
    _EVERY,
    r"every\ (?P<count>[0-9]{1,6})\ ?(?P<unit>d|days?|w|weeks?)",
    r"(?P<count>)(?P<unit>hourly)",
    r"(?:매\ ?)?(?P<count>[0-9]{1,6})\ ?(?P<unit>초|분|시간|일|주)\ ?(?:마다|간격으로)",
    r"매\ ?(?P<count>[0-9]{1,6})?(?P<unit>분|시간)(?:마다)?",
)
_UNITS = {"s초": 1, "m분": 60, "h시": 3600, "d일": 86400, "w주": 7 * 86400}
_QUOTED = re.compile(r"""["'`“”‘’]([^"'`“”‘’]{1,200})["'`“”‘’]""")
_CRON = re.compile(r"[0-9*][0-9*,/-]*(?:\s+[0-9*][0-9*,/-]*)(?:\s+[!-~]+){3}(?!\S)")
_ZONE = re.compile(
    r"(?:in\s+)?\(?((?i:(?:Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc|US|Canada)"
    r"/[\w/+-]+|(?:UTC|GMT)(?:[+-][0-9:]+)?|KST)|[ECMP][SD]?T|[JIB]ST|CES?T|AE[SD]T)\)?[,:]?(?!\S)"
)
# More about the time, which would otherwise pass for the start of the request.
_LEFT_OVER = re.compile(
    r"[*?](?!\S)|(?:(?:and|at|from|to|until|between|[&~-])\s*)?[0-9]{1,2}(?::[0-9]{2}|\s?[ap]m\b|시(?!간))"
    rf"|(?:on|except|and)\s+(?:weekdays?|weekends?|{_DAY})|(?:오전|오후)\s*[0-9]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Timing:
    words: str  # as typed
    rule: str
    zone: str  # empty when none was typed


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


def _check(rule: str) -> None:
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


def _begins(pattern: str, text: str) -> re.Match[str] | None:
    return re.match(pattern.replace(r"\ ", r"(?:\s{1,9})") + r"[,:]?(?!\S)", text, re.IGNORECASE)


def _clock(found: re.Match[str]) -> str:
    if found["noon"] or found["midnight"]:
        return "0 12" if found["noon"] else "0 0"
    hour, minute = int(found["hour"]), 30 if found["half"] else int(found["minute"] or found["bun"] or 0)
    part = (found["meridiem"] or found["part"] or "").lower()
    if not (part or found["clock"] or found["at"]):  # "daily 5 tips"
        raise BadSchedule("no_time")
    morning = part in ("a", "오전", "아침", "새벽") or (part == "밤" and (hour < 6 or hour == 12))
    if hour > (12 if morning else 23) or minute > 59:
        raise BadSchedule("bad_time", time=found[0])
    if morning:
        hour %= 12
    elif part and hour < (7 if part == "낮" else 12):
        hour += 12
    return f"{minute} {hour}"


def _calendar(found: re.Match[str]) -> str:
    weekdays = "1-5" if found["weekday"] else "0,6" if found["weekend"] else ""
    joint = ""
    for word in re.findall(rf"{_DAY}|to|[~-]", (found["named"] or "").lower()):
        if word in ("to", "~", "-"):
            joint = "-"
        else:
            weekdays += joint + (word[:3] if word.isascii() else WEEKDAYS[_KOREAN_DAYS.index(word[0])])
            joint = ","
    return f"{found['date'] or '*'} * {weekdays or '*'}"


def _rule(text: str) -> tuple[str, int]:
    """The rule that the text begins with, and where it ends."""
    if found := _CRON.match(text):
        return " ".join(found[0].lower().split()), found.end()
    for pattern in _INTERVALS:
        if found := _begins(pattern, text):
            unit = next(seconds for initials, seconds in _UNITS.items() if found["unit"][0].lower() in initials)
            return str(int(found["count"] or 1) * unit), found.end()
    if found := _begins(rf"{_DAYS},?\ ?{_TIME}", text) or _begins(rf"{_TIME}\ {_DAYS}", text):
        return f"{_clock(found)} {_calendar(found)}", found.end()
    raise BadSchedule("no_time" if _begins(_DAYS, text) else "bad_when")


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() if "/" in name} | {
        "utc": "UTC",
        "gmt": "UTC",
        "kst": "Asia/Seoul",
    }


def zone_named(name: str) -> str | None:
    return _zones().get(name.lower())


def parse(text: str) -> tuple[Timing, str]:
    """Splits `<when> [time zone] <request>`."""
    quoted = _QUOTED.match(text)
    when = quoted[1].strip() if quoted else text
    rule, end = _rule(when)
    _check(rule)
    words = " ".join(when[:end].split()).rstrip(",:")
    rest, zone = (when[end:] + text[quoted.end() :] if quoted else text[end:]).lstrip(), ""
    if found := _ZONE.match(rest):
        zone, rest = zone_named(found[1]) or "", rest[found.end() :].lstrip()
        if not zone:
            raise BadSchedule("bad_zone", zone=found[1])
    inside = quoted and when[end:].strip()
    if (inside and not _ZONE.fullmatch(inside)) or (not quoted and _LEFT_OVER.match(rest)):
        raise BadSchedule("left_over", words=words, rest=inside or rest[:30])
    if not rest:
        raise BadSchedule("no_request")
    return Timing(words, rule, zone), rest
