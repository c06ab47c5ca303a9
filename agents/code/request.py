"""Reads a person's message into prose, code and examples, however Slack and their keyboard dressed it."""

import re
import sys
from dataclasses import dataclass
from typing import ClassVar

from threadesk.agents.code import work
from threadesk.agents.code.examples import find_examples
from threadesk.agents.code.inline_examples import split_examples
from threadesk.agents.code.pasted import SPACES
from threadesk.agents.code.pieces import split_message
from threadesk.agents.topic import topic_words

_FUNCTION = re.compile(r"^(?:async +)?def +(\w+)", re.MULTILINE)
_CLASS = re.compile(r"^class +(\w+)", re.MULTILINE)
_VARIABLE = re.compile(r"^(\w+) *=(?!=)", re.MULTILINE)
_IMPORT = re.compile(r"^from ([\w.]+) import (\([\w\s,]+\)|[\w ,*]+)$\n?", re.MULTILINE)


_WANTS_FUNCTION = re.compile(
    r"\b(?:write|create|implement|build|make|need|want)\b.{0,40}\bfunction\b|\bfunction (?:that|to|which)\b"
    r"|함수.{0,10}(?:만들|작성|구현|짜)",
    re.IGNORECASE,
)
_MENTIONS_FUNCTION = re.compile("function|함수", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words about a call that cannot be read in just one way, so that the person must be asked."""

    typed: str
    call: str
    readings: tuple[str, ...] = ()  # each an example that can be read in one way; none if nothing was understood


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
        return bool(self.examples or _WANTS_FUNCTION.search(self.prose))

    @property
    def mentions_skill(self) -> bool:
        return bool(_MENTIONS_FUNCTION.search(self.prose))


def read(text: str, earlier_code: str = "") -> CodeRequest:
    """Splits a message into its prose, its code as one module, and its examples.

    `earlier_code` is the code that the conversation is about, for a message that brings none.
    """
    blocks: list[str] = []
    rest: list[str] = []
    for piece, is_code in split_message(re.sub(r"\r\n?", "\n", text)):
        if not is_code:
            rest.append(piece)
            continue
        block, lifted = split_examples(piece)
        rest.append(lifted)
        if block:
            blocks.append(block)
    code = "\n\n\n".join(_without_own_imports(blocks))
    subject = code or earlier_code
    examples, prose = find_examples(
        "\n".join(rest).translate(SPACES), _only_function(subject), _VARIABLE.findall(subject)
    )
    return CodeRequest(re.sub(r"`{3,}", "", prose).strip(), code, tuple(examples))


def _only_function(code: str) -> str:
    """The name of the code's public function. Empty unless there is exactly one."""
    public = {name for name in _FUNCTION.findall(code) if not name.startswith(("_", "test_")) and name != "main"}
    return public.pop() if len(public) == 1 else ""


def _without_own_imports(blocks: list[str]) -> list[str]:
    """Removes a test file's imports of the code that it tests, which is now in the same module."""
    if len(blocks) < 2:
        return blocks
    defined = {"*", *(name for block in blocks for name in _FUNCTION.findall(block) + _CLASS.findall(block))}

    def kept(line: re.Match[str]) -> str:
        names = set(re.findall(r"\w+|\*", line[2]))
        package = line[1].split(".")[0]
        is_own = names <= defined and package not in sys.stdlib_module_names
        return "" if is_own else line[0]

    return [_IMPORT.sub(kept, block).strip("\n") for block in blocks]
