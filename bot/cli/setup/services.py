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
    """Reads the agent's card, and checks that it takes our credential."""
    yield await _probe(config, session)


async def _probe(config: PeerConfig, session: aiohttp.ClientSession) -> Finding:
    subject = f"agent {config.name}"
    peer = Peer(config.model_copy(update={"patience_seconds": 0.2, "busy_seconds": 0.2}), session)
    try:
        card = await peer.card()
    except PeerError as error:
        return _failure(subject, config, error)
    try:
        await peer.get(str(uuid.uuid4()))  # a card is often public, but looking for a task takes the credential
    except PeerError as error:
        if not isinstance(error, Refused) or error.advice == "credentials":
            return _failure(subject, config, error, "Its card was read, but then: ")
        if error.code != TASK_NOT_FOUND:
            text = f"Its card was read, but access is unproven ({error}). Try `threadesk ask`."
            return Finding("warn", subject, text)
    return Finding("ok", subject, f"Its card names {card.name}, and it lets us in.")


def _failure(subject: str, config: PeerConfig, error: PeerError, preface: str = "") -> Finding:
    if isinstance(error, Refused) and error.advice == "credentials":
        if config.oauth or "OAuth" in str(error):  # such an error names its own cause
            return Finding("FAIL", subject, f"{preface}{str(error).rstrip('.')}.")
        variable = config.token_env or "a variable that its token_env names (or THREADESK_AGENT_TOKEN)"
        return Finding("FAIL", subject, f"It refused us (HTTP {error.status}). Put a valid token in {variable}.")
    return Finding("FAIL", subject, f"{preface}{error}. {AGENT_FIX}")
