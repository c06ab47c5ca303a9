"""Something to show in a thread, before it is laid out as messages."""

from dataclasses import dataclass, field

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.content import File
from threadesk.bot.model.records import Prompt


@dataclass(frozen=True)
class View:
    """Our own words around an agent's or a person's text."""

    text: str = ""
    literal: bool = False  # whether the text is shown without reading Markdown
    signed: bool = False  # whether a person signs the text, so that nothing in it may stay hidden
    above: list[Json] = field(default_factory=list)
    below: list[Json] = field(default_factory=list)
    summary: str = ""  # escaped, for notifications; the start of the text if empty
    slot: str = ""  # a later view with the same slot replaces this one's message
    file: File | None = None
    transient: bool = False  # left out when anything else is waiting, and deleted when the run stops working
    prompt: Prompt | None = None  # whose card this is
