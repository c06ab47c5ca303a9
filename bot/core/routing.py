"""Which agent a request goes to."""

import re

from threadesk.bot.core.records import Request
from threadesk.bot.core.refusal import Refusal
from threadesk.config.bot import BotConfig

_NAMED = re.compile(r"@([\w.-]+):?\s+|([\w.-]+):\s+")


def route(config: BotConfig, channel: str, request: Request, so_far: str | None = None) -> tuple[str, Request]:
    """The agent named, else the conversation's, else the channel's; and the request without the name."""
    allowed = config.agents_in(channel)
    agent = so_far if so_far in allowed else allowed[0]
    if found := _NAMED.match(request.text):
        wanted = (found[1] or found[2]).casefold()
        if named := next((each.name for each in config.agents if each.name.casefold() == wanted), None):
            agent, request = named, request.model_copy(update={"text": request.text[found.end() :]})
    if agent not in allowed:
        raise Refusal("agent_not_allowed", agent=agent, allowed=", ".join(allowed))
    return agent, request
