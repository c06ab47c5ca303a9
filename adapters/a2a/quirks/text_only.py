"""Servers whose card says that they take text and names no media type, as kagent's and Strands's do.

Text files go as text parts, because kagent drops them otherwise. Other files still go as files, of which kagent passes
only the images to an OpenAI model. `dialect: standard` turns this off.
"""

from dataclasses import replace

from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.quirks.flatten import file_as_text
from threadesk.adapters.a2a.types import Message, Part
from threadesk.adapters.a2a.wire.card import AgentCard


def _inlined(part: Part) -> Part:
    text = file_as_text(part.file) if part.file else None
    return Part(text=text) if text else part


class TextOnlyQuirks(Quirks):
    name = "text_only"

    @staticmethod
    def recognises(card: AgentCard) -> bool:
        return card.input_modes == ("text",)

    def prepare(self, message: Message) -> Message:
        # kagent drops a text file without a word before it calls an OpenAI model.
        return replace(message, parts=tuple(map(_inlined, message.parts)))
