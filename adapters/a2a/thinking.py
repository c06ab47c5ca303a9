"""Removes the `<think>` blocks with which some models begin their text."""

import re

_TAGS = ("<think>", "<thinking>")
SENTENCE_ENDS = (".", "!", "?", ":", "。")
_OPENING = re.compile(r"\s*<(think|thinking)>")


def opens_thinking(text: str) -> bool:
    return bool(_OPENING.match(text))


def may_open_thinking(text: str) -> bool:
    """Whether the text is too short to tell if it begins with a block."""
    start = text.lstrip()
    return any(tag.startswith(start) for tag in _TAGS)


class ThinkingFilter:
    """Takes one text in chunks, cut anywhere, and gives back what follows its leading blocks.

    A stream may hold several calls of the model, with tools between them that it does not show. So a chunk that opens
    a block straight after the end of a sentence counts as leading too.
    """

    def __init__(self) -> None:
        self._passed = False  # the text proper has begun
        self._last = ""  # the latest text that was given back
        self._held = ""
        self._closing = ""  # the tag that ends the open block
        self._removed = False

    @property
    def is_inside(self) -> bool:
        """Whether the text so far ends within a block, or within what may be its opening tag."""
        return bool(self._closing or self._held.strip())

    def feed(self, chunk: str) -> str:
        if self._passed and not (self._last.endswith(SENTENCE_ENDS) and opens_thinking(chunk)):
            self._last = chunk or self._last
            return chunk
        self._passed = False
        rest = self._skip_blocks(self._held + chunk)
        if self._closing:
            self._held = rest[-len(self._closing) :]  # the closing tag may be cut too
            return ""
        if may_open_thinking(rest):
            self._held = rest
            return ""
        self._passed = True
        self._held = ""
        if self._removed:
            gap = "\n\n" if self._last else ""
            rest = gap + rest.lstrip()
        self._last = rest
        return rest

    def flush(self) -> str:
        """What was held back at the end of the text, if it shows no sign of being a tag."""
        return self._held if not self._closing and self._held.strip() == "<" else ""

    def _skip_blocks(self, text: str) -> str:
        position = 0
        while True:
            if self._closing:
                end = text.find(self._closing, position)
                if end < 0:
                    return text[position:]
                position = end + len(self._closing)
                self._closing = ""
            opening = _OPENING.match(text, position)
            if not opening:
                return text[position:]
            position = opening.end()
            self._closing = f"</{opening[1]}>"
            self._removed = True


def is_thinking(text: str) -> bool:
    """Whether more of a block must follow this text."""
    thinking = ThinkingFilter()
    thinking.feed(text)
    return thinking.is_inside
