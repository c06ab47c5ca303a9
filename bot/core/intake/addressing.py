"""Tells words for the bot from words for a colleague."""

import re

from threadesk.bot.core.runs.routing import agent_named
from threadesk.config.bot import BotConfig

_GREETING = r"(?:hey|hi|hello|cc|fyi|ping|ask|저기요?|참조)[\s,:]+"
# A name and then more words on its line. A decorator or a package's name has no space after it.
_ADDRESSED = re.compile(rf"(?:{_GREETING})?@([\w.-]+)[,:]?[^\S\n]+\S", re.IGNORECASE)


def addresses_someone(text: str, config: BotConfig) -> bool:
    """Whether plain text begins by speaking to a person, as in "@lead is this safe?". An agent's name is none."""
    found = _ADDRESSED.match(text)
    return found is not None and agent_named(config, found[1]) is None
