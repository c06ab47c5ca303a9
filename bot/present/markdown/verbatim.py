"""Tells Markdown's marks from the same characters in mathematics, paths and unfenced code.

Where both readings are possible the characters stay: a stray mark is seen for what it is, and a lost one is not.
"""

import re

_REACH = 260  # characters to look around, so that the time stays linear
_CJK = re.compile("[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_FORMULA = re.compile(
    r"""\\\([^`]{1,500}?\\\) | \\\[[^`]{1,1000}?\\\] | \$\$[^`]{1,1000}?\$\$
    | \$[^\s\d$`*](?:[^$`\n]{0,200}[^\s$`*])?\$(?!\w)  # not two prices, and not two shell variables
    | \$\d[^\s$`]{0,200}\$(?!\w)""",
    re.VERBOSE,
)
_FORMULA_ENDS = {"\\(": "\\)", "\\[": "\\]"}
_LONGEST_FORMULA = 1004  # characters, with its delimiters
_DUNDER = re.compile(r"__[a-z][a-z0-9_]{0,40}__")
_GROUP = re.compile(r"<!subteam\^\w{1,20}\|@[\w.-]{1,80}>")  # which would pass for a mail address
_PATH_ROOT = re.compile(r"(?:\b[A-Za-z]:|%\w+%|(?<!\S)(?:\.{1,2}|~))\\|\\\\\w")
_PATH_ROOT_ENDS = (":\\", "%\\", ".\\", "~\\", "\\\\")
_BACKSLASH_THAT_ESCAPES_NOTHING = re.compile(r"\\[^\W_]")
_ESCAPABLE = frozenset("*_~`[]<>#|&!$-+.)\n")
_WORD = re.compile(r"\S*")
_OPERAND_END = frozenset(")]}′^=/\\.")
_NAME_GOES_ON = re.compile(r"[./\\][\w*]|[({^]")


def is_cjk(character: str) -> bool:
    return _CJK.match(character) is not None


def span(source: str, start: int, end: int) -> str:
    """The formula, the name like `__init__` or the group's mention that begins here, if any."""
    closing = _FORMULA_ENDS.get(source[start : start + 2])
    if closing and source.find(closing, start, start + _LONGEST_FORMULA) < 0:  # far cheaper than the pattern's search
        return ""
    found = _FORMULA.match(source, start, end) or _DUNDER.match(source, start, end) or _GROUP.match(source, start, end)
    return found[0] if found else ""


def is_escape(source: str, at: int) -> bool:
    """Whether the backslash here only disarms the mark after it."""
    mark = source[at + 1 : at + 2]
    if mark not in _ESCAPABLE:
        return False
    line = source[max(at - _REACH, 0) : at].rpartition("\n")[2]
    if _has_path_root(f"{line}\\"):  # a path may hold spaces, so it may reach this far
        return False
    word = line.rpartition(" ")[2] + _word_at(source, at)
    if _BACKSLASH_THAT_ESCAPES_NOTHING.search(word) or _DUNDER.match(source, at + 1):
        return False
    if mark in ".)":  # these are marks only after a list's number
        return line.strip().isdigit()
    return mark not in "-+" or not line.strip()


def may_open(source: str, start: int, end: int) -> bool:
    """Whether this run of `*` or `_` stands at the start of a word, as emphasis does and an operator does not."""
    before = source[start - 1 : start]
    after = source[end : end + 2]
    is_single = end - start == 1
    if before == "/" and source[start - 2 : start - 1] == source[start]:  # **yes**/**no**
        return after[:1].isalnum()
    if before == "'":  # a prime, or an opening quote
        return source[max(start - 2, 0) : start - 1] in ("", " ", "\n", "(")
    if before in _OPERAND_END and not (before in ".)" and is_cjk(after)):
        return False
    if before.isalnum():
        return not is_single and (is_cjk(before) or is_cjk(after))
    return not (after.startswith(("/*", "\\")) or (is_single and after.startswith((".", "/"))))


def may_close(source: str, start: int, end: int) -> bool:
    """Whether this run of `*` or `_` stands at the end of a word."""
    before = source[start - 1 : start]
    after = source[end : end + 1]
    if after.isalnum():
        return is_cjk(after) or (is_cjk(before) and end - start > 1)
    if source[start:end] == "**":
        is_glob = before == "/" and after == "/"
        is_power = after in ("(", "-") and source[end + 1 : end + 2].isdigit()
        return not (is_glob or is_power)
    if _NAME_GOES_ON.match(source, end):  # as in `_a_.py` and `a*(b)`
        return False
    if before == ".":
        return _ends_sentence(source, start)
    return before not in "/\\^"


def _has_path_root(line: str) -> bool:
    """The pattern is tried at every character, so it is kept for the few lines that could match."""
    return any(ending in line for ending in _PATH_ROOT_ENDS) and _PATH_ROOT.search(line) is not None


def _ends_sentence(source: str, mark: int) -> bool:
    """Tells `*Done.*` from the pattern `.*`."""
    return source[max(mark - 2, 0) : mark - 1].isalnum()


def _word_at(source: str, at: int) -> str:
    found = _WORD.match(source, at, at + _REACH)
    return found[0] if found else ""
