"""The registry of servers that have quirks."""

from yarl import URL

from threadesk.adapters.a2a.dialects.daiops import prompts as daiops_prompts
from threadesk.adapters.a2a.dialects.daiops.quirks import DaiopsQuirks
from threadesk.adapters.a2a.quirks.agno import AgnoQuirks
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.quirks.langgraph import LangGraphQuirks
from threadesk.adapters.a2a.quirks.text_only import TextOnlyQuirks
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.a2a.wire.card import AgentCard

# The first that recognises a card is used, and the last recognises any.
_SERVERS: tuple[type[Quirks], ...] = (DaiopsQuirks, LangGraphQuirks, AgnoQuirks, TextOnlyQuirks, Quirks)


def card_places(url: URL) -> list[URL]:
    """Where the known servers would keep the card of an agent at this address."""
    return [place for server in _SERVERS for place in server.card_places(url)]


def choose_quirks(card: AgentCard, dialect: str) -> type[Quirks]:
    """`dialect` is the agent's setting: a name, or "auto"."""
    if dialect == "auto":
        return next(server for server in _SERVERS if server.recognises(card))
    return next(server for server in _SERVERS if server.name == dialect)


def name_pause(quirks: Quirks, task: Task) -> str:
    """Gives `Task.pause_id`. A daiops prompt is read on any server, so it is named on any."""
    return quirks.name_pause(task) or daiops_prompts.name_pause(task)
