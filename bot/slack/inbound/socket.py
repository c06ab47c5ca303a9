"""The Socket Mode connection.

The SDK pings, and gives a connection up when no pong comes within half the interval, so a silent death is seen too.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

PING = 5.0  # seconds


@asynccontextmanager
async def socket_mode(app: AsyncApp, token: str) -> AsyncIterator[Callable[[], Awaitable[str | None]]]:
    """Yields a check that says when the connection is down."""
    client = AsyncSocketModeHandler(app, token, ping_interval=PING).client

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
