"""The doctor's check of an outside agent. It starts no task."""

import uuid
from collections.abc import AsyncIterator

import aiohttp

from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused
from threadesk.adapters.a2a.peer import Peer
from threadesk.bot.cli.setup.findings import Finding
from threadesk.config.peers import PeerConfig

AGENT_FIX = "Check that it runs, and that its url (or THREADESK_AGENT_URL) is its base address or its card's."


async def check_agent(config: PeerConfig, session: aiohttp.ClientSession) -> AsyncIterator[Finding]:
    subject, card = f"agent {config.name}", None
    peer = Peer(config.model_copy(update={"patience_seconds": 0.2, "busy_seconds": 0.2}), session)
    try:
        card = await peer.card()
        await peer.get(str(uuid.uuid4()))  # a card is often public, but looking for a task takes the credential
    except PeerError as error:
        if isinstance(error, Refused) and error.advice == "credentials":
            variable = config.token_env or "a variable that its token_env names (or THREADESK_AGENT_TOKEN)"
            yield Finding("FAIL", subject, f"It refused us (HTTP {error.status}). Put a valid token in {variable}.")
            return
        if not (card and isinstance(error, Refused)):
            yield Finding("FAIL", subject, f"{'Its card was read, but then: ' if card else ''}{error}. {AGENT_FIX}")
            return
        if error.code != TASK_NOT_FOUND:
            yield Finding("warn", subject, f"Its card was read, but access is unproven ({error}). Try `threadesk ask`.")
            return
    yield Finding("ok", subject, f"Its card names {card and card.name}, and it lets us in.")
