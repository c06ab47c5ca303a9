"""Tells the words that say what a person wants from those that any request may hold."""

import re

_FILLER = re.compile(
    r"hi|hello|hey|please|pls|thanks|can|could|would|will|you|i|we|me|us|d|s|need|want|like|help|write|make|create"
    r"|build|implement|give|a|an|the|some|that|which|to|for|in|python|function|code|e|g|examples?"
    r"|안녕\w*|좀|하나|파이썬\w*|(?:함수|코드)[을를가]?|예시?|예제|주세요|주실래요|줘요?|줄래요?|(?:도와|만들어|작성해|구현해|짜|부탁|필요)"
    r"(?:줘요?|줄래요?|주세요|주실래요|봐|해요?|합니다|드립니다|드려요)?"
)


def topic_words(prose: str) -> list[str]:
    """The words that say what is wanted, without greetings and "write me a function"."""
    return [word for word in re.findall(r"\w+", prose.lower()) if not _FILLER.fullmatch(word)]
