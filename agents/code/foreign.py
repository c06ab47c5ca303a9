"""Recognises pasted code that is not Python, by its fence's tag or by marks that Python never has."""

import re

from threadesk.agents.code.examples import parse
from threadesk.agents.code.pasted import tidy

DIFF = "diff"
_TAGS = {
    DIFF: "diff patch udiff",
    "JavaScript": "javascript js jsx mjs cjs node",
    "TypeScript": "typescript ts tsx",
    "SQL": "sql psql mysql postgresql sqlite plsql",
    "Java": "java",
    "Go": "go golang",
    "Shell": "sh bash zsh shell",
    "PowerShell": "powershell ps1",
    "C": "c h",
    "C++": "c++ cpp cc cxx hpp",
    "C#": "c# cs csharp",
    "Rust": "rust rs",
    "Ruby": "ruby rb",
    "PHP": "php",
    "Kotlin": "kotlin kt",
    "Swift": "swift",
    "Scala": "scala",
    "Perl": "perl pl",
    "Lua": "lua",
    "Dart": "dart",
    "Haskell": "haskell hs",
    "R": "r",
}
_LANGUAGES = {tag: language for language, tags in _TAGS.items() for tag in tags.split()}

_LINE = r"^[ \t]{0,40}"
_PARAMETERS = r"\([^()\n]{0,200}\)"
_TYPED = r"\w\??: ?(?:string|number|boolean|any|unknown)\b"
# In order: a mark of one language may also be a mark of a later one.
_MARKS = {
    "PHP": r"<\?php|\bfunction \w{1,80} ?\(\$\w",
    "TypeScript": rf"(?:\bfunction \w{{1,80}}|\b(?:const|let) \w{{1,80}} = (?:async )?) ?\([^()\n]{{0,200}}{_TYPED}"
    rf"|{_LINE}(?:export )?interface \w+ \{{",
    "JavaScript": rf"\bfunction\*? ?\w{{0,80}} ?{_PARAMETERS}\s{{0,9}}\{{"
    rf"|\b(?:const|let|var) \w{{1,80}} = (?:async )?(?:{_PARAMETERS}|\w{{1,80}}) ?=>"
    rf"|{_LINE}(?:(?:const|var) \w+ = .*;$|module\.exports\b|console\.log\(|constructor{_PARAMETERS} ?\{{)",
    "Go": rf"\bfunc (?:{_PARAMETERS} )?\w{{1,80}}\([^()\n:]{{0,200}}\)[^\n{{]{{0,80}}\{{|^package main$",
    "Swift": rf"\bfunc \w{{1,80}}{_PARAMETERS}[^\n{{]{{0,80}}\{{",
    "Rust": rf"\bfn \w{{1,80}}(?:<[^\n>]{{0,80}}>)?{_PARAMETERS}[^\n{{]{{0,80}}\{{",
    "Kotlin": rf"\bfun \w{{1,80}}{_PARAMETERS}(?:: ?\w{{1,80}})? ?[{{=]",
    "C#": r"^using System\b|\bConsole\.Write(?:Line)?\(",
    "Java": rf"\b(?:public|private|protected) (?:(?:final )?class \w{{1,80}}[^\n{{]{{0,80}}"
    rf"|(?:static )?[\w<>\[\]]{{1,80}} \w{{1,80}}{_PARAMETERS})\s{{0,9}}\{{|\bSystem\.out\.print",
    "C++": r"^#include <\w+>|\bstd::\w",
    "C": rf"^#include [<\"]|{_LINE}(?:static |unsigned )?(?:int|void|char|double|float|long|bool) \*?\w+"
    rf"{_PARAMETERS}\s{{0,9}}\{{",
    "Shell": rf"^#! ?/(?:usr/)?bin/(?:env )?(?:ba|z)?sh\b|; (?:then|do)$|{_LINE}(?:fi|esac)$",
}
_MARK_PATTERNS = {language: re.compile(mark, re.MULTILINE) for language, mark in _MARKS.items()}
_MAY_HAVE_MARK = re.compile(r"[{;#$]|=>|::|\bfun |<\?|^(?:package|using) |\.(?:log|out|exports|Write)", re.MULTILINE)
_QUERY = re.compile(
    r"\b(?:select\s[^;]{1,300}?\sfrom\s[\w(\"]|insert into \w|update \w{1,80} set \w|delete from \w"
    r"|(?:create|alter|drop) (?:table|index|view) \w)",
    re.IGNORECASE,
)
_HUNK = re.compile(r"^(?:diff --git |@@ -\d+(?:,\d+)? \+\d|--- \S.*\n\+\+\+ \S)", re.MULTILINE)
_CHANGED_LINES = re.compile(r"^-.*\n\+|^[-+] {0,40}(?:def \w+\(.*:$| {3}return\b)", re.MULTILINE)
_PYTHON = re.compile(r"^[ \t]*(?:async )?(?:def \w+|class \w+(?:\(.*\))?:)", re.MULTILINE)
_RUBY = re.compile(r"^[ \t]*def \w+[?!]?(?:\(.*\))?\n(?:[ \t]+.*\n|\n){1,200}?end$", re.MULTILINE)
_SESSION = re.compile(r"^(?:>>> |Traceback |E {3})", re.MULTILINE)


def is_tag(word: str) -> bool:
    """Whether a word on a fence, or a file's suffix, names another language."""
    return word.lower() in _LANGUAGES


def language_of_block(block: str, tag: str) -> str:
    """The language of a fenced block. Empty for Python, sound or broken, and for anything that is not code."""
    tagged = _LANGUAGES.get(tag.lower(), "")
    has_python = _PYTHON.search(block)
    if tagged == DIFF or _HUNK.search(block) or _CHANGED_LINES.search(block):
        return "" if parse(tidy(block)) else DIFF
    if has_python:
        if tagged in ("Ruby", "Scala") or _RUBY.search(block):
            return "" if parse(tidy(block)) else tagged or "Ruby"
        return ""
    if _SESSION.search(block):
        return ""
    if tagged:
        return tagged
    marked = _marked(block)
    if marked:
        return "" if parse(tidy(block)) and marked[0] != "JavaScript" else marked[0]
    return "SQL" if _QUERY.match(block.lstrip()) else ""


def find_unfenced(text: str) -> tuple[str, int, int] | None:
    """The language of code that stands in prose with no fence, and where that code begins and ends."""
    hunk = _HUNK.search(text)
    if hunk:
        return DIFF, hunk.start(), len(text)
    if _PYTHON.search(text):
        return None
    marked = _marked(text)
    if marked:
        language, start = marked
        end = max(text.rfind("}"), text.rfind(";")) + 1
        return language, start, end if end > start else len(text)
    query = _QUERY.search(text)
    if query and query[0][:4].isupper() and "(" not in text[text.rfind("\n", 0, query.start()) + 1 : query.start()]:
        return "SQL", query.start(), len(text)  # in capitals, since "select one from a list" is English
    return None


def _marked(text: str) -> tuple[str, int] | None:
    """The language whose mark the text has, and where. A mark inside a call's string is data."""
    if not _MAY_HAVE_MARK.search(text):
        return None
    for language, pattern in _MARK_PATTERNS.items():
        mark = pattern.search(text)
        if mark and not re.search(r"\(['\"“‘]", text[text.rfind("\n", 0, mark.start()) + 1 : mark.start()]):
            return language, mark.start()
    return None
