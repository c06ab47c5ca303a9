"""The Socket Mode connection.

The SDK pings, and gives a connection up when no pong comes within half the interval, so a silent death is seen too.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import aiohttp
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError

from threadesk.bot.slack.client.api import BAD_TOKEN
from threadesk.config.files import ConfigError
from threadesk.config.slack import APP_TOKEN_PLACE

PING = 5.0  # seconds
_WRONG_TOKEN = BAD_TOKEN | {"missing_scope", "not_allowed_token_type", "no_permission", "forbidden_team"}


async def _first_address(app: AsyncApp, token: str) -> str | None:
    """Stops the start if Slack refuses the token, which the SDK would try for ever. Other failures are left to it."""
    try:
        answer = await app.client.apps_connections_open(app_token=token)
    except SlackApiError as error:
        body = getattr(error.response, "data", None)
        code = body.get("error") if isinstance(body, dict) else None
        if code in _WRONG_TOKEN:
            raise ConfigError(f"Slack refused SLACK_APP_TOKEN: {code}. It takes {APP_TOKEN_PLACE}.") from None
        return None
    except (aiohttp.ClientError, TimeoutError):
        return None
    return answer.get("url")


@asynccontextmanager
async def socket_mode(app: AsyncApp, token: str) -> AsyncIterator[Callable[[], Awaitable[str | None]]]:
    """Yields a check that says when the connection is down."""
    address = await _first_address(app, token)
    client = AsyncSocketModeHandler(app, token, ping_interval=PING).client
    client.wss_uri = address

    async def problem() -> str | None:
        return None if await client.is_connected() else "the Socket Mode connection is down"

    async def forget_addresses() -> None:
        """An address is good once, and after a failed handshake the SDK would try the same one for ever."""
        while True:
            await asyncio.sleep(PING)
            client.wss_uri = None

    forgetting = asyncio.create_task(forget_addresses())
    try:
        await client.connect()  # type: ignore[no-untyped-call]
        yield problem
    finally:
        forgetting.cancel()
        await client.close()  # type: ignore[no-untyped-call]
