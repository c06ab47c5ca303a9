"""The doctor's checks of outside agents and the model. None of them starts a task or spends a token."""

import os
import uuid
from collections.abc import AsyncIterator

import aiohttp

from threadesk.adapters.a2a.errors import TASK_NOT_FOUND, PeerError, Refused
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.model import Model, can_reach_model, wants_model
from threadesk.bot.cli.setup.findings import Finding
from threadesk.config.model import ModelConfig
from threadesk.config.peers import PeerConfig

AGENT_FIX = "Check that it runs, and that its url (or THREADESK_AGENT_URL) is its base address or its card's."
MODEL_FIX = "Check the network, and OPENAI_BASE_URL, which usually ends in /v1."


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


async def check_model(configs: list[ModelConfig]) -> AsyncIterator[Finding]:
    if not (wants_model() and configs):
        yield Finding("skip", "model", "None is in use. BRAIN=openai gives the built-in agents one.")
        return
    if not can_reach_model():
        yield Finding("FAIL", "model", "BRAIN=openai has no model. Set OPENAI_API_KEY or OPENAI_BASE_URL.")
        return
    names = set()
    for config in configs:
        names.add((model := Model(config)).name)
        await model.close()
    yield await _ask_for_models(names)


async def _ask_for_models(names: set[str]) -> Finding:
    key, url = (os.environ.get(f"OPENAI_{name}", "").strip() for name in ("API_KEY", "BASE_URL"))
    address, headers = (
        f"{(url or 'https://api.openai.com/v1').rstrip('/')}/models",
        {"Authorization": f"Bearer {key or 'none'}"},
    )
    try:
        async with (
            aiohttp.ClientSession(trust_env=True) as session,
            session.get(address, headers=headers, allow_redirects=False) as response,
        ):
            if response.status == 401:
                return Finding("FAIL", "model", "The server refused the key. Put a valid one in OPENAI_API_KEY.")
            if response.status != 200:  # a restricted key, or a server with no list
                return Finding("warn", "model", f"No list of models (HTTP {response.status}). {MODEL_FIX}")
            offered = {str(each["id"]) for each in (await response.json(content_type=None))["data"]}
    except (aiohttp.ClientError, ValueError, LookupError, TypeError):
        return Finding("FAIL", "model", f"No model server answered. {MODEL_FIX}")
    if missing := ", ".join(sorted(names - offered)):
        # A server with one model usually answers to any name.
        fix = f"Set OPENAI_MODEL to one that it has, such as {', '.join(sorted(offered)[:5]) or 'none yet'}."
        return Finding("warn" if len(offered) == 1 else "FAIL", "model", f"The server does not list {missing}. {fix}")
    return Finding("ok", "model", f"The server offers {', '.join(sorted(names))}. Credit was not checked.")
