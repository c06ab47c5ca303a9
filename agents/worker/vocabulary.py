"""Compares a request's words with a recipe's keywords, through English endings and Korean particles."""

import re
from functools import cache

# A keyword in capitals stands for the synonyms that many recipes share.
_SYNONYMS = {
    "CHECK": "validate validator validation check verify test if whether 검증 검사 확인 체크 판별 유효한지 올바른지",
    "CONVERT": "convert turn change transform format get show display 변환 바꾸 바꿔 표시 표현 포맷 보여 만드 만들",
    "MASK": "mask hide redact obscure censor anonymize 마스킹 가리 가려 숨기 숨겨 별표",
    "ADD": "add plus after later 더하 더해 더한 추가 뒤 후",
    "DICT": "dict dictionary json 딕셔너리 사전",
}
_NEUTRAL = re.compile(
    r"it|should|must|just|simple|small|quick|little|helper|util|utility|something|makes|making|creates|builds|gives"
    r"|takes?|returns?|given|is|are|be|tells?|of|looks?|let|do|one|its|their|needs|thx"
    r"|그냥|간단한|간단히|주어진|입력한|입력받은|받아서?|거|것|걸|거요|기능|싶\w+|있\w+|해[줘요]?|해주\w+|해야|하[는고면]|합니다|주는|돼요?"
)
# Any request may have these. "Valid" alone picks no recipe, since one can also ask to make something valid.
_LINKS = "from into as with by using or and on out up if whether how valid correct proper 유효 올바른 맞는"
_ENGLISH_ENDING = r"(?:e|s|es|ed|ing|ers?|ors?|ion|ation|ate[sd]?|ating|ator|ity|y|ies|ied|ication|e?ly|[gpty]ing)?"
_KOREAN_ENDING = re.compile(
    r"(?:에서|으로|처리|여부|[을를이가은는의에로와과만도용기성한인된할하해지게어아여서고야주줘요면씩짜세]|함수)*"
)
_DIRECTIONS = (
    re.compile(r"(?P<target>.+)\bfrom\b(?P<source>.+?)(?:\b(?:to|into|as)\b(?P<also_target>.+))?", re.DOTALL),
    re.compile(r"(?P<source>.*)\b(?:to|into|as)\b(?P<target>.+)", re.DOTALL),
    re.compile(r"(?P<source>.+[을를] |.+ )(?P<target>\S+로.*)", re.DOTALL),
)


def is_neutral(word: str) -> bool:
    """Whether the word says nothing of what is wanted, as in "it should" or "makes"."""
    return bool(_NEUTRAL.fullmatch(word))


def names(words: list[str], keywords: str) -> bool:
    """Whether one of the words is a form of one of the keywords."""
    pattern = _pattern(keywords)
    return any(pattern.search(word) for word in words)


def accounts_for(word: str, keywords: str) -> bool:
    """Whether the word is made of keywords alone. Korean joins several, and its particles, into one word."""
    rest = _pattern(f"{keywords} {_LINKS}").sub("", word)
    return bool(_KOREAN_ENDING.fullmatch(rest))


def is_reversed(prose: str, result: str) -> bool:
    """Whether the prose has a conversion's result going in, and not coming out."""
    for direction in _DIRECTIONS:
        sides = direction.fullmatch(prose.lower())
        if sides:
            target = f"{sides['target']} {sides.groupdict().get('also_target') or ''}"
            return names([sides["source"]], result) and not names([target], result)
    return False


@cache
def _pattern(keywords: str) -> re.Pattern[str]:
    words = " ".join(_SYNONYMS.get(keyword, keyword) for keyword in keywords.split()).split()
    forms = []
    for word in sorted(set(words), key=len, reverse=True):
        if word.isascii():
            stem = re.escape(word.rstrip("ey") if len(word) > 3 else word)
            forms.append(rf"(?<![a-z0-9]){stem}{_ENGLISH_ENDING}(?![a-z0-9])")
        else:
            forms.append(re.escape(word))
    return re.compile("|".join(forms))
