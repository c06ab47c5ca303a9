"""Makes characters that hide or reorder text visible, for content that a person signs."""

import re
import unicodedata

_UNUSUAL = re.compile(r"[^\t\n -~가-힣]")
_HIDING_CATEGORIES = frozenset({"Cc", "Cf", "Co", "Cs", "Cn", "Zl", "Zp", "Zs"})
# Letters and marks that draw nothing: fillers, the braille blank and variation selectors.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_EMOJI_SELECTOR = "\ufe0f"


def revealed(text: str) -> str:
    """The text with each such character spelled out, as in ⟨U+202E⟩."""
    return _UNUSUAL.sub(_spelled, text.replace("\r\n", "\n"))


def _spelled(found: re.Match[str]) -> str:
    character = found[0]
    before = found.string[found.start() - 1 : found.start()]
    if character == _EMOJI_SELECTOR and before and unicodedata.category(before) == "So":
        return character  # it only asks for the emoji form of the symbol before it
    hides = unicodedata.category(character) in _HIDING_CATEGORIES or _BLANK.match(character)
    return f"⟨U+{ord(character):04X}⟩" if hides else character
