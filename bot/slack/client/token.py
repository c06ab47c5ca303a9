"""Watches whether Slack still takes the bot's token. A bot whose token is revoked gets no event that would show it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from threadesk.bot.health import Check
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear

PROBE_SECONDS = 15.0


@asynccontextmanager
async def watching_token(api: SlackApi, on_healed: Callable[[], Awaitable[None]]) -> AsyncIterator[Check]:
    """Yields a readiness check. An outage at Slack changes nothing, since no other replica would do better."""

    async def problem() -> str | None:
        return f"Slack refuses SLACK_BOT_TOKEN ({api.token_refusal})" if api.token_refusal else None

    probing = asyncio.create_task(_keep_probing(api, on_healed))
    try:
        yield problem
    finally:
        probing.cancel()


async def _keep_probing(api: SlackApi, on_healed: Callable[[], Awaitable[None]]) -> None:
    healings = api.token_healings
    while True:
        await asyncio.sleep(PROBE_SECONDS)
        with suppress(SlackRefused, SlackUnclear, SlackBusy):
            await api.offer("auth.test")
        if api.token_healings > healings:
            healings = api.token_healings
            await on_healed()
