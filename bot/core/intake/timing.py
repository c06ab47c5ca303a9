"""Reads a schedule's timing from what a person typed, in English, in Korean or as cron."""

import re
from dataclasses import dataclass, replace

from threadesk.bot.core.intake import recurrence
from threadesk.bot.core.intake.left_over import speaks_of_time
from threadesk.bot.core.intake.recurrence import WEEKDAYS, BadSchedule
from threadesk.bot.core.intake.zones import leading_zone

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
    r"(?:\ ?(?P<meridiem>[ap])\.?m\.?)?"
    r"(?:\ (?:in\ the|at)\ (?P<period>morning|afternoon|evening|night))?)(?:마다|에)?"
)
_HOUR = r"(?:오전\ ?|오후\ ?)?[0-9]{1,2}(?::00|시)?(?:\ ?[ap]\.?m\.?)?"
_WINDOW = (
    rf",?\ (?:(?:from|between)\ )?(?P<first>{_HOUR})\ ?(?:to|until|till|and|[–~-]|부터)\ ?(?P<last>{_HOUR})(?:까지)?"
    rf"(?:,?\ {_DAYS})?"
)
_PARTS_OF_DAY = {
    "am": ("a", "morning", "오전", "아침", "새벽"),
    "pm": ("p", "afternoon", "evening", "오후", "저녁"),
    "daytime": ("낮",),
    "night": ("night", "밤"),
}
_RECURS = re.compile(r"(?:every|each)\b|매[일주월달시]|평일", re.IGNORECASE)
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


@dataclass(frozen=True, slots=True)
class Timing:
    words: str  # as typed
    rule: str
    zone: str  # empty when none was typed


def parse(text: str) -> tuple[Timing, str]:
    """Splits `<when> [time zone] <request>` into the timing and the request."""
    quoted = _QUOTED.match(text)
    if quoted:
        timing = parse_alone(quoted[1])
        request = text[quoted.end() :].lstrip()
        if not timing.zone:
            zone, request = leading_zone(request)
            timing = replace(timing, zone=zone)
    else:
        timing, request = _leading_timing(text)
        numbers_run_on = not timing.zone and timing.words[-1].isdigit() and request[:1].isdigit()  # "at 9, 12 and 5"
        if numbers_run_on or speaks_of_time(request):
            raise BadSchedule("left_over", words=timing.words, rest=request[:30])
    if not request:
        raise BadSchedule("no_request")
    return timing, request


def parse_alone(text: str) -> Timing:
    """Reads a text that holds a timing and nothing else."""
    timing, rest = _leading_timing(text.strip())
    if rest:
        raise BadSchedule("not_understood", words=timing.words, rest=rest[:30])
    return timing


def begins_with_timing(text: str) -> bool:
    """Whether the text sets out to say when something recurs, be it readable or not."""
    quoted = _QUOTED.match(text)
    when = quoted[1].strip() if quoted else text
    try:
        _leading_rule(when)
    except BadSchedule:
        return bool(_RECURS.match(when))
    return True


def _leading_timing(text: str) -> tuple[Timing, str]:
    rule, end = _leading_rule(text)
    recurrence.check(rule)
    words = " ".join(text[:end].split()).rstrip(",:")
    zone, rest = leading_zone(text[end:].lstrip())
    return Timing(words, rule, zone), rest


def _leading_rule(text: str) -> tuple[str, int]:
    """The rule that the text begins with, and where it ends."""
    found = _CRON.match(text)
    if found:
        return " ".join(found[0].lower().split()), found.end()
    for pattern in _INTERVALS:
        found = _begins_with(pattern + _WINDOW, text)
        if found:
            return f"{_window_fields(found)} {_day_fields(found)}", found.end()
        found = _begins_with(pattern, text)
        if found:
            return str(_interval_seconds(found)), found.end()
    found = _begins_with(rf"{_DAYS},?\ ?{_TIME}", text) or _begins_with(rf"{_TIME}\ {_DAYS}", text)
    if found:
        return f"{_time_fields(found)} {_day_fields(found)}", found.end()
    raise BadSchedule("no_time" if _begins_with(_DAYS, text) else "bad_when")


def _begins_with(pattern: str, text: str) -> re.Match[str] | None:
    return re.match(pattern.replace(r"\ ", r"(?:\s{1,9})") + r"[,:]?(?!\S)", text, re.IGNORECASE)


def _interval_seconds(found: re.Match[str]) -> int:
    unit = next(seconds for initials, seconds in _UNITS.items() if found["unit"][0].lower() in initials)
    return int(found["count"] or 1) * unit


def _window_fields(found: re.Match[str]) -> str:
    """Cron's minute and hour, for an interval that holds between two hours of one day."""
    first, first_is_certain = _window_hour(found["first"])
    last, last_is_certain = _window_hour(found["last"])
    if not last_is_certain and last <= first:  # from 9 to 5
        last += 12
    elif not first_is_certain and "p" in found["last"].lower() and first + 12 < last:  # from 1 to 5pm
        first += 12
    seconds = _interval_seconds(found)
    hours, beyond_hours = divmod(seconds, 3600)
    if 0 < seconds <= (last - first) * 3600:
        if not beyond_hours:
            return f"0 {first}-{last}/{hours}" if hours > 1 else f"0 {first}-{last}"
        if seconds % 60 == 0 and 3600 % seconds == 0:
            return f"*/{seconds // 60} {first}-{last - 1}"
    raise BadSchedule("bad_window", words=found[0])


def _window_hour(words: str) -> tuple[int, bool]:
    """One end of a window, and whether it says which half of the day it is in."""
    found = _begins_with(_TIME, words)
    if found is None:
        raise BadSchedule("bad_time", time=words)
    is_certain = bool(_part_of_day(found)) or found["hour"].startswith("0") or int(found["hour"]) >= 12
    return _hour(found), is_certain


def _time_fields(found: re.Match[str]) -> str:
    """Cron's minute and hour."""
    if found["noon"]:
        return "0 12"
    if found["midnight"]:
        return "0 0"
    if not (_part_of_day(found) or found["clock"] or found["at"]):  # "daily 5 tips"
        raise BadSchedule("no_time")
    minute = 30 if found["half"] else int(found["minute"] or found["bun"] or 0)
    if minute > 59:
        raise BadSchedule("bad_time", time=found[0])
    return f"{minute} {_hour(found)}"


def _part_of_day(found: re.Match[str]) -> list[str]:
    """All that is said of it, as keys of `_PARTS_OF_DAY`."""
    said = [found[group].lower() for group in ("meridiem", "part", "period") if found[group]]
    return [part for part, words in _PARTS_OF_DAY.items() if any(word in words for word in said)]


def _hour(found: re.Match[str]) -> int:
    """The hour from 0 to 23. Words that contradict each other are refused."""
    typed = int(found["hour"])
    readings = {_hour_in(part, typed) for part in _part_of_day(found)} or {typed}
    is_twelve_in_evening = typed == 12 and (found["period"] or found["part"] or "").lower() in ("evening", "저녁")
    hour = readings.pop()
    if readings or hour is None or hour > 23 or is_twelve_in_evening:
        raise BadSchedule("bad_time", time=found[0])
    return hour


def _hour_in(part: str, hour: int) -> int | None:
    is_small_hours = part == "night" and (hour < 6 or hour == 12)
    if part == "am" or is_small_hours:
        return hour % 12 if hour <= 12 else None
    return hour + 12 if hour < (7 if part == "daytime" else 12) else hour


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
