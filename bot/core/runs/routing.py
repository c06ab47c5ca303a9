"""Which agent a request goes to."""

import re

from threadesk.bot.model.errors import Refusal
from threadesk.bot.model.requests import Request
from threadesk.config.bot import BotConfig

_NAMED = re.compile(r"@([\w.-]+):?\s+|([\w.-]+):\s+")


def agent_named(config: BotConfig, name: str) -> str | None:
    """An agent's name as it is configured, whatever its case as typed."""
    return next((agent.name for agent in config.agents if agent.name.casefold() == name.casefold()), None)


def route(config: BotConfig, channel: str, request: Request, so_far: str | None = None) -> tuple[str, Request]:
    """Picks the agent named, else the conversation's, else the channel's. Also returns the request without the name."""
    allowed = config.agents_in(channel)
    found = _NAMED.match(request.text)
    named = agent_named(config, found[1] or found[2]) if found else None
    if found is None or named is None:
        return (so_far if so_far in allowed else allowed[0]), request
    if named not in allowed:
        raise Refusal("agent_not_allowed", agent=named, allowed=", ".join(allowed))
    return named, request.model_copy(update={"text": request.text[found.end() :]})
