"""Opens a process's schema: waits for the server, migrates, and joins the other replicas."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from pathlib import Path

import psycopg

from threadesk.adapters.database.core import Database
from threadesk.adapters.database.inspection import postgres_version
from threadesk.adapters.database.postgres import listening
from threadesk.adapters.database.postgres.database import Postgres
from threadesk.adapters.database.postgres.pool import Pool, connect, conninfo_of, is_through_pooler
from threadesk.adapters.database.schema import OvertakenUpgrade, upgrade
from threadesk.adapters.jobs import leases
from threadesk.config.database import LISTEN_URL, PostgresConfig
from threadesk.config.files import ConfigError

log = logging.getLogger(__name__)

# Running replicas queue behind a migration that waits for a table, so it gives up early and tries again.
_LOCK_WAIT_MILLISECONDS = 200
RETRY_SECONDS = 1.0
_LASTING_REFUSALS = ("authentication failed", "does not exist", "no such database")


async def _open(config: PostgresConfig) -> Postgres:
    conninfo = conninfo_of(config.url, config.variable)
    async with await connect(conninfo) as connection:
        has_pooler = await is_through_pooler(connection)
    return Postgres(Pool(conninfo, config.schema, config.pool_size, has_pooler=has_pooler))


async def _migrate(database: Postgres, migrations: Path) -> None:
    """Creates the schema and the jobs' tables where they are missing, and applies the migrations."""
    schema = database.schema
    async with database.transaction() as transaction:
        await transaction.lock("migration")  # replicas may start together
        if not await transaction.one("SELECT 1 FROM pg_namespace WHERE nspname = ?", schema):
            transaction.defer(f'CREATE SCHEMA "{schema}"')
        await leases.create_tables(transaction)
    if not (await postgres_version(database)).needs_upgrade(migrations):
        return
    prologue = (
        f'SET LOCAL search_path = "{schema}"',
        "SET LOCAL idle_in_transaction_session_timeout = 0",
        f"SELECT pg_advisory_xact_lock(hashtextextended('{schema}:migration', 0))",
        f"SET LOCAL lock_timeout = '{_LOCK_WAIT_MILLISECONDS}ms'",
    )
    opener = partial(psycopg.connect, database.pool.conninfo, prepare_threshold=None)
    upgrade("postgresql+psycopg://", opener, migrations, prologue)


async def when_reachable[T](step: Callable[[], Awaitable[T]], schema: str) -> T:
    """Repeats a step of the start until the server lets it through. A refusal that waiting cannot cure is raised."""
    while True:
        try:
            return await step()
        except OvertakenUpgrade:
            continue
        except (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected):
            log.warning("waiting to migrate the schema %s: another session is using one of its tables", schema)
        except (psycopg.OperationalError, psycopg.errors.IdleInTransactionSessionTimeout) as error:
            reason = " ".join(str(error).split())
            if any(words in reason for words in _LASTING_REFUSALS):
                raise
            log.warning("waiting for the database of %s: %s", schema, reason)
        await asyncio.sleep(RETRY_SECONDS)


async def _open_when_reachable(config: PostgresConfig, migrations: Path) -> Postgres:
    """Waits for a server that is down. What waiting cannot cure is a ConfigError."""
    try:
        return await when_reachable(partial(_open_migrated, config, migrations), config.schema)
    except (psycopg.OperationalError, psycopg.errors.InsufficientPrivilege) as error:
        raise ConfigError(f"{config.variable}: {error}") from None


async def _open_migrated(config: PostgresConfig, migrations: Path) -> Postgres:
    database = await _open(config)
    try:
        await _migrate(database, migrations)
        await database.replica.join()
    except BaseException:
        await database.aclose()
        raise
    return database


@asynccontextmanager
async def open_postgres(config: PostgresConfig, migrations: Path) -> AsyncIterator[Database]:
    """Opens a process's schema, upgraded to the newest migration in the folder."""
    direct = conninfo_of(config.listen_url, LISTEN_URL) if config.listen_url else None
    async with aclosing(await _open_when_reachable(config, migrations)) as database:
        pool = database.pool
        if pool.has_pooler and not direct:
            hearing = asyncio.create_task(listening.poll(database))
        else:
            hearing = asyncio.create_task(listening.listen(database, direct or pool.conninfo))
        try:
            async with database.replica.living(pool.conninfo, database.wake_all):
                yield database
        finally:
            hearing.cancel()
            await asyncio.wait([hearing])


@asynccontextmanager
async def read_postgres(config: PostgresConfig) -> AsyncIterator[Database]:
    """Opens a process's schema as it is, without migrating it."""
    try:
        async with aclosing(await _open(config)) as database:
            yield database
    except psycopg.Error as error:
        raise ConfigError(f"Cannot read the schema {config.schema} at {config.variable}: {error}") from None
