"""The registry of servers that have quirks."""

from threadesk.adapters.a2a.card import Card
from threadesk.adapters.a2a.link import Link
from threadesk.adapters.a2a.quirks.agno import AgnoQuirks
from threadesk.adapters.a2a.quirks.base import Quirks
from threadesk.adapters.a2a.quirks.langgraph import LangGraphQuirks

# The first that recognises a card is used, and the last recognises any.
_SERVERS: tuple[type[Quirks], ...] = (LangGraphQuirks, AgnoQuirks, Quirks)


def choose_quirks(link: Link, card: Card) -> Quirks:
    return next(server for server in _SERVERS if server.recognises(card))(link)
