"""Reads a schedule's timing from what a person typed, in English, in Korean or as cron."""

import re
from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from threadesk.bot.core.intake import recurrence
from threadesk.bot.core.intake.recurrence import WEEKDAYS, BadSchedule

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


def parse(text: str) -> tuple[Timing, str]:
    """Splits `<when> [time zone] <request>` into the timing and the request."""
    quoted = _QUOTED.match(text)
    when = quoted[1].strip() if quoted else text
    rule, end = _leading_rule(when)
    recurrence.check(rule)
    words = " ".join(when[:end].split()).rstrip(",:")
    after_quotes = text[quoted.end() :] if quoted else ""
    zone, request = _leading_zone((when[end:] + after_quotes).lstrip())
    rest_of_quotes = when[end:].strip() if quoted else ""
    if rest_of_quotes and not _ZONE.fullmatch(rest_of_quotes):
        raise BadSchedule("left_over", words=words, rest=rest_of_quotes)
    if not quoted and _LEFT_OVER.match(request):
        raise BadSchedule("left_over", words=words, rest=request[:30])
    if not request:
        raise BadSchedule("no_request")
    return Timing(words, rule, zone), request


def zone_named(name: str) -> str | None:
    return _zones().get(name.lower())


@cache
def _zones() -> dict[str, str]:
    regions = {name.lower(): name for name in available_timezones() if "/" in name}
    return regions | {"utc": "UTC", "gmt": "UTC", "kst": "Asia/Seoul"}


def _leading_zone(text: str) -> tuple[str, str]:
    """The zone that the text begins with, if any, and what follows it."""
    found = _ZONE.match(text)
    if found is None:
        return "", text
    zone = zone_named(found[1])
    if zone is None:
        raise BadSchedule("bad_zone", zone=found[1])
    return zone, text[found.end() :].lstrip()


def _leading_rule(text: str) -> tuple[str, int]:
    """The rule that the text begins with, and where it ends."""
    found = _CRON.match(text)
    if found:
        return " ".join(found[0].lower().split()), found.end()
    for pattern in _INTERVALS:
        found = _begins_with(pattern, text)
        if found:
            unit = next(seconds for initials, seconds in _UNITS.items() if found["unit"][0].lower() in initials)
            return str(int(found["count"] or 1) * unit), found.end()
    found = _begins_with(rf"{_DAYS},?\ ?{_TIME}", text) or _begins_with(rf"{_TIME}\ {_DAYS}", text)
    if found:
        return f"{_time_fields(found)} {_day_fields(found)}", found.end()
    raise BadSchedule("no_time" if _begins_with(_DAYS, text) else "bad_when")


def _begins_with(pattern: str, text: str) -> re.Match[str] | None:
    return re.match(pattern.replace(r"\ ", r"(?:\s{1,9})") + r"[,:]?(?!\S)", text, re.IGNORECASE)


def _time_fields(found: re.Match[str]) -> str:
    """Cron's minute and hour."""
    if found["noon"]:
        return "0 12"
    if found["midnight"]:
        return "0 0"
    hour = int(found["hour"])
    minute = 30 if found["half"] else int(found["minute"] or found["bun"] or 0)
    part_of_day = (found["meridiem"] or found["part"] or "").lower()
    if not (part_of_day or found["clock"] or found["at"]):  # "daily 5 tips"
        raise BadSchedule("no_time")
    is_small_hours = part_of_day == "밤" and (hour < 6 or hour == 12)
    is_morning = part_of_day in ("a", "오전", "아침", "새벽") or is_small_hours
    if hour > (12 if is_morning else 23) or minute > 59:
        raise BadSchedule("bad_time", time=found[0])
    if is_morning:
        hour %= 12
    elif part_of_day and hour < (7 if part_of_day == "낮" else 12):
        hour += 12
    return f"{minute} {hour}"


def _day_fields(found: re.Match[str]) -> str:
    """Cron's day, month and weekday."""
    if found["weekday"]:
        weekdays = "1-5"
    elif found["weekend"]:
        weekdays = "0,6"
    else:
        weekdays = _named_weekdays(found["named"] or "")
    return f"{found['date'] or '*'} * {weekdays or '*'}"


def _named_weekdays(words: str) -> str:
    field = ""
    joint = ""
    for word in re.findall(rf"{_DAY}|to|[~-]", words.lower()):
        if word in ("to", "~", "-"):
            joint = "-"
        else:
            field += joint + (word[:3] if word.isascii() else WEEKDAYS[_KOREAN_DAYS.index(word[0])])
            joint = ","
    return field
