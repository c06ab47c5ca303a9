"""Tries out the address for listening, for `threadesk doctor`."""

import secrets

import psycopg

from threadesk.adapters.database.postgres.pool import connect, conninfo_of
from threadesk.config.database import LISTEN_URL, PostgresConfig
from threadesk.config.files import ConfigError

_WAIT_SECONDS = 3


async def is_heard(config: PostgresConfig) -> bool:
    """Whether a notification that is sent to the database arrives at the address for listening."""
    channel = f"probe_{secrets.token_hex(8)}"
    try:
        async with (
            await connect(conninfo_of(config.listen_url, LISTEN_URL)) as listener,
            await connect(conninfo_of(config.url, config.variable)) as sender,
        ):
            await listener.execute(f"LISTEN {channel}".encode())
            await sender.execute(f"NOTIFY {channel}".encode())
            return bool([each async for each in listener.notifies(timeout=_WAIT_SECONDS, stop_after=1)])
    except psycopg.Error as error:
        raise ConfigError(f"Cannot listen at {LISTEN_URL}: {error}") from None
