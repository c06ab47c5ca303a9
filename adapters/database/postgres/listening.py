"""Wakes this replica's watchers for what other replicas commit."""

import asyncio
import logging
from contextlib import suppress

import psycopg

from threadesk.adapters.database.postgres.database import Postgres
from threadesk.adapters.database.postgres.pool import connect
from threadesk.adapters.jobs.replica import EVERYTHING
from threadesk.config.database import LISTEN_URL

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
_RECONNECT_SECONDS = 0.5


async def listen(database: Postgres, conninfo: str) -> None:
    while True:
        with suppress(psycopg.Error):
            await _listen_until_disconnected(database, conninfo)
        await asyncio.sleep(_RECONNECT_SECONDS)


async def poll(database: Postgres) -> None:
    """Stands in for listening, which a pooler in transaction mode does not carry."""
    has_told = False
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if not database.replica.has_company:
            continue
        database.wake_all()
        if not has_told:
            log.warning("Behind a pooler, other replicas' work is noticed a second late. Set %s.", LISTEN_URL)
            has_told = True


async def _listen_until_disconnected(database: Postgres, conninfo: str) -> None:
    async with await connect(conninfo) as connection:
        await connection.execute(f'LISTEN "{database.schema}"')
        database.wake_all()  # anything may have changed while nobody listened
        async for notification in connection.notifies():
            sender, *topics = notification.payload.split("\n")
            if sender == database.replica.id:
                continue
            if EVERYTHING in topics:
                database.wake_all()
                database.replica.sweep_soon()
            for topic in topics:
                database.wake(topic)
