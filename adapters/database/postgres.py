"""PostgreSQL, shared by replicas. Each process has a schema of its own."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

from threadesk.adapters.database.core import Database, Row, Transaction
from threadesk.adapters.database.schema import newest_revision, upgrade
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Superseded
from threadesk.adapters.jobs.postgres import STALLED_SECONDS, Connection, Pool, QueuedJobs, hold_lease, schema_sql
from threadesk.config.database import PostgresConfig
from threadesk.config.files import ConfigError

log = logging.getLogger(__name__)

POOL_SIZE = 6
_CONNECTION_DEFAULTS = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
# Only "off" lets a commit return before it is on disk. Any other setting is the operator's choice about standbys.
_SYNC_COMMITS = (
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
)


@lru_cache(1024)
def _placeholders(sql: str) -> str:
    """Rewrites `?` parameters as psycopg writes them."""
    return sql.replace("%", "%%").replace("?", "%s")


async def _execute(connection: Connection, sql: str, args: tuple[object, ...]) -> psycopg.AsyncCursor[Row]:
    storable = [arg.replace("\0", "\ufffd") if isinstance(arg, str) else arg for arg in args]  # text cannot hold NUL
    return await connection.execute(_placeholders(sql), storable)


class _Transaction(Transaction):
    def __init__(self, connection: Connection, schema: str) -> None:
        super().__init__()
        self.connection = connection
        self._schema = schema
        self._held_locks: set[str] = set()

    async def run(self, sql: str, *args: object) -> int:
        cursor = await _execute(self.connection, sql, args)
        return cursor.rowcount

    async def all(self, sql: str, *args: object) -> list[Row]:
        cursor = await _execute(self.connection, sql, args)
        return await cursor.fetchall()

    async def lock(self, key: str) -> bool:
        if key in self._held_locks:
            return False
        await self.run("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", f"{self._schema}:{key}")
        self._held_locks.add(key)
        return True


class Postgres(Database):
    """One process's schema, reached through a pool of connections."""

    shared = True
    outages = (psycopg.Error, Superseded)

    def __init__(self, pool: Pool, schema: str) -> None:
        super().__init__()
        self.pool = pool
        self.schema = schema

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[_Transaction]:
        async with self.pool.connection() as connection, connection.transaction():
            transaction = _Transaction(connection, self.schema)
            await hold_lease(connection)
            yield transaction
            if transaction.topics:
                notify = "SELECT pg_notify(?, topic) FROM unnest(?::text[]) AS topic"
                await transaction.run(notify, self.schema, list(transaction.topics))
        await self.after_commit(transaction)

    async def all(self, sql: str, *args: object) -> list[Row]:
        async with self.pool.connection() as connection:
            cursor = await _execute(connection, sql, args)
            return await cursor.fetchall()

    async def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        async with self.pool.connection() as connection, connection.transaction(), connection.cursor("rows") as cursor:
            await connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # the reader may be a pager
            cursor.itersize = 1000
            async for row in await cursor.execute(_placeholders(sql), args):
                yield row

    def jobs(self, name: str, job: Job, pending: Pending) -> Jobs:
        return QueuedJobs(self.pool, self.schema, name, job, pending)

    async def listen(self) -> None:
        """Wakes watchers for what other replicas commit."""
        while True:
            with suppress(psycopg.OperationalError):
                await self._listen_until_disconnected()
            await asyncio.sleep(0.5)

    async def _listen_until_disconnected(self) -> None:
        connection = await psycopg.AsyncConnection.connect(str(self.pool.conninfo), autocommit=True)
        async with connection:
            await connection.execute(f'LISTEN "{self.schema}"')
            await self.pool.check()
            for topic in list(self._watchers):  # any may have changed while nobody listened
                self.wake(topic)
            async for notification in connection.notifies():
                self.wake(notification.payload)


def _conninfo(config: PostgresConfig) -> str:
    """The operator's address, with our defaults under it and our session options after its own."""
    try:
        given = conninfo_to_dict(config.url)
    except psycopg.ProgrammingError:  # whose text may repeat the password
        raise ConfigError(f"{config.variable} is not a valid PostgreSQL address.") from None
    # A frozen replica loses its open transaction, and so its locks, before its jobs are taken over.
    our_options = f"-c search_path={config.schema} -c idle_in_transaction_session_timeout={STALLED_SECONDS - 1}s"
    parameters: dict[str, Any] = {**_CONNECTION_DEFAULTS, **given}
    parameters["options"] = f"{given.get('options', '')} {our_options}"
    return make_conninfo(**parameters)


def _open_pool(conninfo: str, size: int) -> Pool:
    async def configure(connection: Any) -> None:
        await connection.set_autocommit(True)
        await connection.execute(_SYNC_COMMITS)
        connection.row_factory = dict_row

    # A short wait for a connection, so that an input is refused in time for Slack to send it again.
    return AsyncConnectionPool(
        conninfo, min_size=1, max_size=size, open=False, configure=configure, timeout=2.5, reconnect_timeout=2
    )


async def _scalar(connection: psycopg.AsyncConnection, sql: str, *args: object) -> object:
    cursor = await connection.execute(sql, args)
    row = await cursor.fetchone()
    return row[0] if row else None


async def _revision(connection: psycopg.AsyncConnection) -> object:
    if not await _scalar(connection, "SELECT to_regclass('alembic_version')"):
        return None
    return await _scalar(connection, "SELECT version_num FROM alembic_version")


async def _migrate(conninfo: str, schema: str, migrations: Path) -> None:
    """Creates the schema and the job queue where they are missing, and applies the migrations."""
    connection = await psycopg.AsyncConnection.connect(conninfo, autocommit=True)
    async with connection:
        # Replicas may start together.
        await connection.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [schema])
        if not await _scalar(connection, "SELECT to_regnamespace(%s)", schema):
            await connection.execute(f'CREATE SCHEMA "{schema}"')
        if not await _scalar(connection, "SELECT to_regclass('procrastinate_jobs')"):
            await connection.execute(schema_sql())
        if await _revision(connection) != newest_revision(migrations):
            options = f"{conninfo_to_dict(conninfo)['options']} -c idle_in_transaction_session_timeout=0"
            upgrade("postgresql+psycopg://", lambda: psycopg.connect(conninfo, options=options), migrations)


async def _migrate_when_reachable(conninfo: str, config: PostgresConfig, migrations: Path) -> None:
    """Waits for a server that is down. What waiting cannot cure is a ConfigError."""
    while True:
        try:
            await _migrate(conninfo, config.schema, migrations)
            return
        except psycopg.OperationalError as error:
            reason = str(error)
            if "authentication failed" in reason or "does not exist" in reason:
                raise ConfigError(f"{config.variable}: {reason}") from None
            log.warning("waiting for the database of %s: %s", config.variable, " ".join(reason.split()))
            await asyncio.sleep(1)
        except psycopg.errors.InsufficientPrivilege as error:
            raise ConfigError(f"{config.variable}: {error}") from None


@asynccontextmanager
async def open_postgres(config: PostgresConfig, migrations: Path) -> AsyncIterator[Database]:
    """Opens a process's schema, upgraded to the newest migration in the folder."""
    conninfo = _conninfo(config)
    await _migrate_when_reachable(conninfo, config, migrations)
    async with _open_pool(conninfo, POOL_SIZE) as pool:
        database = Postgres(pool, config.schema)
        listening = asyncio.create_task(database.listen())
        try:
            yield database
        finally:
            listening.cancel()
            await asyncio.wait([listening])


@asynccontextmanager
async def read_postgres(config: PostgresConfig) -> AsyncIterator[Database]:
    """Opens a process's schema as it is, without migrating it."""
    conninfo = _conninfo(config)
    try:
        trial = await psycopg.AsyncConnection.connect(conninfo)  # a pool would hide why it cannot connect
        await trial.close()
        async with _open_pool(conninfo, 2) as pool:
            yield Postgres(pool, config.schema)
    except psycopg.Error as error:
        raise ConfigError(f"Cannot read the schema {config.schema} at {config.variable}: {error}") from None
