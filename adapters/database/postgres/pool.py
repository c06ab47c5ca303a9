"""A few connections to one schema, directly or through a pooler such as PgBouncer."""

import asyncio
from collections import deque
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import dict_row

from threadesk.adapters.database.postgres.pipeline import Connection, Pipeline
from threadesk.adapters.jobs.timing import STALLED_SECONDS
from threadesk.adapters.query import Query
from threadesk.config.files import ConfigError

WAIT_SECONDS = 2.5  # for a connection; short, so that an input is refused in time for Slack to send it again
_RECONNECT_SECONDS = 0.1
_CONNECTION_DEFAULTS = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
# Its second parameter says whether the settings are for one transaction only.
_SETTINGS = f"""
    SELECT set_config('search_path', ?, local),
        -- A frozen replica loses its open transaction, and so its locks, before its jobs are taken over.
        set_config('idle_in_transaction_session_timeout', '{STALLED_SECONDS - 1}s', local),
        -- Every query has an index, and a plan made while its table was small would be kept.
        set_config('enable_seqscan', 'off', local),
        set_config('jit', 'off', local),
        -- Only "off" lets a commit return before it is on disk. Any other value is the operator's choice.
        set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), local)
    FROM (SELECT ?::boolean AS local) AS given
"""


def conninfo_of(url: str, variable: str) -> str:
    """The operator's address, with our defaults under it."""
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError:  # whose text may repeat the password
        raise ConfigError(f"{variable} is not a valid PostgreSQL address.") from None
    parameters: dict[str, Any] = {**_CONNECTION_DEFAULTS, **given, "client_encoding": "UTF8"}
    return make_conninfo(**parameters)


async def connect(conninfo: str) -> Connection:
    """A plain connection. psycopg prepares nothing on it, since a pooler might lose that."""
    return await psycopg.AsyncConnection.connect(
        conninfo, autocommit=True, prepare_threshold=None, row_factory=dict_row
    )


async def is_through_pooler(connection: Connection) -> bool:
    """A pooler makes up the process id that it announces, since it has no one process to name."""
    cursor = await connection.execute("SELECT pg_backend_pid() AS pid")
    return await cursor.fetchone() != {"pid": connection.info.backend_pid}


class Pool:
    """Hands connections out, to those who are urgent first.

    psycopg's own pool has no such order, and costs more for each use than a round trip does.
    """

    def __init__(self, conninfo: str, schema: str, size: int, *, has_pooler: bool) -> None:
        self.conninfo = conninfo
        self.schema = schema
        self.has_pooler = has_pooler  # which may give each transaction to another session
        self._room = size  # for more connections
        self._idle: list[Pipeline] = []
        self._urgent: deque[asyncio.Future[Pipeline | None]] = deque()
        self._patient: deque[asyncio.Future[Pipeline | None]] = deque()
        self._is_closed = False

    def opening(self) -> list[Query]:
        """What each transaction must begin with."""
        return [self._settings()] if self.has_pooler else []

    async def send(self, queries: Sequence[Query], *, is_urgent: bool = True) -> None:
        """Runs the queries as one transaction, in one round trip."""
        pipeline = await self.acquire(is_urgent=is_urgent)
        try:
            await pipeline.send([*self.opening(), *queries])
        finally:
            self.release(pipeline)

    async def acquire(self, *, is_urgent: bool) -> Pipeline:
        """Who is urgent waits only briefly. The others wait their turn, however long the queue."""
        while self._idle:
            pipeline = self._idle.pop()
            if not pipeline.is_closed:
                return pipeline
            self._room += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS if is_urgent else None):
                if self._room:
                    self._room -= 1
                    return await self._connect()
                return await self._wait(self._urgent if is_urgent else self._patient) or await self._connect()
        except TimeoutError:
            raise psycopg.OperationalError(f"no connection within {WAIT_SECONDS} s") from None

    def release(self, pipeline: Pipeline) -> None:
        if pipeline.is_idle and not self._is_closed:
            self._pass_on(pipeline)
        else:
            pipeline.close()
            self._pass_on(None)

    def close(self) -> None:
        self._is_closed = True
        while self._idle:
            self._idle.pop().close()

    def _settings(self) -> Query:
        return Query(_SETTINGS, (self.schema, self.has_pooler))

    def _pass_on(self, pipeline: Pipeline | None) -> None:
        """Gives the next in line a connection, or with None the room for a new one."""
        for queue in (self._urgent, self._patient):
            while queue:
                waiter = queue.popleft()
                if not waiter.done():
                    waiter.set_result(pipeline)
                    return
        if pipeline:
            self._idle.append(pipeline)
        else:
            self._room += 1

    async def _wait(self, queue: deque[asyncio.Future[Pipeline | None]]) -> Pipeline | None:
        waiter = asyncio.get_running_loop().create_future()
        queue.append(waiter)
        try:
            pipeline: Pipeline | None = await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():
                self._pass_on(waiter.result())
            raise
        return pipeline

    async def _connect(self) -> Pipeline:
        """Fills room that the caller has taken. It rides out a restart of the server that is over in a moment."""
        deadline = asyncio.get_running_loop().time() + WAIT_SECONDS - 2 * _RECONNECT_SECONDS
        try:
            while True:
                try:
                    return await self._open()
                except psycopg.OperationalError:
                    if self._is_closed or asyncio.get_running_loop().time() > deadline:
                        raise
                await asyncio.sleep(_RECONNECT_SECONDS)
        except BaseException:
            self._pass_on(None)
            raise

    async def _open(self) -> Pipeline:
        if self._is_closed:
            raise psycopg.OperationalError("the database is closed")
        pipeline = Pipeline(await connect(self.conninfo), may_prepare=not self.has_pooler)
        if not self.has_pooler:
            try:
                await pipeline.send([self._settings()])
            except psycopg.Error:
                pipeline.close()
                raise
        return pipeline
