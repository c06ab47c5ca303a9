"""Notices when a schedule's request begins with more about its time, which the grammar did not take.

It goes by vocabulary and not by phrases, so that it also catches phrasings that nobody foresaw. A false alarm costs a
pair of quotes.
"""

import re

from threadesk.bot.core.intake.zones import zone_of_place

_WORDS_READ = 8
# No request begins with these.
_CONTINUATIONS = re.compile(
    r"and|or|but|also|plus|except|excluding|unless|only|not|until|till?|through|thru|between|during|starting|beginning"
    r"|ending|every|twice|sharp|[*?&~+]|[ap]\.?m|o['’]clock|그리고|및|또는|단|부터|까지|마다|정각에?|반에?"
)
# These decide nothing, and the word after them does.
_LINKS = re.compile(
    r"in|on|at|from|to|for|of|by|before|after|around|each|the|a|an|my|our|this|next|first|last|other|skip|skipping"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[–—-]|이번|다음|첫째|둘째|셋째|넷째|마지막"
)
# These speak of the time wherever they stand.
_TIMES = re.compile(
    r"[0-9]{1,2}(?:[:.][0-9]{2}|[ap]\.?m|st|nd|rd|th).*|[+-][0-9:]+|[0-9]{1,2}[–~-][0-9]{1,2}(?:[ap]m)?"
    r"|(?:sun|mon|tues|wednes|thurs|fri|satur|week|work|holi)days?|weekends?|(?:mon|tue|wed|thu|fri)(?:[,/–-].*)?"
    r"|noon|midnight|tonight|tomorrow|mornings|afternoons|evenings|nights|timezone|utc|gmt|kst"
    r"|[0-9]{1,2}(?:시(?!간).*|분(?:에|마다)?|[월일].*(?:부터|까지))|.*(?:요일|평일|주중|주말|휴일)(?:만|에|에만|에는|은|마다|제외.*)?"
    r"|(?:오전|오후|저녁|아침|새벽|밤)(?:[0-9].*|에|에만)?|(?:내일|오늘|.*[주달월])부터|격주.*"
)
# These do after a link, as in "for 3 days", and may otherwise begin a request, as in "3 tips".
_TIMES_AFTER_LINK = re.compile(
    r"[0-9]+|(?:minute|hour|day|week|month|year|morning|afternoon|evening|night|time)s?|today|business|working|office"
    r"|january|february|march|april|may|june|july|august|september|october|november|december|sat|sun"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|[주달](?:에|만|에만|부터|까지)"
)
_AFTER_NUMBER = re.compile(r"[ap]\.?m|o['’]clock|times")
_ZONE_WORDS = re.compile(r"time|timezone|standard|daylight|coast|(?:시간|시각|기준)(?:으로|에)?")
_KOREAN_ZONE = re.compile(r"[가-힣]+(?:시간|시각|기준)(?:으로)?")
_ZONE_ABBREVIATION = re.compile(r"[A-Z]{1,2}[SD]T|[WE]ES?T|SGT|HKT|MSK|PHT|ICT")
_NOT_ZONES = ("TEST", "LIST", "POST", "REST", "COST", "HOST", "LAST", "MUST", "JUST", "BEST", "AST")


def speaks_of_time(request: str) -> bool:
    first_line = request.partition("\n")[0]
    typed = [word.strip("(),.:;") for word in first_line.split(maxsplit=_WORDS_READ)[:_WORDS_READ]]
    if typed and _CONTINUATIONS.fullmatch(typed[0].lower()):
        return True
    for position, word in enumerate(typed):
        if not _LINKS.fullmatch(word.lower()):
            return _is_time(typed[position:], after_link=position > 0) or _is_zone(typed[position:])
    return False


def _is_time(words: list[str], *, after_link: bool) -> bool:
    first = words[0].lower()
    if _TIMES.fullmatch(first) or (after_link and _TIMES_AFTER_LINK.fullmatch(first)):
        return True
    return first.isdigit() and len(words) > 1 and bool(_AFTER_NUMBER.fullmatch(words[1].lower()))


def _is_zone(words: list[str]) -> bool:
    first = words[0]
    if _KOREAN_ZONE.fullmatch(first) or (_ZONE_ABBREVIATION.fullmatch(first) and first not in _NOT_ZONES):
        return True
    if first.isascii() and (zone_of_place(first) or zone_of_place(" ".join(words[:2]))):
        return True
    # A place's name may have two words, as in "San Diego time", but "check response time" names none.
    has_two_words = len(words) > 1 and (words[1].istitle() or first in ("미국", "호주"))
    following = words[1:3] if has_two_words else words[1:2]
    return any(_ZONE_WORDS.fullmatch(word.lower()) for word in following)
