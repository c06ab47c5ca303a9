"""Reads a person's message into prose, code and examples, however Slack and their keyboard dressed it."""

import re
import sys
from dataclasses import dataclass
from typing import ClassVar

from threadesk.agents.code import work
from threadesk.agents.code.examples import Doubt, find_claims
from threadesk.agents.code.inline_examples import split_examples
from threadesk.agents.code.pasted import SPACES, dedented, tidy
from threadesk.agents.code.pasted_tests import is_test_file
from threadesk.agents.code.pieces import Piece, split_message
from threadesk.agents.topic import topic_words

__all__ = ["CodeRequest", "Doubt", "read"]

_FUNCTION = re.compile(r"^(?:async +)?def +(\w+)", re.MULTILINE)
_CLASS = re.compile(r"^class +(\w+)", re.MULTILINE)
_BINDING = re.compile(r"^(?:(\w[\w, ]*+)(?::[^=\n]*+)?=(?!=)|(?:from [\w.]+ )?import (\([\w\s,]*+\)|.*))", re.MULTILINE)
_IMPORT = re.compile(r"^from ([\w.]+) import (\([\w\s,]+\)|[\w ,*]+)$\n?", re.MULTILINE)


_WANTS_FUNCTION = re.compile(
    r"\b(?:write|create|implement|build|make|need|want)\b.{0,40}\bfunction\b|\bfunction (?:that|to|which)\b"
    r"|함수.{0,10}(?:만들|작성|구현|짜)",
    re.IGNORECASE,
)
_MENTIONS_FUNCTION = re.compile("function|함수", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class CodeRequest:
    """What a person's message asks of the code chain."""

    skill: ClassVar[str] = work.SKILL

    prose: str = ""
    code: str = ""
    examples: tuple[str, ...] = ()  # each as typed, or as `call == value` where it was taken from a sentence
    doubts: tuple[Doubt, ...] = ()
    test_file: str = ""  # a block or a file of tests that imports the code
    foreign: str = ""  # what was pasted, when that is not Python: "diff", or a language's name

    @property
    def topic(self) -> list[str]:
        return topic_words(self.prose)

    @property
    def asks_for_skill(self) -> bool:
        """Whether it plainly asks for a function. "Write a function to translate" is no job for a translator."""
        return bool(self.examples or self.doubts or self.test_file or _WANTS_FUNCTION.search(self.prose))

    @property
    def mentions_skill(self) -> bool:
        return bool(_MENTIONS_FUNCTION.search(self.prose))


def read(text: str, earlier_code: str = "") -> CodeRequest:
    """Splits a message into its prose, its code as one module, and its examples.

    `earlier_code` is the code that the conversation is about, for a message that brings none.
    """
    pieces = list(split_message(re.sub(r"\r\n?", "\n", text)))
    defined = _definitions("\n".join([earlier_code, *(dedented(piece.text) for piece in pieces if piece.is_python)]))
    blocks: list[str] = []
    test_files: list[str] = []
    rest: list[str] = []
    for piece in pieces:
        if piece.foreign:
            continue
        if not piece.is_python:
            rest.append(piece.text)
        elif "import" in piece.text and is_test_file(tidy(piece.text), defined):
            test_files.append(tidy(piece.text))
        else:
            block, lifted = split_examples(piece.text)
            rest.append(lifted)
            blocks.append(block)
    code = "\n\n\n".join(_without_own_imports([block for block in blocks if block]))
    names = _names(code) | _names(earlier_code)
    claims = find_claims("\n".join(rest).translate(SPACES), _only_function(code or earlier_code), names)
    foreign = [piece for piece in pieces if piece.foreign]
    return CodeRequest(
        prose=_with_foreign(re.sub(r"`{3,}", "", claims.prose), foreign),
        code=code,
        examples=claims.examples,
        doubts=claims.doubts,
        test_file="\n\n\n".join(test_files),
        foreign=foreign[0].foreign if foreign and not code and not test_files else "",
    )


def _with_foreign(prose: str, foreign: list[Piece]) -> str:
    """The prose and then the code in other languages, which makes no claims but which a model may need to see."""
    return "\n".join([prose, *(piece.text.strip("\n") for piece in foreign)]).strip()


def _definitions(code: str) -> set[str]:
    return {*_FUNCTION.findall(code), *_CLASS.findall(code)}


def _names(code: str) -> set[str]:
    """The names that the code defines, sets or imports at its top level. It need not parse."""
    bindings = " ".join(variables or imports for variables, imports in _BINDING.findall(code))
    return _definitions(code) | set(re.findall(r"\w+", bindings))


def _only_function(code: str) -> str:
    """The name of the code's public function. Empty unless there is exactly one."""
    public = {name for name in _FUNCTION.findall(code) if not name.startswith(("_", "test_")) and name != "main"}
    return public.pop() if len(public) == 1 else ""


def _without_own_imports(blocks: list[str]) -> list[str]:
    """Removes one block's imports of another, which is now in the same module."""
    if len(blocks) < 2:
        return blocks
    defined = {"*", *_definitions("\n".join(blocks))}

    def kept(line: re.Match[str]) -> str:
        names = set(re.findall(r"\w+|\*", line[2]))
        package = line[1].split(".")[0]
        is_own = names <= defined and package not in sys.stdlib_module_names
        return "" if is_own else line[0]

    return [_IMPORT.sub(kept, block).strip("\n") for block in blocks]
