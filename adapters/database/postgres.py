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
from threadesk.adapters.jobs import postgres
from threadesk.adapters.jobs.local import Job, Jobs, Pending, Superseded
from threadesk.config.database import PostgresConfig
from threadesk.config.files import ConfigError

log = logging.getLogger(__name__)

type Connection = psycopg.AsyncConnection[Row]
type Pool = AsyncConnectionPool[Connection]

POOL_SIZE = 6


@lru_cache(1024)
def _placeholders(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


async def _execute(connection: Connection, sql: str, args: tuple[object, ...]) -> psycopg.AsyncCursor[Row]:
    storable = [arg.replace("\0", "\ufffd") if isinstance(arg, str) else arg for arg in args]  # text cannot hold NUL
    return await connection.execute(_placeholders(sql), storable)


class _Transaction(Transaction):
    def __init__(self, connection: Connection, schema: str) -> None:
        super().__init__()
        self.connection, self._schema = connection, schema
        self._held: set[str] = set()

    async def run(self, sql: str, *args: object) -> int:
        return (await _execute(self.connection, sql, args)).rowcount

    async def all(self, sql: str, *args: object) -> list[Row]:
        return await (await _execute(self.connection, sql, args)).fetchall()

    async def lock(self, key: str) -> bool:
        if key in self._held:
            return False
        await self.run("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", f"{self._schema}:{key}")
        self._held.add(key)
        return True


class Postgres(Database):
    shared = True
    outages = (psycopg.Error, Superseded)

    def __init__(self, pool: Pool, schema: str) -> None:
        super().__init__()
        self.pool, self.schema = pool, schema

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[_Transaction]:
        async with self.pool.connection() as connection, connection.transaction():
            transaction = _Transaction(connection, self.schema)
            await postgres.check_tenure(transaction)
            yield transaction
            if transaction.topics:
                notify = "SELECT pg_notify(?, topic) FROM unnest(?::text[]) AS topic"
                await transaction.run(notify, self.schema, list(transaction.topics))
        await self.follow_up(transaction)

    async def all(self, sql: str, *args: object) -> list[Row]:
        async with self.pool.connection() as connection:
            return await (await _execute(connection, sql, args)).fetchall()

    async def stream(self, sql: str, *args: object) -> AsyncGenerator[Row]:
        async with self.pool.connection() as connection, connection.transaction(), connection.cursor("rows") as cursor:
            await connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # the reader may be a pager
            cursor.itersize = 1000
            async for row in await cursor.execute(_placeholders(sql), args):
                yield row

    def jobs(self, name: str, job: Job, pending: Pending) -> Jobs:
        return postgres.QueuedJobs(self, name, job, pending)

    async def listen(self) -> None:
        """Wakes watchers for what other replicas commit."""
        while True:
            with suppress(psycopg.OperationalError):
                async with await psycopg.AsyncConnection.connect(
                    str(self.pool.conninfo), autocommit=True
                ) as connection:
                    await connection.execute(f'LISTEN "{self.schema}"')
                    await self.pool.check()
                    for topic in list(self._watchers):  # any may have changed while nobody listened
                        self.wake(topic)
                    async for notice in connection.notifies():
                        self.wake(notice.payload)
            await asyncio.sleep(0.5)


def _conninfo(config: PostgresConfig) -> str:
    try:
        given = conninfo_to_dict(config.url)
    except psycopg.ProgrammingError:  # whose text may repeat the password
        raise ConfigError(f"{config.variable} is not a valid PostgreSQL address.") from None
    # A frozen replica loses its open transaction, and so its locks, before its jobs are taken over.
    ours = f"-c search_path={config.schema} -c idle_in_transaction_session_timeout={postgres.STALLED - 1}s"
    defaults = {"connect_timeout": 3, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}
    return make_conninfo(**defaults | given | {"options": f"{given.get('options', '')} {ours}"})  # type: ignore[arg-type]


def _open_pool(conninfo: str, size: int) -> Pool:
    async def configure(connection: Any) -> None:
        await connection.set_autocommit(True)
        connection.row_factory = dict_row

    # A short wait for a connection, so that an input is refused in time for Slack to send it again.
    return AsyncConnectionPool(
        conninfo, min_size=1, max_size=size, open=False, configure=configure, timeout=2.5, reconnect_timeout=2
    )


async def _migrate(conninfo: str, schema: str, migrations: Path) -> None:
    async with await psycopg.AsyncConnection.connect(conninfo, autocommit=True) as connection:

        async def value(sql: str, *args: object) -> object:
            row = await (await connection.execute(sql, args)).fetchone()
            return row and row[0]

        await value("SELECT pg_advisory_lock(hashtextextended(%s, 0))", schema)  # replicas may start together
        if not await value("SELECT to_regnamespace(%s)", schema):
            await connection.execute(f'CREATE SCHEMA "{schema}"')
        if not await value("SELECT to_regclass('procrastinate_jobs')"):
            await connection.execute(postgres.schema_sql())
        versioned = await value("SELECT to_regclass('alembic_version')")
        if not versioned or await value("SELECT version_num FROM alembic_version") != newest_revision(migrations):
            unhurried = "-c idle_in_transaction_session_timeout=0"
            options = f"{conninfo_to_dict(conninfo)['options']} {unhurried}"
            upgrade("postgresql+psycopg://", lambda: psycopg.connect(conninfo, options=options), migrations)


@asynccontextmanager
async def open_postgres(config: PostgresConfig, migrations: Path) -> AsyncIterator[Database]:
    conninfo = _conninfo(config)
    while True:
        try:
            await _migrate(conninfo, config.schema, migrations)
            break
        except psycopg.OperationalError as error:
            if "authentication failed" in str(error) or "does not exist" in str(error):
                raise ConfigError(f"{config.variable}: {error}") from None
            log.warning("waiting for the database of %s: %s", config.variable, " ".join(str(error).split()))
            await asyncio.sleep(1)
        except psycopg.errors.InsufficientPrivilege as error:
            raise ConfigError(f"{config.variable}: {error}") from None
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
    conninfo = _conninfo(config)
    try:
        await (await psycopg.AsyncConnection.connect(conninfo)).close()  # a pool would hide why it cannot connect
        async with _open_pool(conninfo, 2) as pool:
            yield Postgres(pool, config.schema)
    except psycopg.Error as error:
        raise ConfigError(f"Cannot read the schema {config.schema} at {config.variable}: {error}") from None
