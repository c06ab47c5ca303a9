"""The forms that a claim may take, as patterns over the symbols of `words` and `tokens`."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Form(Enum):
    """How a claim was put. The less it says of what is wanted, the less may stand around it."""

    ASSERTED = auto()  # assert f(1) == 2
    CORRECTED = auto()  # f(1) returns 3, should be 2
    WANTED = auto()  # f(1) should be 2
    REFUSED = auto()  # f(1) must not be 3
    CONTRASTED = auto()  # f(1) gives 3 instead of 2
    COMPARED = auto()  # f(1) == 2
    POINTED = auto()  # f(1) -> 2
    REPORTED = auto()  # f(1) returns 2


@dataclass(slots=True)
class Claim:
    """A call and the words that belong to it. Each number is the index of a token."""

    call: int
    start: int  # before `call` when the claim opens with words such as "I expect"
    end: int
    form: Form | None = None
    value: int | None = None  # the one that is claimed
    wrong: int | None = None  # the one that is marked as wrong


_LINK = r"[=>:#rR]*"
_JOIN = r"[-,.\n#b!]*"
_VALUE = r"(?P<value>[VEe])"
_WRONG = r"(?P<wrong>[VEe])"
_WANTED = rf"(?:{_LINK}w[w=>:rR]*\n?|{_LINK}(?=.[rR]*W)){_VALUE}(?:[rR]*W+)?"
_PRESENT = rf"[-,\n]?[=>:#rRgt!]*(?:w?n[rR]*)?{_WRONG}[rRGNQt]*(?:,?r!)?"
_MARKED_WRONG = rf"(?:[gtni][gt:rR]*|(?<=b)[!rR]+|(?=.[rR]*[GNQ])){_WRONG}(?:[rR]*[GNQ])?"
_FORMS = [
    (form, re.compile(pattern))
    for form, pattern in (
        (Form.CORRECTED, rf"{_PRESENT}{_JOIN}{_WANTED}"),
        (Form.CORRECTED, rf"[-,:]?\n?{_WANTED}{_JOIN}{_MARKED_WRONG}"),
        (Form.WANTED, rf"[-,:]?\n?{_WANTED}"),
        (Form.REFUSED, rf"(?:wn[rR]*|{_LINK}(?=VQ))(?P<value>V)Q?"),
        (Form.CONTRASTED, rf"[g!]*[rR]{_WRONG},?i[rR]?{_VALUE}"),
        (Form.COMPARED, rf"(?:=\n?|o(?=V)){_VALUE}"),
        (Form.POINTED, rf"(?:#?>\n?|#:?|[>:#]+[rR]:?){_VALUE}"),
        (Form.REPORTED, r"(?::|r+:?\n?)(?P<value>V)r*"),
        (Form.REPORTED, r"(?:r?R|r(?=.R))(?P<value>[Ee])R?"),
    )
]
_CALL = re.compile("[CSXAP]")
_ANY_VALUE = re.compile(_VALUE)
_OPENING = re.compile(r"(?:w+:?|g:?)$")
_LONGEST_CLAIM = 40  # symbols


def claims(symbols: str) -> list[Claim]:
    """A claim for every call, with no form if none fits."""
    found = []
    taken = 0
    for call in _CALL.finditer(symbols):
        index = call.start()
        if call[0] in "AP":
            claim = Claim(index, index, index + 1, Form.ASSERTED if call[0] == "A" else Form.COMPARED)
        else:
            claim = _claim(symbols, index, taken)
        found.append(claim)
        taken = claim.end
    return found


def _claim(symbols: str, call: int, taken: int) -> Claim:
    """Matches what follows a call. "I expect f(1) to be 2" is matched as "f(1) expected to be 2"."""
    opening = _OPENING.search(symbols, max(taken, call - 3), call)
    moved = opening[0] if opening else ""
    words = moved + symbols[call + 1 : call + _LONGEST_CLAIM]
    if not _ANY_VALUE.search(words):  # every form has one
        return Claim(call, call, call + 1)
    offset = call + 1 - len(moved)
    for form, pattern in _FORMS:
        match = pattern.match(words)
        if not match:
            continue
        value = match.start("value")
        if words[value] == "V" and words[value - 1] == "R":
            break  # only an exception is raised
        wrong = offset + match.start("wrong") if "wrong" in pattern.groupindex else None
        return Claim(call, call - len(moved), offset + match.end(), form, offset + value, wrong)
    return Claim(call, call, call + 1)
