"""Wakes this replica's watchers for what other replicas commit."""

import asyncio
import logging

import psycopg

from threadesk.adapters.database.postgres.database import Postgres
from threadesk.adapters.database.postgres.pipeline import Connection
from threadesk.adapters.database.postgres.pool import connect
from threadesk.adapters.jobs.topics import EVERYTHING, HAND_OVER
from threadesk.config.database import LISTEN_URL

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
_RECONNECT_SECONDS = 0.5


async def listen(database: Postgres, conninfo: str) -> None:
    """Listens, and polls for as long as it cannot."""
    has_told = False
    while True:
        try:
            async with await connect(conninfo) as connection:
                await connection.execute(f'LISTEN "{database.schema}"')
                has_told = False
                await _hear_until_disconnected(database, connection)
        except psycopg.Error as error:
            if not has_told:
                log.warning("cannot listen, so other replicas' work is noticed late: %s", " ".join(str(error).split()))
                has_told = True
        if database.replica.has_company:
            database.wake_all()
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


async def _hear_until_disconnected(database: Postgres, connection: Connection) -> None:
    database.wake_all()  # anything may have changed while nobody listened
    async for notification in connection.notifies():
        sender, *topics = notification.payload.split("\n")
        if sender == database.replica.id:
            continue
        if EVERYTHING in topics:
            database.wake_all()
            database.replica.recheck_soon()
        if HAND_OVER in topics:
            database.replica.sweep_soon()
        for topic in topics:
            database.wake(topic)
