"""Splits code into pieces to colour. Together the pieces are always the code, character for character."""

import time
from functools import cache
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token

type Piece = tuple[str, str]  # what kind of thing it is, or "", and its text

# A lexer's patterns can be slow on odd input, and one match cannot be interrupted. So only common languages are
# coloured, and only blocks of a size that people read.
_MAX_CHARACTERS = 20_000
_MAX_LINE = 400
_SECONDS_PER_TEXT = 1.0  # of this thread's processor time
_EXTENSIONS = {
    "bash": "sh",
    "c": "c",
    "cpp": "cpp",
    "csharp": "cs",
    "css": "css",
    "diff": "diff",
    "go": "go",
    "html": "html",
    "java": "java",
    "javascript": "js",
    "json": "json",
    "kotlin": "kt",
    "python": "py",
    "ruby": "rb",
    "rust": "rs",
    "sql": "sql",
    "toml": "toml",
    "typescript": "ts",
    "xml": "xml",
    "yaml": "yaml",
}
# Their own lexers spend seconds in one match on a long row of words. JavaScript's knows their comments and strings.
_C_FAMILY = frozenset({"c", "cpp", "csharp", "java", "kotlin"})
_OTHER_NAMES = {"c#": "csharp", "c++": "cpp", "python3": "python", "shell": "bash", "yml": "yaml"}
_LANGUAGES = {short: name for name, short in _EXTENSIONS.items()} | {name: name for name in _EXTENSIONS} | _OTHER_NAMES
_KINDS = (
    (Token.Comment, "comment"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.String, "string"),
    (Token.Number, "number"),
    (Token.Name.Function, "name"),
    (Token.Name.Class, "name"),
    (Token.Name.Tag, "name"),
    (Token.Generic.Inserted, "added"),
    (Token.Generic.Deleted, "removed"),
    (Token.Generic.Subheading, "comment"),
)


def language_in(caption: str) -> str:
    """The language that a fence's caption begins with, or "" when it is none that is coloured."""
    return _LANGUAGES.get(caption.partition(" ")[0].lower(), "")


def extension_of(language: str) -> str:
    return _EXTENSIONS.get(language, "txt")


class Highlighter:
    """Colours the code blocks of one text, until its time is used up. The rest stays plain."""

    def __init__(self) -> None:
        self._seconds_left = _SECONDS_PER_TEXT

    def pieces(self, code: str, language: str) -> list[Piece]:
        plain = [("", code)]
        if not language or self._seconds_left <= 0 or not _is_of_readable_size(code):
            return plain
        lexer = _lexer(language)
        give_up_at = time.thread_time() + self._seconds_left
        found = []
        for _, token_type, text in lexer.get_tokens_unprocessed(f"{code}\n"):  # lexers expect a last line break
            if text:
                found.append((_kind(token_type), text))
            self._seconds_left = give_up_at - time.thread_time()
            if self._seconds_left <= 0:
                return plain
        pieces = [(kind, "".join(text for _, text in same)) for kind, same in groupby(found, lambda piece: piece[0])]
        if "".join(text for _, text in pieces) != f"{code}\n":
            return plain
        last_kind, last_text = pieces.pop()
        return [*pieces, (last_kind, last_text.removesuffix("\n"))]


def _is_of_readable_size(code: str) -> bool:
    return len(code) <= _MAX_CHARACTERS and all(len(line) <= _MAX_LINE for line in code.split("\n"))


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name("javascript" if language in _C_FAMILY else language)


@cache
def _kind(token_type: tuple[str, ...]) -> str:
    return next((kind for family, kind in _KINDS if token_type in family), "")
