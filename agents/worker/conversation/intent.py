"""Recognises messages that ask for no change: a wish to keep things, a complaint, a refusal to give an example."""

import re

_KEEP = re.compile(
    r"keep|leave|stay|stick|nevermind|mind|forget|unchanged|그대로\w*|유지\w*|원래대로|놔\w+|냅\w+|됐\w+"
)
_AROUND_KEEP = re.compile(
    r"ok|okay|no|nah|fine|then|just|actually|please|thanks|sorry|i|we|ll|will|let|lets|s|it|that|this|the|my|as|is"
    r"|was|with|alone|be|never|original|old|previous|current|existing|first|code|version|one|function|way|for|now"
    r"|그냥|그럼|일단|아니\w*|원래|원본\w*|기존\w*|이전|지금|코드\w*|거|것\w*|[두둘둬]\w*|[쓰쓸써]\w*|[할해하]\w*|[갈가]\w*|주세요|줘요?"
)
_SKIP = re.compile(r"\W*(?:skip(?: it| that)?|ignore(?: it| that)?|not an example|건너뛰\w*|무시\w*)\W*", re.IGNORECASE)
_WHY = re.compile(r"\b(?:why|how come|what(?:['’]s| is| went) wrong)\b|왜|어째서", re.IGNORECASE)
_STILL = re.compile(r"\b(?:still|keeps)\b|아직|여전히|계속", re.IGNORECASE)
_DEMAND = re.compile(
    r"\b(?:should|must|expect\w*|want\w*|instead|supposed|meant|correct|make|change)\b"
    r"|야 ?[해합한함돼됩된하]|맞|아니라",
    re.IGNORECASE,
)
_NOTATION = re.compile(r"==|->|=>|→|>>>|\braises?\b|\bassert\b")
_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_PORTING = re.compile(
    r"\b(?:python|convert|port|translate|rewrite|write)\b|파이썬|변환|옮겨|만들어|작성", re.IGNORECASE
)
_MOST_WORDS_OF_WHY = 8  # "why did it fail?"; a longer question is about something else
_LONGEST = 500  # characters; a longer message says more than any of these


def wants_to_keep(text: str) -> bool:
    """Whether the message says to leave the code alone, and nothing else."""
    if len(text) > _LONGEST:
        return False
    words = [word for word in re.findall(r"\w+", text.lower()) if not _AROUND_KEEP.fullmatch(word)]
    return bool(words) and all(map(_KEEP.fullmatch, words))


def wants_to_skip(text: str) -> bool:
    """Whether the answer to a question about an example declines to give one."""
    return len(text) <= _LONGEST and bool(_SKIP.fullmatch(text) or wants_to_keep(text))


def only_asks_why(text: str) -> bool:
    return len(text.split()) <= _MOST_WORDS_OF_WHY and bool(_WHY.search(text)) and complains(text)


def asks_for_python(text: str) -> bool:
    """Whether the words around some pasted code ask for Python to be written from it."""
    return bool(_PORTING.search(_BLOCK.sub(" ", text)))


def complains(text: str) -> bool:
    """Whether the message tells what the code does, and not what it should do."""
    return len(text) <= _LONGEST and bool(_WHY.search(text) or _STILL.search(text)) and not _DEMAND.search(text)


def prescribes(text: str) -> bool:
    """Whether the message plainly says what is wanted. "f(1) returns 3" may only report what happened."""
    return bool(_NOTATION.search(text) or _DEMAND.search(text)) and not complains(text)
