"""Time zones as people name them: `Asia/Seoul`, `KST`, `Seoul time` or `한국시간`."""

import re
from functools import cache
from zoneinfo import available_timezones

from threadesk.bot.core.intake.recurrence import BadSchedule

_END = r"\)?[,:]?(?!\S)"
_FORMAL = re.compile(
    r"(?:in\s+)?\(?((?i:(?:Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc|US|Canada)"
    r"/[\w/+-]+|(?:UTC|GMT)(?:\s?[+-][0-9:]+)?|KST|[ECMP][SD]T|[JIB]ST|CES?T|AE[SD]T)|[ECMP]T)"
    rf"(?:\s+(?i:time)|\s?기준(?:으로)?)?{_END}"
)
_BY_PLACE = (
    re.compile(rf"(?:in\s+)?\(?((?:[a-z]+\s){{1,3}}?)(?:standard\s)?time(?:\s?zone)?{_END}", re.IGNORECASE),
    re.compile(rf"\(?([가-힣]{{2,8}}?)\s?(?:(?:시간|시각|표준시)(?:\s?기준)?|기준)(?:으로|로|에)?{_END}"),
)
_CONTINENTS = ("Africa", "America", "Asia", "Europe")
# Places that are not the last part of a zone's name on those continents.
_OTHER_PLACES = {
    "Asia/Seoul": ("korea", "korean", "south korea", "한국", "서울"),
    "Asia/Tokyo": ("japan", "일본", "도쿄"),
    "Asia/Shanghai": ("china", "beijing", "중국", "베이징"),
    "Asia/Kolkata": ("india", "인도"),
    "Asia/Singapore": ("싱가포르",),
    "Europe/London": ("uk", "영국", "런던"),
    "Europe/Paris": ("파리",),
    "Europe/Berlin": ("central european", "베를린"),
    "America/New_York": ("eastern", "us eastern", "뉴욕"),
    "America/Los_Angeles": ("pacific", "us pacific", "san francisco"),
    "Australia/Sydney": ("sydney", "시드니"),
    "Australia/Melbourne": ("melbourne",),
    "Pacific/Auckland": ("auckland",),
}


def zone_named(name: str) -> str | None:
    return _zones().get(name.lower())


def zone_of_place(place: str) -> str | None:
    return _places().get(place.strip().lower())


def leading_zone(text: str) -> tuple[str, str]:
    """The zone that the text begins with, if any, and what follows it."""
    found = _FORMAL.match(text)
    if found:
        zone = zone_named(found[1])
        if zone is None:
            raise BadSchedule("bad_zone", zone=found[1])
        return zone, text[found.end() :].lstrip()
    for pattern in _BY_PLACE:
        found = pattern.match(text)
        zone = zone_of_place(found[1]) if found else None
        if found and zone:
            return zone, text[found.end() :].lstrip()
    return "", text


@cache
def _zones() -> dict[str, str]:
    regions = {name.lower(): name for name in available_timezones() if "/" in name}
    return regions | {"utc": "UTC", "gmt": "UTC", "kst": "Asia/Seoul"}


@cache
def _places() -> dict[str, str]:
    places = {}
    for zone in sorted(_zones().values()):
        continent, _, city = zone.partition("/")
        if continent in _CONTINENTS and "/" not in city:
            places[city.replace("_", " ").lower()] = zone
    return places | {place: zone for zone, names in _OTHER_PLACES.items() for place in names}
